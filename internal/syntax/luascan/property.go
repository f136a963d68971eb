package luascan

import (
	"slices"
	"strings"
)

// Property is one go.property declaration.
type Property struct {
	Name string
	// Offset is where go.property starts.
	Offset int
	Type   PropertyType
	// Default is spelled as an override's value is: "1.5", "1, 2, 3", "true", or the string of a text, hash, URL or path.
	// It is empty when the value is not literal.
	Default string
	// ResourceKind is the function's name in resource.atlas(…) and its kin.
	ResourceKind string
	// Resource is that function's path, or zero when it has none.
	Resource String
}

// PropertyType is the type that a property takes from its default value.
type PropertyType uint8

// The property types. Unknown stands for a value that is not one of Defold's forms.
const (
	Unknown PropertyType = iota
	Number
	Hash
	URL
	Vector3
	Vector4
	Quat
	Boolean
	Resource
	Text
)

var typeNames = [...]string{"unknown", "number", "hash", "url", "vector3", "vector4", "quat", "boolean", "resource", "text"}

func (t PropertyType) String() string {
	if int(t) >= len(typeNames) {
		t = Unknown
	}
	return typeNames[t]
}

// property reads what follows the name go.
func (l *lexer) property(offset int) (Property, bool) {
	if !l.accept(".") || !l.accept("property") || !l.accept("(") {
		return Property{}, false
	}
	name := l.next()
	if !name.isString() || l.accept("..") {
		return Property{}, false
	}
	var p Property
	if l.accept(",") {
		p = l.value()
		// More of an expression may follow, as in 2 * math.pi.
		if end := l.next(); end.kind != endToken && !l.is(end, ")") {
			p.Default, p.Resource = "", String{}
		}
	}
	p.Name, p.Offset = l.literal(name).Value, offset
	return p, true
}

// value reads a default value into a Property with no name.
func (l *lexer) value() Property {
	ahead := *l
	if t := ahead.next(); t.isString() {
		*l = ahead
		return Property{Type: Text, Default: l.literal(t).Value}
	}
	switch {
	case l.accept("true"):
		return Property{Type: Boolean, Default: "true"}
	case l.accept("false"):
		return Property{Type: Boolean, Default: "false"}
	case l.accept("hash"):
		return Property{Type: Hash, Default: l.optionalString().Value}
	case l.accept("msg"):
		if l.member() == "url" {
			return Property{Type: URL, Default: l.optionalString().Value}
		}
	case l.accept("resource"):
		if kind := l.member(); kind != "" {
			path := l.optionalString()
			return Property{Type: Resource, Default: path.Value, ResourceKind: kind, Resource: path}
		}
	case l.accept("vmath"):
		return l.vector()
	default:
		if n, ok := l.number(); ok {
			return Property{Type: Number, Default: n}
		}
	}
	return Property{}
}

// member reads .name, or returns "".
func (l *lexer) member() string {
	if l.accept(".") {
		if t := l.next(); t.kind == nameToken {
			return string(l.bytes(t))
		}
	}
	return ""
}

func (l *lexer) optionalString() String {
	s, _ := l.stringArgument()
	return s
}

func (l *lexer) vector() Property {
	var p Property
	var parts []string
	switch l.member() {
	case "vector3":
		p.Type, parts = Vector3, []string{"0", "0", "0"}
	case "vector4":
		p.Type, parts = Vector4, []string{"0", "0", "0", "0"}
	case "quat":
		p.Type, parts = Quat, []string{"0", "0", "0", "1"}
	default:
		return p
	}
	args, ok := l.numberArguments()
	switch {
	case !ok:
		return p
	case len(args) == len(parts):
		parts = args
	case len(args) == 1 && p.Type != Quat:
		parts = slices.Repeat(args, len(parts))
	case len(args) != 0:
		return p
	}
	p.Default = strings.Join(parts, ", ")
	return p
}

func (l *lexer) numberArguments() (args []string, ok bool) {
	if !l.accept("(") {
		return nil, false
	}
	for !l.accept(")") {
		if len(args) > 0 && !l.accept(",") {
			return nil, false
		}
		n, ok := l.number()
		if !ok {
			return nil, false
		}
		args = append(args, n)
	}
	return args, true
}

func (l *lexer) number() (string, bool) {
	negative := l.accept("-")
	t := l.next()
	if t.kind != numberToken {
		return "", false
	}
	n, ok := parseNumber(string(l.bytes(t)))
	if negative {
		n = -n
	}
	return formatNumber(n), ok
}
