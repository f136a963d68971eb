package find

import (
	"cmp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns find.
func Ops() []*verb.Op {
	return []*verb.Op{{
		Name: "find", Group: verb.Looking, Compares: true, New: func() verb.Handler { return new(findThings) },
		Synonyms: []string{"search", "grep", "query"},
		Summary:  "List the things of a kind in the whole project, by their values",
		Details: "Embedded or in a file of its own, each is listed once, where it is stored, and defaults count as values.\n" +
			"FIELD=VALUE holds if set would change nothing; ~= and [*] take any entry of a list. TYPE.KIND, such as gui.box,\n" +
			"narrows a kind that several types have. set, unset and rm change the same matches with --each KIND.\n" +
			"Exit status 1 means that there is none.",
		Examples: []string{
			"find sprite --where material=/builtins/materials/sprite.material --show default_animation",
			"find object --where prototype=main/coin.go --where 'position.x>400' --in 'main/*.collection'",
			"find collisionobject --where mask~=player --show group --show type",
		},
	}}
}

type findThings struct {
	Query
	show []string
}

func (o *findThings) Params() []verb.Param {
	kind := verb.Text("kind", &o.kind, "a kind of add or a file type, such as sprite, object, text or atlas").At("KIND")
	return append(append([]verb.Param{kind}, o.filters()...), verb.Texts("show", &o.show, "print this field of each").Shown("FIELD"))
}

// Matches is the result of find.
type Matches struct {
	Matches []Match `json:"matches"`
	// InLibraries counts the matches that are not listed, as only --in lists a library's.
	InLibraries int      `json:"in_libraries"`
	Unread      []string `json:"unread"` // the files that could not be searched
	whyNone     string
}

// Match is one thing that was found.
type Match struct {
	diag.Place
	Target string      `json:"target"`
	Kind   string      `json:"kind"`
	Fields value.Value `json:"fields"` // those to show; null where the thing has none
}

// Failed reports whether nothing was found.
func (m Matches) Failed() bool { return len(m.Matches) == 0 }

// Reason says why nothing was found.
func (m Matches) Reason() string { return m.whyNone }

// Text implements verb.Result.
func (m Matches) Text() string {
	var out strings.Builder
	for _, found := range m.Matches {
		out.WriteString(diag.Printable(found.String() + ": " + found.Target))
		for _, shown := range found.Fields.Members {
			if shown.Value.Kind != value.Null {
				out.WriteString("  " + diag.Printable(shown.Name) + "=" + verb.Brief(shown.Value))
			}
		}
		out.WriteByte('\n')
	}
	return out.String()
}

func (o *findThings) Run(c *verb.Call) (verb.Result, error) {
	var shown []condition
	for _, name := range o.show {
		path, err := field.ParsePath(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(shown, func(other condition) bool { return other.name == name }) {
			shown = append(shown, condition{name: name, path: path})
		}
	}
	if _, err := c.Changes(); err != nil {
		return nil, err
	}
	s, err := o.prepare(c, shown)
	if err != nil {
		return nil, err
	}
	listed, faults := make([][]Match, len(s.files)), make([]error, len(s.files))
	err = s.run(c, &verb.Subject{}, func(i int, found harvest) {
		if listed[i], faults[i] = describe(found.matches, shown), found.fault; len(s.files) > project.ManyFiles {
			found.file.Release()
		}
	})
	result, example := Matches{Matches: []Match{}, Unread: []string{}}, ""
	for i, f := range s.files {
		switch {
		case f.InLibrary() && !s.asked[f]:
			if result.InLibraries += len(listed[i]); len(listed[i]) > 0 && example == "" {
				example = topOf(f)
			}
		case faults[i] != nil:
			result.Unread = append(result.Unread, f.Name)
			c.Notef("%s was not searched: %v", f.Name, faults[i])
		default:
			result.Matches = append(result.Matches, listed[i]...)
		}
	}
	if err == nil && result.Failed() {
		result.whyNone = o.whyNone(c)
		c.Notef("%s", result.whyNone)
	}
	if result.InLibraries > 0 {
		c.Notef("libraries have %d more; --in %s lists those there", result.InLibraries, verb.ShellWord(example))
	}
	return result, err
}

// topOf returns the project path of the top folder that a file is in.
func topOf(f *project.File) string {
	top, _, _ := strings.Cut(f.Resource()[1:], "/")
	return "/" + top
}

// describe lists a file's matches in the file's own order.
func describe(matches []match, shown []condition) []Match {
	listed := make([]Match, len(matches))
	for i, m := range matches {
		listed[i] = Match{Place: placeOf(m.Thing), Target: m.Address, Kind: m.Kind, Fields: value.ObjectOf()}
		for j, v := range m.values {
			listed[i].Fields.Members = append(listed[i].Fields.Members, value.Field(shown[j].name, v))
		}
	}
	slices.SortStableFunc(listed, func(a, b Match) int { return cmp.Or(a.Line-b.Line, a.Column-b.Column) })
	return listed
}
