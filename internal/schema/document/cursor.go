package document

import "github.com/refold/refold/internal/syntax/pbtext"

// NodeAt returns the innermost field that a cursor at an offset of the real file is in, or else the root.
func (d *Document) NodeAt(offset int) (found Node) {
	d.Root().Walk(func(n Node) bool {
		isInside := n.id == pbtext.Root || n.Span().Touches(offset)
		if isInside && (n.id != pbtext.Root || !found.Exists()) {
			found = n
		}
		return isInside
	})
	return found
}

// Escape spells text as it must stand in the real file to be read beside the node's name. Embedded data escapes it once more.
func (n Node) Escape(plain string) string {
	for layer := n.l; layer.host.Exists(); layer = layer.host.l {
		plain = escape(plain)
	}
	return plain
}

// EscapeValue is Escape for text between the quotes of the node's string.
func (n Node) EscapeValue(plain string) string { return n.Escape(escape(plain)) }

func escape(plain string) string {
	quoted := pbtext.AppendQuoted(nil, []byte(plain), "")
	return string(quoted[1 : len(quoted)-1])
}
