package check

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

var (
	missingFile = fault("missing-file", "A path names no file.",
		"The file was moved, renamed or never added. refold mv OLD NEW moves a file with its references, or mends them afterwards.")
	wrongCase = fault("wrong-case", "A path differs from its file in letter case.",
		"It may seem to work on Windows and macOS, but Defold matches paths exactly. check --fix corrects it.")
	ignoredFile = fault("ignored-file", "A path names a file that is left out of the game.",
		"Defold does not see /build, /.internal, /.git, or what .defignore covers. Move the file, or stop ignoring it.")
	badPath = fault("bad-path", "A path is not in the form that Defold uses.",
		"A project path starts with / at the folder of game.project, has forward slashes, and has no // or .. in it.")
	wrongExtension = blocking("wrong-extension", "A path names the wrong type of file for its field.",
		"explain TYPE.FIELD lists the types that a field takes.")
	emptyPath = fault("empty-path", "A path that must be given is empty.",
		"The game does not build until it is set.")
	unknownBuiltin = doubt("unknown-builtin", "A path under /builtins is not one that refold knows.",
		"The built-in files change with each Defold release, so this may be right. Look for a typo.")
)

// Sounds and scripts can be components too, besides the types of the schema.
var otherComponents = []string{"script", "wav", "ogg", "opus"}

func (p *pass) reference(r index.Use) {
	if r.Name == "" {
		if r.Node.Field().Is(schema.Mandatory) {
			p.reportAt(emptyPath, r, r.Role+" is empty; it needs a path")
		}
		return
	}
	// A path that is only possible is judged with its override, where the script says whether it is one.
	if r.Certainty != index.Possible && !p.extension(r) || p.project == nil && r.Form != index.Plain {
		return
	}
	p.pathInRelease(r)
	found := p.project.Resolve(r.Name)
	if target := found.File; target != nil || found.Model != nil || found.Status == project.WrongCase {
		if target == nil {
			target = r.Target()
		}
		if target != nil {
			p.media(r, target)
			p.uses = append(p.uses, useOf(r, target))
		}
	}
	if found.Status == project.InModel {
		since, _ := schema.ParseRelease("1.14.1")
		p.inRelease(schema.Lifetime{Since: since}, func() (*diag.Finding, string, string) { return r.Finding(), "a path inside a glTF file", "" })
	}
	rule := ruleFor(found.Status)
	switch {
	case r.Certainty == index.Possible:
	case found.Status == project.Unjudged && p.project != nil:
		if r.Implied && paths.SettingKey(r).Optional {
			break
		}
		if p.unjudged.count++; p.unjudged.first == nil {
			p.unjudged.first = r.Finding()
			p.unjudged.first.Message = r.Name
		}
	case r.Form == index.Setting:
		p.settingPath(r, rule, found)
	case rule != nil:
		p.brokenPath(rule, r, found)
	}
}

func ruleFor(status project.Status) *Rule {
	switch status {
	case project.Missing, project.Folder:
		return missingFile
	case project.WrongCase:
		return wrongCase
	case project.Ignored:
		return ignoredFile
	case project.Malformed:
		return badPath
	case project.UnknownBuiltin:
		return unknownBuiltin
	}
	return nil
}

func (p *pass) brokenPath(rule *Rule, r index.Use, found project.Resolution) {
	message := r.Name + " does not exist"
	if moved := p.namesake(r.Name, found); moved != "" {
		message += fmt.Sprintf("; if it moved to %[2]s, refold mv %[1]s %[2]s mends its references", r.Name, moved)
	} else if found.Status != project.Missing || p.maySearch() {
		message = p.project.Explain(r.Name, found)
	}
	p.reportAt(rule, r, message)
	if found.Status != project.WrongCase {
		return
	}
	if r.Node.Exists() {
		p.mend("Change to "+found.Actual, func() { p.respell(r.Node, found.Actual) })
	} else if splice, err := paths.Spell(r, found.Actual, p.file.Resource()); err == nil && !r.Implied {
		p.mendBytes("Change to "+found.Actual, text.Span{Start: splice.Start, End: splice.End}, string(splice.Text))
	}
}

// respell changes a path's letter case. An atlas's image is named after its file, so what plays it follows.
func (p *pass) respell(path document.Node, actual string) {
	root := path.Document().Root()
	if root.Is("Atlas") && path.Parent().Parent() == root {
		old, now := index.NameAfter(root, path.Text()), index.NameAfter(root, actual)
		if old != now && !root.Find("animations", old).Exists() {
			// Both fail only on a folder that cannot be listed, which the check that follows reports.
			d, _ := index.DefinitionAt(p.file, path.Parent())
			_ = p.index.Rename(d, now)
			_ = p.index.WriteLua() // other fixes may rewrite the same scripts
		}
	}
	path.SetValue(actual)
}

// namesake returns the project's only file with the name of a missing one. An edit does not look, as it lists no other folders.
func (p *pass) namesake(resource string, found project.Resolution) string {
	if found.Status != project.Missing || found.Model != nil || p.judging || p.project == nil {
		return ""
	}
	return p.byName.get(p.project.SettingsFile(), func() map[string]string {
		files, _ := p.project.Files() // whoever lists the project's files reports a failure
		byName := map[string]string{}
		for _, f := range files {
			name := path.Base(f.Resource())
			if _, shared := byName[name]; shared {
				byName[name] = ""
			} else {
				byName[name] = f.Resource()
			}
		}
		return byName
	})[path.Base(resource)]
}

func (p *pass) extension(r index.Use) bool {
	extension := schema.Extension(r.Name)
	if r.Node.Parent().Is("Component") {
		if p.isComponentFile(extension) {
			return true
		}
		p.reportAt(wrongExtension, r, fmt.Sprintf("%s cannot be a component, which is a script, a gui, a sound or a file such as a .sprite", r.Name))
		return false
	}
	if len(r.Extensions) > 0 && !slices.Contains(r.Extensions, extension) {
		rule := wrongExtension
		if r.Form == index.Setting && paths.SettingKey(r).BundleOnly { // the game still builds and runs
			rule = bundleFile
		}
		p.reportAt(rule, r, fmt.Sprintf("%s takes %s file, not %s", r.Role, anyOf(r.Extensions), r.Name))
		return false
	}
	return true
}

func anyOf(extensions []string) string {
	last := len(extensions) - 1
	if last == 0 {
		return "a ." + extensions[0]
	}
	return "a ." + strings.Join(extensions[:last], ", .") + " or ." + extensions[last]
}

// isComponentFile gives an extension that it has never met the benefit of the doubt: libraries add component types.
func (p *pass) isComponentFile(extension string) bool {
	if kind := p.project.Schemas().TypeByExtension(extension); kind != nil {
		return kind.Role != schema.NotComponent
	}
	notComponents := []string{"", "lua", "gui_script", "render_script", "editor_script", "png", "jpg", "jpeg", "tga", "ktx2", "ttf", "otf", "fnt",
		"vp", "fp", "glsl", "gltf", "glb", "dae", "buffer", "json", "txt", "mp3", "project"}
	return slices.Contains(otherComponents, extension) || !slices.Contains(notComponents, extension)
}

func (p *pass) reportAt(rule *Rule, r index.Use, message string) {
	p.add(rule, r.Finding(), message)
}
