// Package value is the data that goes into and comes out of operations:
// JSON with its members in order and its numbers as they were spelled.
package value

import (
	"math"
	"strconv"
	"strings"
)

// Kind is the form of a Value.
type Kind uint8

// The forms of a Value. A Name is a string in JSON, but has no quotes in a Defold file.
const (
	Null Kind = iota
	Bool
	Number
	String
	Name
	List
	Object
)

var kindNames = [...]string{"null", "a boolean", "a number", "a string", "a name", "a list", "an object"}

func (k Kind) String() string { return kindNames[k] }

// Value is a JSON value.
type Value struct {
	Kind Kind
	// Text is a scalar's text. A list or object may have a short form here, such as "1.0,2.0,0.0".
	Text    string
	Items   []Value
	Members []Member
}

// Member is one entry of an object.
type Member struct {
	Name  string
	Value Value
}

// Text makes a string.
func Text(s string) Value { return Value{Kind: String, Text: s} }

// Float makes a number, or a name for what JSON has no number for.
func Float(f float64) Value {
	v := Value{Kind: Number, Text: strconv.FormatFloat(f, 'g', -1, 64)}
	if math.IsNaN(f) || math.IsInf(f, 0) {
		v.Kind, v.Text = Name, strings.NewReplacer("+", "", "Inf", "Infinity").Replace(v.Text)
	}
	return v
}

// Int makes a whole number.
func Int(i int) Value { return Value{Kind: Number, Text: strconv.Itoa(i)} }

// Boolean makes true or false.
func Boolean(b bool) Value { return Value{Kind: Bool, Text: strconv.FormatBool(b)} }

// ListOf makes a list.
func ListOf(items ...Value) Value { return Value{Kind: List, Items: items} }

// Strings makes a list of strings.
func Strings(texts []string) Value {
	list := ListOf()
	for _, s := range texts {
		list.Items = append(list.Items, Text(s))
	}
	return list
}

// ObjectOf makes an object.
func ObjectOf(members ...Member) Value { return Value{Kind: Object, Members: members} }

// Field makes a member.
func Field(name string, v Value) Member { return Member{name, v} }

// IsScalar reports whether the value is a boolean, a number, a string or a name.
func (v Value) IsScalar() bool { return v.Kind > Null && v.Kind < List }

// Member returns an object's member.
func (v Value) Member(name string) (Value, bool) {
	for _, m := range v.Members {
		if m.Name == name {
			return m.Value, true
		}
	}
	return Value{}, false
}

// Structured reads a string that starts like a JSON list or object, as typed on a
// command line. Any other value is returned as it is.
func (v Value) Structured() (Value, error) {
	if s := strings.TrimSpace(v.Text); v.Kind == String && s != "" && (s[0] == '[' || s[0] == '{') {
		return Parse([]byte(s))
	}
	return v, nil
}
