package check

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

var (
	notInRelease = blocking("not-in-release", "The project's release of Defold lacks a field, a value, a type of file, a built-in file or a setting.",
		"The release is the version under [defold] in .refold.ini. Do without what it lacks, or change the version when you change editors.")
	removedFromDefold = doubt("removed-from-defold", "A newer release of Defold has removed a field, a type of file, a built-in file or a setting.",
		"Replace or remove it. If the project stays on an older Defold, give that version under [defold] in .refold.ini.")
)

// inRelease judges something by the project's release, and reports whether it is fine.
// Describe is called only for a finding, and gives its place, what the thing is called, and any advice.
func (p *pass) inRelease(l schema.Lifetime, describe func() (place *diag.Finding, name, advice string)) bool {
	if l == (schema.Lifetime{}) {
		return true
	}
	release := p.project.Release()
	if l.Offered(release) {
		return true
	}
	place, name, advice := describe()
	rule, message := removedFromDefold, fmt.Sprintf("%s was removed in Defold %s", name, l.Removed)
	if !l.Gone(release) {
		message = fmt.Sprintf("%s needs Defold %s", name, l.Since)
	}
	if l.Lacks(release) {
		rule, message = notInRelease, fmt.Sprintf("%s, and %s has version %s", message, project.ConfigName, release)
	}
	if advice != "" {
		message += "; " + strings.ToLower(advice[:1]) + strings.TrimSuffix(advice[1:], ".")
	}
	p.add(rule, place, message)
	return false
}

// fieldInRelease judges a field, and the enum value or component type that it holds.
func (p *pass) fieldInRelease(n document.Node, f *schema.Field) {
	if !p.inRelease(f.Lifetime, func() (*diag.Finding, string, string) { return n.Finding(), "the field " + f.Name, "" }) {
		return
	}
	var held schema.Lifetime
	switch {
	case f.Kind == schema.Enum && f.Enum().Changes:
		if v := f.Enum().ByName(n.Text()); v != nil {
			held = v.Lifetime
		}
	case f.Kind == schema.String && f.Name == "type":
		held, _ = schema.ExtensionLifetime(n.Text())
	}
	p.inRelease(held, func() (*diag.Finding, string, string) { return n.Finding(), n.Text(), "" })
}

func (p *pass) typeInRelease(kind *schema.Type) {
	p.inRelease(kind.Lifetime, func() (*diag.Finding, string, string) {
		return p.file.FindingAt(0), "a ." + kind.Extension + " file", ""
	})
}

// pathInRelease judges the built-in file or the kind of file that a path names.
func (p *pass) pathInRelease(r index.Use) {
	if r.Implied || r.Certainty == index.Possible {
		return
	}
	l, advice := project.BuiltinLifetime(r.Name)
	if p.inRelease(l, func() (*diag.Finding, string, string) { return r.Finding(), r.Name, advice }) && len(r.Extensions) > 0 {
		extension := schema.Extension(r.Name)
		l, advice := schema.ExtensionLifetime(extension)
		p.inRelease(l, func() (*diag.Finding, string, string) {
			return r.Finding(), "support for ." + extension + " files", advice
		})
	}
}

// settingInRelease judges a key of game.project. A removed one that says what Defold now always does is
// in most projects and harms none, so it counts only against a release that is known to lack it.
func (p *pass) settingInRelease(key settings.Key, value string, offset int) {
	if key.Always == "" || key.Always != value || key.Lifetime.Lacks(p.project.Release()) {
		p.inRelease(key.Lifetime, func() (*diag.Finding, string, string) {
			return p.file.FindingAt(offset), "the setting " + key.Field(), ""
		})
	}
}

// scriptInRelease judges the types of a script's properties.
func (p *pass) scriptInRelease() {
	if schema.Extension(p.file.Path) != "script" || p.project.Release() == 0 {
		return
	}
	types := schema.MessageByName("Property").Field("type").Enum()
	for _, property := range script.Of(p.file).Properties() {
		if v := types.ByName(scene.StoredName(property.Type)); v != nil {
			p.inRelease(v.Lifetime, func() (*diag.Finding, string, string) {
				return p.file.FindingAt(property.At.Start), fmt.Sprintf("the %s property %q", property.Type, property.Name), ""
			})
		}
	}
}
