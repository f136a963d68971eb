// Package find picks things from a whole project by their kind and their values, for the verb find and for edits with --each.
package find

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// Query is the arguments that pick things.
type Query struct {
	kind      string
	where, in []string
}

func (q *Query) filters() []verb.Param {
	return []verb.Param{
		verb.Texts("where", &q.where, "FIELD=VALUE, FIELD!=VALUE, FIELD~=GLOB, FIELD<N or FIELD>N; all must hold").Shown("CONDITION"),
		verb.Texts("in", &q.in, "only in this file, folder or glob").Shown("GLOB"),
	}
}

// A term is a condition, with what the search learns of its field. That tells a misspelled name from one that few things have.
type term struct {
	condition
	known          bool // some form takes it
	unknown, unfit error
	seen           atomic.Bool // some thing has it

	mutex      sync.Mutex
	properties []string // what the scripts that lack it declare
	failure    error    // why an entry was not there
	rank       string   // which puts a failure with a suggestion first, and then goes by file
}

// A plan is a query as it applies to one project, whose libraries may add types.
type plan struct {
	forms []form
	tests [][]*test // by form, then by term
}

// A match is a thing that meets the conditions, with the values of the other fields. One that it lacks is null.
type match struct {
	model.Thing
	values []value.Value
	lacks  string // the first of those fields that such a thing cannot have
}

// A harvest is what one file gave.
type harvest struct {
	file    *project.File
	matches []match
	fault   error // why it could not be searched
}

type search struct {
	reach
	kind  string
	terms []*term
	plans map[*project.Project]*plan
}

// prepare reads a query, which also fetches the fields that have these paths.
func (q *Query) prepare(c *verb.Call, fields []condition) (s *search, err error) {
	s = &search{kind: q.kind, plans: map[*project.Project]*plan{}}
	for _, text := range q.where {
		parsed, err := parseCondition(text)
		if err != nil {
			return nil, err
		}
		s.terms = append(s.terms, &term{condition: parsed})
	}
	for _, f := range fields {
		s.terms = append(s.terms, &term{condition: f})
	}
	if s.reach, err = q.reach(c); err != nil {
		return nil, err
	}
	// Among many projects, it is enough that one has the kind.
	unknownKind := s.plan(c.ProjectAt(c.Dir), field.Input{Exact: true, Resource: c.At(c.Abs(project.SettingsName)).ToResource})
	s.files = slices.DeleteFunc(s.files, func(f *project.File) bool {
		if s.plans[f.Project()] == nil && s.plan(f.Project(), field.Input{Exact: true, Resource: f.ToResource}) == nil {
			unknownKind = nil
		}
		return !slices.ContainsFunc(s.plans[f.Project()].forms, func(form form) bool { return form.mayBeIn(f.Type) })
	})
	return s, unknownKind
}

func (s *search) plan(p *project.Project, input field.Input) error {
	forms, err := formsOf(p, s.kind)
	planned := &plan{forms: forms, tests: make([][]*test, len(forms))}
	for i := range forms {
		for _, t := range s.terms {
			test := newTest(&t.condition, &forms[i], input)
			t.known, t.unfit = t.known || test.unknown == nil && test.unfit == nil, cmp.Or(t.unfit, test.unfit)
			if t.unknown == nil || lacksFirstName(t.unknown, t.path) { // a form that gets further along the path knows better
				t.unknown = cmp.Or(test.unknown, t.unknown)
			}
			planned.tests[i] = append(planned.tests[i], test)
		}
	}
	s.plans[p] = planned
	return err
}

func lacksFirstName(err error, path field.Path) bool {
	unknown, ok := errors.AsType[*field.UnknownError](err)
	return ok && unknown.Name == path[0].Name
}

// run searches the files, and calls done for each in the goroutine that searched it.
func (s *search) run(c *verb.Call, subject *verb.Subject, done func(i int, found harvest)) error {
	requests := make([]*model.Request, len(s.files))
	for i, f := range s.files {
		requests[i] = c.Request(f, subject)
	}
	err := parallel.Each(c.Context, "searching files", len(s.files), func(i int) {
		found := harvest{file: s.files[i]}
		if !found.file.IsGoSource() {
			found.matches, found.fault = s.searchFile(requests[i])
		}
		done(i, found)
	})
	for i := 0; err == nil && i < len(s.terms); i++ {
		err = s.faultOf(s.terms[i])
	}
	return err
}

func (s *search) searchFile(r *model.Request) (matches []match, err error) {
	scope, err := r.Open()
	if err != nil {
		return nil, err
	}
	planned, things := s.plans[r.File.Project()], []model.Thing{scope.Itself()}
	if slices.ContainsFunc(planned.forms, func(f form) bool { return len(f.Path) > 0 && f.mayBeIn(scope.Type) }) {
		outline, err := scope.Family().Outline(scope, false)
		if err != nil {
			return nil, err
		}
		things = append(things, model.Flatten(outline)...)
	}
	for i := 0; i < len(things); i++ {
		t := things[i]
		if t.Node.Is("GuiNode") && (t.Node.Parent() != t.Root || gui.IsStub(t.Node)) {
			continue // it is stored in its template
		}
		if s.kind == "texture" || s.kind == "sprite.texture" {
			things = append(things, onlyTexture(t)...)
		}
		if form := slices.IndexFunc(planned.forms, func(f form) bool { return f.accepts(t) }); form >= 0 {
			if m, matched := s.try(t, planned.tests[form]); matched {
				matches = append(matches, m)
			}
		}
	}
	return matches, nil
}

// onlyTexture returns the texture of a sprite that has just one, which an outline leaves out.
func onlyTexture(t model.Thing) []model.Thing {
	sprite := t.Scope
	if t.Node.Is("EmbeddedComponent") {
		sprite, _ = scene.Inside(t) // without data, it has no root
	} else if !t.IsFile() {
		return nil
	}
	if entry := sprite.Root.First("textures"); sprite.Root.Is("Sprite") && sprite.Root.Count("textures") == 1 {
		return []model.Thing{sprite.Thing("texture", entry.Key(), entry)}
	}
	return nil
}

// try goes on after a condition has failed while some field is yet to be seen in any thing.
func (s *search) try(t model.Thing, tests []*test) (m match, matched bool) {
	m, matched = match{Thing: t}, true
	for i, test := range tests {
		if !matched && s.terms[i].seen.Load() {
			continue
		}
		v, has := s.terms[i].read(t, test)
		if test.operator != "" {
			matched = matched && has && test.holds(t, v)
		} else if m.values = append(m.values, v); !has && test.unknown != nil {
			m.lacks = cmp.Or(m.lacks, test.name)
		}
	}
	return m, matched
}

func (t *term) read(thing model.Thing, test *test) (v value.Value, has bool) {
	if test.unfit != nil || test.form.lacks(t.path[0].Name) {
		return v, false
	}
	v, err := thing.Family().Get(thing, t.path)
	if err == nil {
		t.seen.Store(true)
		return v, true
	}
	if !t.seen.Load() {
		t.mutex.Lock()
		defer t.mutex.Unlock()
		if scene.IsScript(thing.Node) {
			t.properties = append(t.properties, scene.ScriptOf(thing.Project(), thing.Node).DeclaredNames()...)
		} else if rank := fmt.Sprint(!strings.Contains(err.Error(), "did you mean"), thing.File.Name); test.unknown == nil && (t.failure == nil || rank < t.rank) {
			t.failure, t.rank = model.Locate(thing.Node, err), rank
		}
	}
	return value.Value{}, false
}

// faultOf says why a field that no thing has must be a slip, if it must.
func (s *search) faultOf(t *term) error {
	switch {
	case t.seen.Load():
		return nil
	case t.known && slices.ContainsFunc(t.path, func(step field.Step) bool { return step.Pick == field.ByKey }):
		return t.failure
	case t.known:
		return nil
	case t.unfit != nil:
		return diag.Usagef("%v", t.unfit)
	case !lacksFirstName(t.unknown, t.path):
		return diag.Usagef("%s: %v", t.name, t.unknown)
	}
	choices := t.properties
	for p := range s.plans {
		choices = append(choices, Fields(p, s.kind)...)
	}
	slices.Sort(choices)
	return diag.Usagef("%s has %v", model.Article(s.kind), &field.UnknownError{Name: t.path[0].Name, Choices: slices.Compact(choices)})
}

// placeOf returns where a thing starts in its file.
func placeOf(t model.Thing) diag.Place {
	if t.IsFile() {
		return diag.Place{File: t.File.Name, Line: 1, Column: 1}
	}
	place := t.Node.Document().Over(t.Node.Span()).Place
	place.File = t.File.Name
	return place
}
