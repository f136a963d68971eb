// Package editorscript writes the script that starts the language server inside the Defold editor.
package editorscript

import (
	_ "embed"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

const scriptName = "refold_lsp.editor_script"

// The script names nothing of the machine that wrote it, so that a team can commit it.
//
//go:embed refold_lsp.editor_script
var script string

// Ops returns init editor.
func Ops() []*verb.Op {
	return []*verb.Op{{
		Name: "init editor", Group: verb.Setup, Effect: verb.Rewrites, New: func() verb.Handler { return new(initEditor) },
		Summary: "Have the Defold editor start refold's language server",
		Details: "Writes " + scriptName + " beside game.project. Then choose Reload Editor Scripts in the editor's Project menu. " +
			"The script works on every system, so you can commit it.",
		Examples: []string{"init editor"},
	}}
}

type initEditor struct{ force bool }

func (o *initEditor) Params() []verb.Param {
	return []verb.Param{verb.Switch("force", &o.force, "replace a script that differs from this version's")}
}

func (o *initEditor) Run(c *verb.Call) (verb.Result, error) {
	f, err := c.Derived(filepath.Join(c.Top(), scriptName))
	if err != nil {
		return nil, err
	} else if f.Project() == nil {
		return nil, f.Errorf("would not be in a project: there is no %s above it", project.SettingsName)
	}
	present, err := f.Bytes()
	switch {
	case err != nil && f.Exists():
		return nil, err
	case o.force || !f.Exists():
		f.Write([]byte(script))
	case strings.ReplaceAll(strings.TrimPrefix(string(present), text.BOM), "\r\n", "\n") != script:
		c.Notef("%s differs from this version's script, and was kept; --force replaces it", f.Name)
	}
	return nil, nil
}
