// Package field reads and changes fields by the paths and values that users type,
// such as textures[0].texture=/a.atlas or euler.z=90.
package field

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
)

// Pick says which entries of a list a step takes.
type Pick uint8

// The forms of a step.
const (
	Whole      Pick = iota // name
	ByPosition             // name[0]
	ByKey                  // name[id] or name["3"]
	Every                  // name[*]
)

// Step is one name of a path.
type Step struct {
	Name     string
	Pick     Pick
	Position int
	Key      string
}

// Path leads from a block to a field.
type Path []Step

// ParsePath reads a path such as nodes[title].position.x.
func ParsePath(source string) (Path, error) {
	fail := func(reason string) (Path, error) {
		return nil, diag.Usagef("%q is not a field path: %s; paths look like position.x or textures[0].texture", source, reason)
	}
	var path Path
	for rest := strings.TrimPrefix(source, "."); ; {
		end := strings.IndexAny(rest, ".[")
		if end < 0 {
			end = len(rest)
		}
		step := Step{Name: rest[:end]}
		if step.Name == "" {
			return fail("a name is missing")
		}
		if rest = rest[end:]; strings.HasPrefix(rest, "[") {
			closer := closingBracket(rest)
			if closer < 0 {
				return fail(`"[" is never closed`)
			}
			if !step.pick(rest[1:closer]) {
				return fail("the brackets need a position, an id or *")
			}
			rest = rest[closer+1:]
		}
		if path = append(path, step); rest == "" {
			return path, nil
		}
		if rest[0] != '.' {
			return fail(`"." must follow "]"`)
		}
		rest = rest[1:]
	}
}

// closingBracket returns the end of the [selector] that s starts with, or -1.
func closingBracket(s string) int {
	if quoted, err := strconv.QuotedPrefix(s[1:]); err == nil && s[1] == '"' && strings.HasPrefix(s[1+len(quoted):], "]") {
		return 1 + len(quoted)
	}
	return strings.IndexByte(s, ']')
}

func (s *Step) pick(selector string) bool {
	if selector == "" {
		return false
	}
	s.Pick, s.Key = ByKey, selector
	if position, err := strconv.Atoi(selector); err == nil && selector[0] >= '0' {
		s.Pick, s.Position = ByPosition, position
	} else if selector == "*" {
		s.Pick = Every
	} else if key, err := strconv.Unquote(selector); err == nil && selector[0] == '"' {
		s.Key = key
	}
	return true
}

// Is reports whether the path is just that name.
func (p Path) Is(name string) bool { return len(p) == 1 && p[0].Name == name && p[0].Pick == Whole }

// Mode says what an assignment does.
type Mode uint8

// The modes of an assignment.
const (
	Replace Mode = iota // name=value
	Append              // name+=value
	Drop                // name-=value
)

// Assignment is one FIELD=VALUE.
type Assignment struct {
	Path  Path
	Mode  Mode
	Value value.Value
}

// Assign makes the assignment name=v for a plain name.
func Assign(name string, v value.Value) Assignment {
	return Assignment{Path: Path{{Name: name}}, Value: v}
}

// Split cuts FIELD=VALUE at the first "=" outside brackets. A "+" or "-" stays with the field.
func Split(argument string) (member value.Member, ok bool) {
	for at := 0; at < len(argument); at++ {
		if argument[at] == '=' {
			return value.Field(argument[:at], value.Text(argument[at+1:])), true
		}
		if argument[at] == '[' {
			at += max(closingBracket(argument[at:]), 0)
		}
	}
	return value.Member{}, false
}

// ParseAssignments reads named values, where a name is a path that may end in "+" or "-".
func ParseAssignments(members []value.Member) ([]Assignment, error) {
	assignments := make([]Assignment, len(members))
	for i, m := range members {
		name, mode := CutMode(m.Name)
		path, err := ParsePath(name)
		if err != nil {
			return nil, err
		}
		assignments[i] = Assignment{path, mode, m.Value}
	}
	return assignments, nil
}

// CutMode takes the "+" or "-" off the end of a field's name.
func CutMode(name string) (string, Mode) {
	name = strings.TrimSuffix(strings.TrimSpace(name), "=")
	if rest, ok := strings.CutSuffix(name, "+"); ok {
		return rest, Append
	} else if rest, ok := strings.CutSuffix(name, "-"); ok {
		return rest, Drop
	}
	return name, Replace
}

// Literals reads assignments that are part of the program, such as starting values.
func Literals(arguments ...string) []Assignment {
	members := make([]value.Member, len(arguments))
	for i, argument := range arguments {
		members[i], _ = Split(argument)
	}
	assignments, err := ParseAssignments(members)
	if err != nil {
		panic(fmt.Sprintf("bad built-in assignment in %q: %v", arguments, err))
	}
	return assignments
}

// Take removes the assignments to a plain name from a list, and returns the last one's value.
func Take(assignments []Assignment, name string) (rest []Assignment, v value.Value, found bool) {
	for _, a := range assignments {
		if a.Path.Is(name) {
			v, found = a.Value, true
		} else {
			rest = append(rest, a)
		}
	}
	return rest, v, found
}
