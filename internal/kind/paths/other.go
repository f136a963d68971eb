package paths

import (
	"bytes"
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/glslscan"
	"github.com/refold/refold/internal/syntax/ini"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// This file reads the references of files that are not in Defold's text format.

func scannerFor(f *project.File) func(*project.File, []byte) []index.Use {
	if f.IsLua() {
		return ofLua
	}
	switch schema.Extension(f.Path) {
	case "project":
		if f.Resource() == "/"+project.SettingsName {
			return ofSettings
		}
	case "vp", "fp", "cp", "glsl":
		return ofShader
	case "fnt":
		return ofBitmapFont
	case "tpinfo":
		return ofPackerInfo
	}
	return nil
}

func ofSettings(f *project.File, content []byte) []index.Use {
	paths := settings.Of(f.Project()).Paths(ini.Parse(content))
	found := make([]index.Use, 0, len(paths))
	for _, p := range paths {
		if p.Key.DeclaredIn != "" { // its filter only narrows what the editor offers
			p.Key.Extensions = nil
		}
		found = append(found, inText(f, p.Resource, p.Key.Field(), p.Span, index.Path{Extensions: p.Key.Extensions, Form: index.Setting, Implied: p.Implied}))
	}
	return inFileOrder(found)
}

func inFileOrder(found []index.Use) []index.Use {
	slices.SortStableFunc(found, func(a, b index.Use) int { return cmp.Compare(a.Span.Start, b.Span.Start) })
	return found
}

// engineModules is what require finds without a file.
var engineModules = []string{"base", "bit", "coroutine", "debug", "ffi", "io", "jit", "math", "mime", "os", "package", "socket", "string", "table", "utf8", "_G"}

func ofLua(f *project.File, _ []byte) []index.Use {
	var found []index.Use
	parsed := script.Of(f)
	for _, property := range parsed.Properties() {
		if resource := property.Resource; !resource.IsEmpty() {
			found = append(found, inText(f, resource.String(), "resource."+property.ResourceKind, parsed.Locate(resource.Pieces[0]), index.Path{Extensions: ResourceExtensions(property.ResourceKind)}))
		}
	}
	for _, module := range parsed.Modules() {
		resource := "/" + strings.ReplaceAll(strings.TrimPrefix(module.Value, "/"), ".", "/") + ".lua"
		u := inText(f, resource, "require", module.Span, index.Path{Form: index.Module})
		if top, _, _ := strings.Cut(module.Value, "."); slices.Contains(engineModules, top) && !f.Project().Resolve(resource).Usable() {
			u.Certainty = index.Possible // its file may just have moved
		}
		if module.Value != "" {
			found = append(found, u)
		}
	}
	return inFileOrder(append(found, loadedBy(f, parsed)...))
}

// near makes the reference for a path that starts at the file's own folder, unless it starts with "/".
func near(f *project.File, spelled, role string, span text.Span) index.Use {
	r := inText(f, spelled, role, span, index.Path{})
	if !strings.HasPrefix(spelled, "/") {
		r.Name, r.Form = path.Join("/", path.Dir(f.Resource()), spelled), index.Relative
	}
	return r
}

func ofShader(f *project.File, content []byte) []index.Use {
	if !bytes.Contains(content, []byte("include")) {
		return nil
	}
	var found []index.Use
	for _, include := range glslscan.Scan(content).Includes {
		found = append(found, near(f, include.Name, "#include", include.Span))
	}
	return found
}

var fontPage = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?m)^\s*<?page\s.*?\bfile="([^"\r\n]+)"`) })

func ofBitmapFont(f *project.File, content []byte) []index.Use {
	var found []index.Use
	for _, match := range fontPage().FindAllSubmatchIndex(content, -1) {
		// Font tools write the path on the artist's machine, of which Defold takes only the last name.
		start := match[2] + strings.LastIndexAny(string(content[match[2]:match[3]]), `/\`) + 1
		found = append(found, near(f, string(content[start:match[3]]), "page", text.Span{Start: start, End: match[3]}))
	}
	return found
}

func ofPackerInfo(f *project.File, content []byte) []index.Use {
	tree, err := pbtext.Parse(content)
	if err != nil {
		return nil
	}
	var found []index.Use
	for page := tree.First(pbtext.Root); page != pbtext.Root; page = tree.Next(page) {
		for id := tree.First(page); id != pbtext.Root && tree.HasName(page, "pages"); id = tree.Next(id) {
			if span := tree.ValueSpan(id); tree.HasName(id, "name") && tree.Kind(id) == pbtext.String && len(tree.Value(id)) > 0 {
				found = append(found, near(f, string(tree.Value(id)), "page", text.Span{Start: span.Start + 1, End: span.End - 1}))
			}
		}
	}
	return found
}

// ofModel finds the buffers and images of a glTF file. They count as used, but Defold may do without them.
func ofModel(f *project.File) (found []index.Use) {
	if model, err := f.Model(); err == nil {
		for _, uri := range model.URIs {
			found = append(found, near(f, uri.Path, "uri", uri.Span))
		}
	}
	return inFileOrder(found)
}
