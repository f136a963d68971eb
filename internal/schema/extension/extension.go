// Package extension reads the file types that a Defold extension adds, from its .proto files and from the code that registers them.
package extension

import (
	"fmt"
	"path"
	"strings"

	"github.com/refold/refold/internal/schema"
)

// File is one source file of an extension.
type File struct {
	Path    string // in the project
	Content []byte
}

// IsSource reports whether a file may say something about an extension's types.
func IsSource(resource string) bool {
	switch path.Ext(resource) {
	case ".proto", ".clj":
		return true
	case ".java":
		return strings.Contains(resource, "/pluginsrc/")
	}
	return false
}

// Extend adds the types of the extension in one folder to a catalog. What cannot be read is left out, with an error that says why.
func Extend(c *schema.Catalog, folder string, files []File) (*schema.Catalog, []error) {
	wanted := registrations(files)
	if len(wanted) == 0 {
		return c, nil
	}
	declared, faults := readProtos(files)
	for _, r := range wanted {
		m := declared.registered(r)
		if m == nil {
			continue
		}
		kind, counterpart := r.Type, (*schema.Message)(nil)
		if known := schema.TypeByExtension(r.Extension); known != nil {
			if kind, counterpart = *known, known.Message(); r.byEditor {
				kind.Role, kind.Transform = r.Role, r.Transform
			}
		} else {
			kind.Library, kind.Help = folder, "A type of file that the extension in /"+folder+" adds."
		}
		kind.DeclaredIn = m.file
		b := builder{declared: declared, prefix: r.Extension + ":", added: map[*declaration]bool{}, open: map[*declaration]bool{}}
		holds := b.message(m, counterpart)
		b.Types = []schema.NewType{{Type: kind, Holds: holds}}
		if next, err := c.Extend(b.Additions); err != nil {
			faults = append(faults, fmt.Errorf("%s: %w", m.file, err))
		} else {
			c = next
		}
	}
	return c, faults
}
