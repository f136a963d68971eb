package main

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/refold/refold/internal/app/cli"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/corpus"
)

// The law: after any accepted edit, a full check finds nothing that the edit did not announce.

var (
	lawSeed  = flag.Uint64("law.seed", 1, "the seed of the random edits")
	lawEdits = flag.Int("law.edits", 0, "how many edits to try on each project")
)

func TestEditsAnnounceAllThatTheyCause(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/tangled.txtar")
	if err != nil {
		t.Fatal(err)
	}
	total := tally{}
	for round := range uint64(12) { // a short life each, as random edits soon wear a project down
		e := newEditor(t, filepath.Join(t.TempDir(), "game"), round)
		e.run(nil, "init", "example", e.dir)
		for _, f := range archive.Files {
			corpus.Write(t, filepath.Join(e.dir, f.Name), f.Data)
		}
		if found := e.check(); len(found) > 0 {
			t.Fatalf("the project starts with a finding: %v", &found[0])
		}
		e.tryEdits(50, total)
	}
	total.require(t)
}

func TestCorpusEditsAnnounceAllThatTheyCause(t *testing.T) {
	total := tally{}
	for i, dir := range corpus.Projects(t, corpus.Path(t, "corpus", "projects")) {
		newEditor(t, corpus.Copy(t, dir), uint64(i)).tryEdits(15, total)
	}
	total.require(t)
}

// A tally counts the accepted edits by their verbs.
type tally map[string]int

const causedElsewhere = "with a finding in a file that did not change"

// require fails a run that would pass whatever the judge did.
func (c tally) require(t *testing.T) {
	t.Logf("accepted edits: %v", c)
	for _, verb := range []string{"set", "unset", "add", "rm", "rename", "copy", "parent", "mv", "new", "embed", "extract", causedElsewhere} {
		if c[verb] == 0 {
			t.Errorf("no edit was accepted: %s", verb)
		}
	}
}

// An editor makes random edits to one project.
type editor struct {
	t      *testing.T
	dir    string
	random *rand.Rand
	serial int
}

func newEditor(t *testing.T, dir string, stream uint64) *editor {
	return &editor{t: t, dir: dir, random: rand.New(rand.NewPCG(*lawSeed, stream))}
}

func (e *editor) run(into *answer, args ...string) (status int) {
	var out, errs bytes.Buffer
	if into != nil {
		args = append([]string{"-C", e.dir, "--json"}, args...)
	}
	status = cli.Run(e.t.Context(), args, nil, &out, &errs)
	if strings.Contains(strings.ToLower(out.String()+errs.String()), "please report") {
		e.t.Fatalf("refold %q: %s%s", args, &out, &errs)
	}
	if into != nil && json.Unmarshal(out.Bytes(), into) != nil && status == 0 {
		e.t.Fatalf("refold %q printed no JSON: %s", args, &out)
	}
	return status
}

// An answer is what check or an edit prints.
type answer struct {
	Findings []diag.Finding
	Changes  []struct{ File string }
	Notes    []string
}

// unfetched is the one rule that an edit announces in a note, since the edit itself may well be right.
const unfetched = "unfetched-library"

func (e *editor) check() []diag.Finding {
	var checked answer
	e.run(&checked, "check")
	return checked.Findings
}

func (e *editor) tryEdits(count int, total tally) {
	if *lawEdits > 0 {
		count = *lawEdits
	}
	before := e.check()
	for range count {
		var outcome answer
		edit := e.choose()
		if edit == nil || e.run(&outcome, edit...) != 0 || len(outcome.Changes) == 0 {
			continue
		}
		after := e.check()
		for _, f := range caused(before, after, edit[0] == "mv") {
			noted := f.Rule == unfetched && strings.Contains(strings.Join(outcome.Notes, "\n"), "not fetched")
			if !noted && !slices.ContainsFunc(outcome.Findings, func(told diag.Finding) bool { return told.File == f.File && told.Rule == f.Rule }) {
				e.t.Errorf("in %s, refold %q did not announce: %v [%s]", e.dir, edit, &f, f.Rule)
			}
			if !slices.ContainsFunc(outcome.Changes, func(c struct{ File string }) bool { return c.File == f.File }) {
				total[causedElsewhere]++
			}
		}
		before = after
		total[edit[0]]++
	}
}

// caused returns the findings that are new, or that have become errors. A move rewords old ones, so then only their number counts.
func caused(before, after []diag.Finding, moved bool) (found []diag.Finding) {
	keyOf := func(f diag.Finding) string {
		if moved || f.Rule == unfetched { // which counts the references in its message
			return f.Rule
		}
		cause, _, _ := strings.Cut(f.Message, " (only a warning")
		cause, _, _ = strings.Cut(cause, "; ")
		return f.File + " " + f.Rule + " " + cause
	}
	all, errors := map[string]int{}, map[string]int{}
	for _, f := range before {
		if all[keyOf(f)]++; f.Severity == diag.Error {
			errors[keyOf(f)]++
		}
	}
	for _, f := range after {
		if f.Severity == diag.Error {
			errors[keyOf(f)]--
		}
		if all[keyOf(f)]--; all[keyOf(f)] < 0 || errors[keyOf(f)] < 0 {
			found = append(found, f)
		}
	}
	return found
}

func pick[T any](e *editor, choices []T) (chosen T) {
	if len(choices) > 0 {
		chosen = choices[e.random.IntN(len(choices))]
	}
	return chosen
}

// A stock is what a project has to choose from.
type stock struct {
	files  []string
	fields map[string][]document.Node // the plain fields of each text-format file
	values map[*schema.Field][]string
}

func (e *editor) takeStock() stock {
	contents := corpus.Snapshot(e.t, e.dir)
	s := stock{slices.Sorted(maps.Keys(contents)), map[string][]document.Node{}, map[*schema.Field][]string{}}
	for _, name := range s.files {
		if kind := schema.TypeOf(name); kind != nil {
			document.Parse(name, kind, []byte(contents[name])).Root().Walk(func(n document.Node) bool {
				if f := n.Field(); f != nil && !n.IsBlock() && !n.Opened().Exists() && n.Parent().Message().Axes == 0 {
					s.fields[name], s.values[f] = append(s.fields[name], n), append(s.values[f], n.Text())
				}
				return !n.Is("TileCell")
			})
		}
	}
	return s
}

func (s stock) ending(extension string) []string {
	return slices.DeleteFunc(slices.Clone(s.files), func(name string) bool { return schema.Extension(name) != extension })
}

// choose returns a command line. Many are refused, which is part of the test.
func (e *editor) choose() []string {
	s := e.takeStock()
	file := pick(e, slices.Sorted(maps.Keys(s.fields)))
	if e.random.IntN(2) == 0 { // most names are in scenes
		file = pick(e, slices.Concat(s.ending("collection"), s.ending("go"), s.ending("gui")))
	}
	field, other := pick(e, s.fields[file]), pick(e, s.fields[file])
	if !field.Exists() {
		return nil
	}
	e.serial++
	target, fresh := targetOf(field), fmt.Sprint("made", e.serial)
	switch e.random.IntN(18) {
	case 0, 1, 2, 3:
		return []string{"set", file, target, field.Name() + "=" + e.value(s, field)}
	case 4:
		return []string{"unset", file, target, field.Name()}
	case 5, 6:
		return []string{"rm", file, target}
	case 7, 8:
		return []string{"rename", file, target, fresh}
	case 9:
		return []string{"copy", file, target, fresh}
	case 10, 16:
		return []string{"parent", file, objectOf(field), objectOf(other), "--keep-world"}
	case 11:
		moved := pick(e, s.files)
		return []string{"mv", moved, path.Join(pick(e, []string{path.Dir(moved), "moved"}), fresh+path.Ext(moved))}
	case 12, 14, 15:
		object := objectOf(field)
		return pick(e, [][]string{{"embed", file, object}, {"extract", file, object, fresh + ".go"}, {"extract", file, target, fresh + ".sprite"}})
	case 13:
		return pick(e, [][]string{{"new", file, "--force"}, {"set", "game.project", "sprite.max_count=3"}, {"set", "game.project", "physics.type=3D"},
			{"set", "game.project", "bootstrap.main_collection=/" + pick(e, s.ending("collection"))}})
	}
	return append([]string{"add", file}, e.addition(s, file, target, fresh)...)
}

func targetOf(n document.Node) string {
	if n.Target() == "" {
		return "."
	}
	return n.Target()
}

func objectOf(n document.Node) string {
	object, _, _ := strings.Cut(targetOf(n), "#")
	return object
}

// value returns what the same field has elsewhere, or something extreme.
func (e *editor) value(s stock, field document.Node) string {
	switch f := field.Field(); {
	case f.Is(schema.Resource):
		return "/" + pick(e, s.ending(schema.Extension(field.Text())))
	case f.Kind == schema.Enum:
		return pick(e, f.Enum().Names())
	case f.Kind.IsInteger() || f.Kind.IsFloat():
		return pick(e, []string{"0", "1", "3", "64", "4096"})
	}
	return pick(e, append(s.values[field.Field()], "other"))
}

func (e *editor) addition(s stock, file, target, id string) []string {
	ref := func(extension string) string { return "/" + pick(e, s.ending(extension)) }
	switch schema.Extension(file) {
	case "gui":
		return pick(e, [][]string{{"box", id}, {"template", id, "template=" + ref("gui")}, {"layout", id}})
	case "collection":
		if object, _, _ := strings.Cut(target, "#"); e.random.IntN(2) == 0 {
			id = object + "#" + id
			break
		}
		return pick(e, [][]string{{"object", id, "prototype=" + ref("go")}, {"collection", id, "collection=" + ref("collection")}})
	case "go":
	default:
		return []string{pick(e, []string{"animation", "sampler", "layer", "emitter"}), id}
	}
	return pick(e, [][]string{{"sprite", id}, {"collisionobject", id, "group=" + id}, {"factory", id, "prototype=" + ref("go")},
		{"collectionproxy", id, "collection=" + ref("collection")}, {"component", id, "component=" + ref(pick(e, []string{"script", "gui"}))}})
}
