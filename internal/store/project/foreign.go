package project

import (
	"bytes"
	"io"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/snapshot"
)

// IsForeign reports whether a file with one of Defold's extensions is another tool's: Go source, or some other .data.
func IsForeign(name string, content []byte) bool {
	kind := schema.TypeOf(name)
	return kind != nil && (kind.Extension == "go" && IsGoSource(content) || kind.FreeForm && !opensAs(kind.Message(), content))
}

// typeAt returns the type that the file has under a name. Where other tools share the extension, the file's start decides.
func (f *File) typeAt(path string) *schema.Type {
	kind := f.workspace.schemasAt(path).TypeOf(path)
	if kind == nil || !kind.FreeForm {
		return kind
	}
	type key struct{ kind *schema.Type }
	source := f.version()
	return snapshot.Memo(source, key{kind}, func() *schema.Type {
		var start []byte
		if reader, err := source.Reader(); err == nil { // whoever reads the file reports a failure
			defer reader.Close()
			start, _ = io.ReadAll(io.LimitReader(reader, 8<<10))
		}
		if !opensAs(kind.Message(), start) {
			return nil
		}
		return kind
	})
}

// opensAs reports whether text is empty or starts with a field of the message, after any comments.
func opensAs(message *schema.Message, src []byte) bool {
	const space = " \t\r\n"
	for src = bytes.TrimLeft(src[text.BOMLength(src):], space); bytes.HasPrefix(src, []byte("#")); src = bytes.TrimLeft(src, space) {
		_, src, _ = bytes.Cut(src, []byte("\n"))
	}
	for _, f := range message.Fields {
		if rest, found := bytes.CutPrefix(src, []byte(f.Name)); found {
			openers := `"'[`
			if f.Kind == schema.Block {
				openers = "{<"
			}
			rest = bytes.TrimLeft(rest, space+":")
			return len(rest) > 0 && bytes.ContainsAny(rest[:1], openers)
		}
	}
	return len(src) == 0
}
