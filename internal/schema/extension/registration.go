package extension

import (
	"bytes"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/schema"
)

// Only code ties a file's extension to its message. This file finds where that code says so plainly.

// A registration is a type of file, and the message that it holds.
type registration struct {
	schema.Type
	outerClass string // the Java class of the message's .proto file, if that is known
	message    string // without its package
	byEditor   bool   // the role and the transform are the editor's, and no guess
}

// registrations lists each type once. The editor's word counts before the build's, and both before the built-in tables.
func registrations(files []File) (found []registration) {
	var byEditor, byBuild, byTables []registration
	for _, f := range files {
		switch path.Ext(f.Path) {
		case ".clj":
			byEditor = append(byEditor, inEditorPlugin(string(f.Content))...)
		case ".java":
			byBuild = append(byBuild, inBuilder(string(f.Content))...)
		default:
			byTables = append(byTables, knownIn(f.Content)...)
		}
	}
	for _, r := range slices.Concat(byEditor, byBuild, byTables) {
		if schema.IsOpen(r.Extension) && !slices.ContainsFunc(found, func(other registration) bool { return other.Extension == r.Extension }) {
			found = append(found, r)
		}
	}
	return found
}

type expressions struct{ comment, definition, extension, class, tags, transform, sourceClass, inputs *regexp.Regexp }

var patterns = sync.OnceValue(func() expressions {
	return expressions{
		comment:     regexp.MustCompile(`(?m)^\s*(;|//).*`),
		definition:  regexp.MustCompile(`\(def(?:once)?\s+(?:\^\S+\s+)*(\S+)\s+(?:\((?:delay|[\w./-]*load-class!)\s+)*"([^"]+)"`),
		extension:   regexp.MustCompile(`:ext\s+([^\s()]+)`),
		class:       regexp.MustCompile(`:ddf-type\s+(?:\([\w./-]*load-class!\s+)?@?([^\s()]+)`),
		tags:        regexp.MustCompile(`:tags\s+#\{([^}]*)\}`),
		transform:   regexp.MustCompile(`:transform-properties\s+#\{([^}]*)\}`),
		sourceClass: regexp.MustCompile(`@ProtoParams\s*\([^)]*?srcClass\s*=\s*(?:[\w.]+\.)?(\w+)\.class`),
		inputs:      regexp.MustCompile(`@BuilderParams\s*\([^)]*?inExts\s*=\s*\{?\s*"\.(\w+)"`),
	}
})

// captured returns the first group of a pattern's first match, or "".
func captured(pattern *regexp.Regexp, text string) string {
	if match := pattern.FindStringSubmatch(text); match != nil {
		return match[1]
	}
	return ""
}

const (
	registers      = "register-ddf-resource-type"
	wholeTransform = schema.Position | schema.Rotation | schema.Scale
)

// inEditorPlugin reads the calls whose arguments are strings, or names that the same file defines as strings.
func inEditorPlugin(code string) (found []registration) {
	if !strings.Contains(code, registers) {
		return nil
	}
	p := patterns()
	code = p.comment.ReplaceAllString(code, "")
	defined := map[string]string{}
	for _, match := range p.definition.FindAllStringSubmatch(code, -1) {
		defined[match[1]] = match[2]
	}
	valueOf := func(word string) string {
		if strings.HasPrefix(word, `"`) {
			return strings.Trim(word, `"`)
		}
		return defined[word]
	}
	for _, call := range strings.Split(code, registers)[1:] {
		call = untilClosed(call)
		class, message, nested := strings.Cut(valueOf(captured(p.class, call)), "$")
		if !nested {
			continue
		}
		r := registration{outerClass: class[strings.LastIndexByte(class, '.')+1:], message: strings.ReplaceAll(message, "$", "."), byEditor: true}
		r.Extension = strings.ToLower(valueOf(captured(p.extension, call)))
		if tags := strings.Fields(captured(p.tags, call)); slices.Contains(tags, ":component") {
			if r.Role, r.Transform = schema.Embeddable, keptTransform(call); slices.Contains(tags, ":non-embeddable") {
				r.Role = schema.Referenced
			}
		}
		found = append(found, r)
	}
	return found
}

// untilClosed returns the rest of a form whose opening parenthesis came before the code.
func untilClosed(code string) string {
	depth, inString := 1, false
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\\':
			i++
		case c == '"':
			inString = !inString
		case inString:
		case c == '(':
			depth++
		case c == ')':
			if depth--; depth == 0 {
				return code[:i]
			}
		}
	}
	return code
}

func keptTransform(call string) (kept schema.Transform) {
	match := patterns().transform.FindStringSubmatch(call)
	if match == nil {
		return wholeTransform
	}
	for i, part := range []string{":position", ":rotation", ":scale"} {
		if strings.Contains(match[1], part) {
			kept |= 1 << i
		}
	}
	return kept
}

// inBuilder reads the annotations of a builder. They do not say whether the type is a component, so it is allowed to be one.
func inBuilder(code string) []registration {
	if !strings.Contains(code, "@ProtoParams") {
		return nil
	}
	p := patterns()
	code = p.comment.ReplaceAllString(code, "")
	kind := schema.Type{Extension: strings.ToLower(captured(p.inputs, code)), Role: schema.Embeddable, Transform: wholeTransform}
	return []registration{{Type: kind, message: captured(p.sourceClass, code)}}
}

// knownIn returns the types of the built-in tables whose messages a .proto file may declare.
func knownIn(proto []byte) (found []registration) {
	for _, kind := range schema.Types() {
		pkg, name, _ := strings.Cut(kind.Message().Proto, ".")
		if kind.Library != "" && bytes.Contains(proto, []byte(pkg)) && bytes.Contains(proto, []byte(name)) {
			found = append(found, registration{Type: kind, message: name})
		}
	}
	return found
}
