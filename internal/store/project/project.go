package project

import (
	"path"
	"path/filepath"
	"strings"
	"sync"

	"github.com/refold/refold/internal/syntax/ini"
)

// The files that define a project.
const (
	SettingsName = "game.project"
	IgnoreName   = ".defignore"
)

// Project is a folder with a game.project. Its methods accept nil, which stands for no project.
type Project struct {
	Root string

	workspace *Workspace
	err       error

	extensions extensions

	settingsOnce sync.Once
	settings     *ini.File
	ignoreOnce   sync.Once
	ignored      []pattern
	configOnce   sync.Once
	config       *Config
	libraryOnce  sync.Once
	libraries    libraries
}

// Workspace returns the transaction that the project is seen through.
func (p *Project) Workspace() *Workspace { return p.workspace }

// Path returns the absolute path of a project path.
func (p *Project) Path(resource string) string {
	return filepath.Join(p.Root, filepath.FromSlash(path.Clean("/"+resource)))
}

// Resource returns the project path of an absolute path, or "" when it lies outside.
func (p *Project) Resource(absolute string) string {
	if p == nil {
		return ""
	}
	switch relative, inside := Within(p.Root, absolute); {
	case !inside:
		return ""
	case relative == ".":
		return "/"
	default:
		return filepath.ToSlash(absolute[len(absolute)-len(relative)-1:])
	}
}

// SettingsFile returns game.project.
func (p *Project) SettingsFile() *File { return p.workspace.At(p.Path(SettingsName)) }

// Settings returns the contents of game.project, for reading.
func (p *Project) Settings() *ini.File {
	if p == nil {
		return ini.Parse(nil)
	}
	p.settingsOnce.Do(func() {
		content, _ := p.SettingsFile().Bytes() // check reports an unreadable one; here it has no keys
		p.settings = ini.Parse(content)
	})
	return p.settings
}

// Under reports whether a project path is the other, or lies below it.
func Under(folder, resource string) bool {
	return strings.HasPrefix(resource, folder) && (len(resource) == len(folder) || resource[len(folder)] == '/' || folder == "/")
}
