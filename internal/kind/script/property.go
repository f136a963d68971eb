package script

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/syntax/lua"
)

// Property is one call of go.property.
type Property struct {
	// Name is unknown unless it is a literal.
	Name Text
	// At is the whole call, and DefaultAt its second argument.
	At, DefaultAt Place
	// Type is empty when the value has none of the forms that the build reads.
	Type PropertyType
	// Default is spelled as an override is: "1.5", "1, 2, 3", "true", or the string of a text, hash, URL or path.
	Default string
	// ResourceKind is the function's name in resource.atlas(…) and its kin, and Resource is its path if it has one.
	ResourceKind string
	Resource     Text
	// Misplaced is set when the call is no statement of the file's outermost block, where alone the build looks.
	Misplaced bool
	// Computed is set when the default is neither a literal nor one of Defold's constructors around literals.
	Computed bool
	// Fault says why the build cannot read the name or the value.
	Fault string
}

// PropertyType is the type that a property takes from its default.
type PropertyType string

// The types of a property.
const (
	TypeUnknown  PropertyType = ""
	TypeNumber   PropertyType = "number"
	TypeBoolean  PropertyType = "boolean"
	TypeText     PropertyType = "text"
	TypeHash     PropertyType = "hash"
	TypeURL      PropertyType = "url"
	TypeVector3  PropertyType = "vector3"
	TypeVector4  PropertyType = "vector4"
	TypeQuat     PropertyType = "quat"
	TypeResource PropertyType = "resource"
)

// property goes by the spelling alone, since the build reads the declaration without running it.
func (u *unit) property(call lua.Node) Property {
	name, given := call.Child(1), call.Child(2)
	p := Property{Name: unknownText(), At: u.place(call), DefaultAt: u.place(given), Misplaced: call.Parent() != u.tree.Root()}
	if name.Kind() == lua.String {
		p.Name, p.Computed = u.literal(name), given.Kind() != lua.None && !isWrittenOut(given, 0)
	}
	switch constant := u.readDefault(&p, given); {
	case name.Kind() != lua.String:
		p.Fault = "its name is not a string literal"
	case given.Kind() == lua.None:
		p.Fault, p.DefaultAt = "it has no default value", p.At
	case p.Type == "":
		p.Fault = "its default is not a literal number, boolean, string, hash, URL, vector, quaternion or resource"
	case !constant:
		p.Fault = "the arguments of its default are not literals of the right kind and number"
	}
	return p
}

func isWrittenOut(n lua.Node, depth int) bool {
	switch n.Kind() {
	case lua.Number, lua.String, lua.True, lua.False:
		return true
	case lua.Nil:
		return depth > 0
	case lua.Unary:
		return n.Text() == "-" && n.Child(0).Kind() == lua.Number
	case lua.Call:
		name := spelledName(n.Child(0))
		constructs := strings.HasPrefix(name, "resource.") || slices.Contains([]string{"hash", "msg.url", "vmath.vector3", "vmath.vector4", "vmath.quat"}, name)
		return constructs && depth < 2 && !slices.ContainsFunc(arguments(n), func(argument lua.Node) bool { return !isWrittenOut(argument, depth+1) })
	}
	return false
}

func (u *unit) readDefault(p *Property, n lua.Node) (constant bool) {
	switch n.Kind() {
	case lua.True, lua.False:
		p.Type, p.Default = TypeBoolean, strconv.FormatBool(n.Kind() == lua.True)
		return true
	case lua.String:
		p.Type, p.Default = TypeText, n.Text()
		return true
	case lua.Call:
		return u.readConstructor(p, spelledName(n.Child(0)), arguments(n))
	}
	if p.Default, constant = number(n); constant {
		p.Type = TypeNumber
	}
	return constant
}

func (u *unit) readConstructor(p *Property, name string, args []lua.Node) (constant bool) {
	namespace, member, _ := strings.Cut(name, ".")
	switch {
	case name == "vmath.vector3":
		return readVector(p, TypeVector3, args, "0", "0", "0")
	case name == "vmath.vector4":
		return readVector(p, TypeVector4, args, "0", "0", "0", "0")
	case name == "vmath.quat":
		return readVector(p, TypeQuat, args, "0", "0", "0", "1")
	case name == "hash":
		p.Type = TypeHash
	case name == "msg.url":
		p.Type = TypeURL
	case namespace == "resource" && member != "":
		p.Type, p.ResourceKind = TypeResource, member
	default:
		return false
	}
	switch {
	case slices.ContainsFunc(args, func(n lua.Node) bool { return n.Kind() != lua.String }):
		return false
	case len(args) == 3 && p.Type == TypeURL:
		p.Default = (&Address{Socket: u.literal(args[0]), Path: u.literal(args[1]), Component: u.literal(args[2])}).String()
		return true
	case len(args) == 1:
		if p.Default = args[0].Text(); p.Type == TypeResource {
			p.Resource = u.literal(args[0])
		}
	}
	return len(args) <= 1
}

func readVector(p *Property, t PropertyType, args []lua.Node, parts ...string) bool {
	if p.Type = t; len(args) > 1 && len(args) != len(parts) {
		return false
	}
	for i := 0; i < len(parts) && len(args) > 0; i++ {
		part, isNumber := number(args[i%len(args)])
		if parts[i] = part; !isNumber {
			return false
		}
	}
	p.Default = strings.Join(parts, ", ")
	return true
}

// number spells a literal number, which may have a minus sign. LuaJIT's 64-bit and imaginary literals are not numbers.
func number(n lua.Node) (string, bool) {
	literal := ""
	if n.Kind() == lua.Unary && n.Text() == "-" {
		literal, n = "-", n.Child(0)
	}
	if literal += strings.ToLower(n.Text()); strings.Contains(literal, "0x") && !strings.Contains(literal, "p") {
		literal += "p0"
	}
	parsed, err := strconv.ParseFloat(literal, 64)
	if n.Kind() != lua.Number || err != nil {
		return "", false
	}
	if size := math.Abs(parsed); size != 0 && (size < 1e-7 || size >= 1e21) {
		return strconv.FormatFloat(parsed, 'g', -1, 64), true
	}
	return strconv.FormatFloat(parsed, 'f', -1, 64), true
}
