package project

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
)

// ConfigName is refold's own settings file, beside game.project.
const ConfigName = ".refold.ini"

// Config is what .refold.ini says. Without the file it is empty.
type Config struct {
	Version string // the project's release of Defold, such as "1.12" or "1.14.1"; empty if none is given
	Ignores []IgnoredRule
	Keep    []string    // globs of what unused never lists
	Globs   []text.Span // where each glob stands in the file, unless that is UTF-16
	Err     error       // the first fault, with its place; the rest is then empty
}

// IgnoredRule is one rule of an ignore key. Whether there is such a rule is for the caller to judge.
type IgnoredRule struct {
	Rule  string
	Glob  string // empty for the whole project
	Place diag.Place
}

// Config returns the project's .refold.ini, which is read on first use.
func (p *Project) Config() *Config {
	if p == nil {
		return &Config{}
	}
	p.configOnce.Do(func() {
		p.config = &Config{}
		if f := p.Path(ConfigName); p.workspace.isFile(f) {
			if content, err := p.workspace.At(f).Bytes(); err != nil {
				p.config.Err = err
			} else {
				p.config = parseConfig(p.workspace.Display(f), content)
			}
		}
	})
	return p.config
}

// IgnoredIn returns the rules that are ignored in the file at a project path.
func (c *Config) IgnoredIn(resource string) (rules []string) {
	for _, ignored := range c.Ignores {
		if ignored.Glob == "" || globCovers(ignored.Glob, resource) {
			rules = append(rules, ignored.Rule)
		}
	}
	return rules
}

// Keeps reports whether the file at a project path counts as used.
func (c *Config) Keeps(resource string) bool {
	return slices.ContainsFunc(c.Keep, func(glob string) bool { return globCovers(glob, resource) })
}

// globCovers reports whether a glob, which starts at the root, matches a project path or a folder above it.
func globCovers(glob, resource string) bool {
	glob = "/" + strings.Trim(strings.TrimPrefix(glob, "./"), "/")
	for ; len(resource) > 1; resource = path.Dir(resource) {
		if doublestar.MatchUnvalidated(glob, resource) {
			return true
		}
	}
	return glob == "/"
}
