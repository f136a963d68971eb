package script

import (
	"iter"
	"slices"

	"github.com/refold/refold/internal/syntax/lua"
)

// form is what sort of value an expression has.
type form uint8

const (
	unknown       form = iota
	absent             // nil, or an argument that is left out.
	otherConstant      // true, false or a number. A whole number has its digits as text.
	textual            // A string or a hash, in text.
	addressed          // A URL or an object's id, in address.
	guiNode            // The node whose id is text.
	nodeTree           // The result of gui.clone_tree.
	spawnedIDs         // The result of collectionfactory.create, whose factory is address.
	tabular            // The table that node constructs.
	callable           // The function at node.
	builtIn            // The global of Lua or the engine, or the field of one, that is called name.
	instance           // A script's self, as declared at node.
	received           // A name of some kind that comes from the engine as name, perhaps for address or within text.
	message            // The message of on_message.
	rayHit             // The result of a ray cast, or a list of them.
	several            // One of options.
)

type value struct {
	form form
	marks
	text    Text
	address *Address
	node    lua.Node
	name    string
	kind    Kind
	options []value
}

// marks tell how a value came about, and pass on to what is made of it.
type marks struct {
	// passed is set when it depends on an argument of a Lua function that is being followed.
	passed bool
	// indirect is as in Use.
	indirect bool
}

func (v value) with(m marks) value {
	v.passed, v.indirect = v.passed || m.passed, v.indirect || m.indirect
	return v
}

// maxOptions limits the values that one expression is known to choose from.
const maxOptions = 256

// each yields the values that v may be.
func (v value) each() iter.Seq[value] {
	return func(yield func(value) bool) {
		if v.form != several {
			yield(v)
		}
		for i := 0; v.form == several && i < len(v.options) && yield(v.options[i].with(v.marks)); i++ {
		}
	}
}

func oneOf(values ...value) value {
	known, hasUnknown := 0, false
	for _, v := range values {
		for option := range v.each() {
			if option.form == unknown {
				hasUnknown = true
			} else {
				known++
			}
		}
	}
	if known == 0 || known > maxOptions {
		return value{}
	}
	all := value{form: several, marks: marks{indirect: true}, options: make([]value, 0, known+1)}
	for _, v := range values {
		for option := range v.each() {
			if option.form != unknown {
				all.options = append(all.options, option)
			}
		}
	}
	if hasUnknown {
		all.options = append(all.options, value{})
	}
	if len(all.options) == 1 {
		return all.options[0].with(all.marks)
	}
	return all
}

// apply makes a new value of each that v may be.
func (v value) apply(change func(value) value) value {
	if v.form != several {
		return change(v).with(v.marks)
	}
	var options []value
	hasUnknown := false
	for option := range v.each() {
		if changed := change(option).with(option.marks); changed.form != unknown || !hasUnknown {
			options, hasUnknown = append(options, changed), hasUnknown || changed.form == unknown
		}
	}
	return oneOf(options...)
}

// asText reads v as a string or a hash.
func (v value) asText() Text {
	if v.form == textual {
		return v.text
	}
	return unknownText()
}

// asAddress reads v as the engine reads an argument that is an address.
func (v value) asAddress() *Address {
	switch v.form {
	case absent:
		return &Address{OwnScript: true}
	case textual:
		return addressOf(v.text)
	case addressed:
		return v.address
	}
	return unknownAddress()
}

// maxText limits the bytes of a joined string, which could otherwise double with each line.
const maxText = 1024

func concatenate(left, right value) value {
	if left.form == several && right.form == several {
		right = value{}
	}
	return left.apply(func(l value) value {
		return right.apply(func(r value) value {
			joined := Text{Pieces: slices.Concat(l.spelling(), r.spelling())}
			joined.Pieces = slices.CompactFunc(joined.Pieces, func(a, b Piece) bool { return a.Unknown && b.Unknown })
			if joined.IsUnknown() || joined.length()+len(joined.Pieces) > maxText {
				return value{}
			}
			return value{form: textual, text: joined}
		})
	})
}

// spelling returns what v adds to a joined string.
func (v value) spelling() []Piece {
	if v.form == textual && !v.text.Hashed || v.form == otherConstant && !v.text.IsEmpty() {
		return v.text.Pieces
	}
	return unknownText().Pieces
}
