package document

import (
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// This file reads typed values. An absent field gives its default.

// Text returns a string decoded, and any other scalar as the editor would spell it.
// A value that does not suit its field is returned as the file has it.
func (n Node) Text() string {
	if n.l == nil || n.IsBlock() {
		return ""
	}
	raw := n.l.Value(n.id)
	if f := n.Field(); f != nil && n.l.Kind(n.id) == pbtext.Word {
		var buffer [32]byte
		if spelled, ok := appendCanonical(buffer[:0], f, raw); ok {
			return string(spelled)
		}
	}
	return string(raw)
}

// Number returns a number, a boolean as 0 or 1, or an enum's number; 0 if it is not one.
func (n Node) Number() float64 {
	if n.l == nil || n.l.Kind(n.id) != pbtext.Word {
		return 0
	}
	return numberOf(n.Field(), n.l.Value(n.id))
}

// String returns the Text of a field.
func (n Node) String(name string) string {
	f := n.field(name)
	if f == nil {
		return n.Get(name).Text()
	}
	if child := n.get(f); child.Exists() {
		return child.Text()
	}
	return f.Default
}

// Strings returns the Text of each value of a list.
func (n Node) Strings(name string) []string {
	var texts []string
	for child := range n.Each(name) {
		texts = append(texts, child.Text())
	}
	return texts
}

// Float returns the Number of a field.
func (n Node) Float(name string) float64 {
	f := n.field(name)
	if f == nil {
		return n.Get(name).Number()
	}
	if child := n.get(f); child.Exists() {
		return child.Number()
	}
	return f.DefaultNumber
}

// Floats returns the Number of each value of a list.
func (n Node) Floats(name string) []float64 {
	var numbers []float64
	for child := range n.Each(name) {
		numbers = append(numbers, child.Number())
	}
	return numbers
}

// Int returns an integer field.
func (n Node) Int(name string) int { return int(n.Float(name)) }

// Bool returns a boolean field, or whether a 0/1 flag is set.
func (n Node) Bool(name string) bool { return n.Float(name) != 0 }

// Vector returns the axes of a vector or quaternion field; zeros if the block has no such field.
func (n Node) Vector(name string) [4]float64 {
	f := n.field(name)
	if f == nil || f.Kind != schema.Block {
		return [4]float64{}
	}
	return n.get(f).Axes(f.Message())
}

// Axes reads a block of that vector type, which may be absent.
func (n Node) Axes(vector *schema.Message) (axes [4]float64) {
	for i := range vector.Axes {
		axes[i] = vector.Fields[i].DefaultNumber
	}
	for child := range n.Children() {
		if f := child.Field(); f != nil && int(f.Index) < vector.Axes {
			axes[f.Index] = child.Number()
		}
	}
	return axes
}

// IsDefault reports whether a known field says no more than its absence would.
func (n Node) IsDefault() bool {
	f := n.Field()
	if f == nil || n.IsBlock() != (f.Kind == schema.Block) {
		return !n.Exists()
	}
	if !n.IsBlock() {
		return isDefault(f, n.Text()) && n.Problem() == ""
	}
	for child := range n.Children() {
		if inner := child.Field(); inner == nil || inner.Is(schema.Repeated|schema.Oneof) || !child.IsDefault() && child.Counts() {
			return false
		}
	}
	return true
}

// Counts reports false for a singular field that a later one of the same name replaces or absorbs.
func (n Node) Counts() bool {
	f := n.Field()
	if f == nil || f.Is(schema.Repeated) {
		return true
	}
	if f.Is(schema.Oneof) {
		var last Node
		for sibling := range n.Parent().Children() {
			if other := sibling.Field(); other != nil && other.Is(schema.Oneof) {
				last = sibling
			}
		}
		return last == n
	}
	return !n.l.repeats || n.Parent().get(f) == n
}

func isDefault[Text string | []byte](f *schema.Field, spelled Text) bool {
	same := string(spelled) == f.Default || string(spelled) == "-0.0" && f.Kind.IsFloat() && f.DefaultNumber == 0
	return same && !f.Is(schema.Presence)
}

// omissible reports whether the editor leaves the field out when it has its default.
func omissible(f *schema.Field) bool {
	return !f.Is(schema.Required | schema.Repeated | schema.Oneof | schema.AlwaysWritten | schema.Presence)
}

// masksScale reports whether the node is a scale3 beside an older scale. The build lets
// any scale3 win, so dropping one that is all ones would change the game.
func (n Node) masksScale() bool {
	f := n.Field()
	return f != nil && f.Name == "scale3" && n.Parent().Float("scale") != 1
}
