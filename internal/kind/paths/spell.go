package paths

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/gltf"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Spell returns the splice that makes a reference name the resource, from a file at
// the project path from. It fails where the file's format cannot say that.
func Spell(r index.Use, resource, from string) (text.Splice, error) {
	source, err := r.File.Bytes()
	if err != nil {
		return text.Splice{}, err
	}
	spelled, err := spell(r, source, resource, from)
	if r.File.IsLua() && source[r.Span.Start-1] == '[' {
		return inLongBrackets(source, r.Span, spelled), err
	}
	return text.Splice{Start: r.Span.Start, End: r.Span.End, Text: []byte(spelled)}, err
}

// inLongBrackets replaces the contents of a Lua long string, and adds = to its brackets until the contents cannot end it.
func inLongBrackets(source []byte, span text.Span, contents string) text.Splice {
	before := source[:span.Start-1]
	level, more := string(before[len(bytes.TrimRight(before, "=")):]), ""
	// Lua 5.1, which HTML5 games run on, also refuses [[ inside [[ ]].
	for strings.Contains(contents+"]", "]"+level+more+"]") || level+more == "" && strings.Contains(contents, "[[") {
		more += "="
	}
	if more == "" || span.End == len(source) {
		return text.Splice{Start: span.Start, End: span.End, Text: []byte(contents)}
	}
	return text.Splice{Start: span.Start - 1, End: span.End + 1, Text: []byte(more + "[" + contents + "]" + more)}
}

// FormFault says why a form of path cannot name a resource, or returns nil.
func FormFault(form index.Form, resource string) error {
	if module, isLua := strings.CutSuffix(resource, ".lua"); form == index.Module && (!isLua || strings.Contains(module, ".")) {
		return fmt.Errorf("require cannot name %s: a module is a .lua file with no other dot in its path", resource)
	}
	return nil
}

func spell(r index.Use, source []byte, resource, from string) (string, error) {
	if err := FormFault(r.Form, resource); err != nil {
		return "", err
	}
	old := string(source[r.Span.Start:r.Span.End])
	switch r.Form {
	case index.Built:
		resource = Built(resource)
	case index.Setting:
		stored := SettingKey(r).Stored(resource)
		if !r.Implied && SettingKey(r).Resource(old) == old { // no final "c" to keep
			stored = resource
		} else if strings.HasSuffix(old, "/") {
			stored += "/"
		}
		if !strings.HasPrefix(old, "/") && !r.Implied {
			stored = strings.TrimPrefix(stored, "/")
		}
		return stored, nil
	case index.Module:
		module := strings.TrimSuffix(resource[1:], ".lua")
		if resource = module; !strings.Contains(old, "/") {
			resource = strings.ReplaceAll(module, "/", ".")
		} else if old[0] == '/' {
			resource = "/" + module
		}
		resource = keepSeparators(old, resource)
	case index.Relative:
		relative, err := filepath.Rel(filepath.FromSlash(path.Dir(from)), filepath.FromSlash(resource))
		if err != nil {
			return "", err
		}
		if resource = filepath.ToSlash(relative); strings.HasPrefix(old, "./") && !strings.HasPrefix(resource, "../") {
			resource = "./" + resource
		}
	}
	return escape(r, resource, source[max(r.Span.Start-1, 0)])
}

// keepSeparators spells the end that two module names share as the old one does, which may mix "." and "/".
func keepSeparators(old, module string) string {
	a, b := strings.ReplaceAll(old, "/", "."), strings.ReplaceAll(module, "/", ".")
	shared := 0
	for shared < min(len(a), len(b)) && a[len(a)-1-shared] == b[len(b)-1-shared] {
		shared++
	}
	return module[:len(module)-shared] + old[len(old)-shared:]
}

func escape(r index.Use, spelled string, opener byte) (string, error) {
	switch extension := schema.Extension(r.File.Path); {
	case r.File.IsLua() && opener != '[':
		return strings.NewReplacer(`\`, `\\`, string(opener), `\`+string(opener), "\n", `\n`).Replace(spelled), nil
	case extension == "tpinfo":
		quoted := pbtext.AppendQuoted(nil, []byte(spelled), "")
		return string(quoted[1 : len(quoted)-1]), nil
	case r.File.IsLua():
	case gltf.IsModel(r.File.Path):
		return strings.ReplaceAll((&url.URL{Path: spelled}).EscapedPath(), ":", "%3A"), nil
	case extension == "fnt" && strings.Contains(spelled, "/"):
		return "", fmt.Errorf("the page image of %s must be in the same folder as it; move the font, and its pages come along", r.File.Name)
	case strings.ContainsAny(spelled, "\"\n"):
		return "", fmt.Errorf("%s cannot hold the path %q", r.File.Name, spelled)
	}
	return spelled, nil
}
