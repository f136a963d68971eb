package merge_test

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/merge"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/testutil/corpus"
)

// This file merges histories that were made with the real verbs, and holds each clean result to a model
// that followed every thing through them, and so knows what the files do not record.

var (
	mergeCount = flag.Int("merges", 300, "how many random merges the test of identity makes")
	mergeSeed  = flag.Uint64("merges.seed", 1, "the seed of the test of identity")
)

// A fileKind says what can be done to one type of file. A # stands for a random digit.
type fileKind struct {
	extension string
	lists     []string // which hold its things
	additions []string // a kind, and then fields
	settings  []string
	nested    bool
}

var fileKinds = []fileKind{
	{"collection", []string{"instances", "embedded_instances"},
		[]string{"object", "object position=#,#", "object prototype=/a.go", "object prototype=/a.go position=#,#", "object prototype=/b.go position=#,#"},
		[]string{"position.x=#", "position.y=#", "position=#,#", "scale.x=#"}, true},
	{"gui", []string{"nodes"},
		[]string{"box", "box position=#,#", "box position=#,# size=#,#", "pie position=#,#"},
		[]string{"position.x=#", "position.y=#", "position=#,#", "alpha=0.#"}, true},
	{"go", []string{"components", "embedded_components"},
		[]string{"label", "label text=t#", "label text=t# position=#,#", "camera", "camera fov=#"},
		[]string{"position.x=#", "position.y=#", "text=t#", "leading=#", "fov=#", "near_z=#"}, false},
	{"atlas", []string{"animations"},
		[]string{"animation", "animation fps=#", "animation fps=# flip_horizontal=1"},
		[]string{"fps=#", "flip_vertical=1", "playback=PLAYBACK_NONE"}, false},
	{"tilesource", []string{"animations"},
		[]string{"animation", "animation fps=#", "animation fps=# end_tile=#"},
		[]string{"fps=#", "flip_vertical=1", "end_tile=#"}, false},
	{"particlefx", []string{"emitters"},
		[]string{"emitter", "emitter duration=#", "emitter position=#,#"},
		[]string{"position.x=#", "duration=#", "max_particle_count=#"}, false},
}

// facts are the values of one thing by their paths, with its "id" and "parent".
type facts map[string]string

func (f facts) add(path string, v value.Value) {
	for _, member := range v.Members {
		f.add(strings.TrimPrefix(path+"."+member.Name, "."), member.Value)
	}
	if v.Kind != value.Object {
		f[path] = string(v.AppendJSON(nil))
	}
}

// things returns the facts of each thing of a file, by its id.
func (k fileKind) things(content []byte) map[string]facts {
	root, all := document.Parse("", schema.TypeByExtension(k.extension), content).Root(), map[string]facts{}
	for _, list := range k.lists {
		for entry := range root.Each(list) {
			own := facts{"list": list}
			own.add("", entry.Meaning())
			delete(own, "children")
			own["id"], own["parent"] = entry.Key(), entry.String("parent")
			for _, mention := range root.Mentions("children", entry.Key()) {
				own["parent"] = mention.Parent().Key()
			}
			all[entry.Key()] = own
		}
	}
	return all
}

// A history is one side's file, with what really happened to it.
type history struct {
	fileKind
	content []byte
	steps   []string
	was     map[string]string // the id in the base, by the present id; "" for a new thing
	copyOf  map[string]string // for a copy, the id in the base of the thing that it was made from
}

func (h *history) branch() *history {
	side := &history{fileKind: h.fileKind, content: h.content, was: map[string]string{}, copyOf: map[string]string{}}
	for id := range h.was {
		side.was[id] = id
	}
	return side
}

// step runs one of the verbs on a random thing. A step that refold refuses changes nothing.
func (h *history) step(t *testing.T, s subject, random *rand.Rand, name string, verbs ...string) {
	pick := func(from []string) string { return from[random.IntN(len(from))] }
	ids, verb := slices.Sorted(maps.Keys(h.was)), "add"
	var target, line string
	if len(ids) > 0 {
		target, verb = pick(ids), pick(verbs)
	}
	switch verb {
	case "add":
		kind, fields, _ := strings.Cut(pick(h.additions), " ")
		line = kind + " " + name + " " + fields
	case "copy", "rename":
		line = target + " " + name
	case "parent":
		line = target + " " + pick(append(ids, "."))
	case "rm":
		line = target + pick([]string{"", " --recursive"})
	case "set":
		line = target + " " + pick(h.settings)
	}
	for strings.Contains(line, "#") {
		line = strings.Replace(line, "#", fmt.Sprint(1+random.IntN(9)), 1)
	}
	content, err := s.verb(t, 0, nil, strings.Fields(verb+" FILE "+line)...).apply(h.content)
	if err != nil {
		return
	}
	before, after := h.things(h.content), h.things(content)
	h.content, h.steps = content, append(h.steps, verb+" "+line)
	if verb == "rename" {
		h.was[name], h.copyOf[name] = h.was[target], h.copyOf[target]
	}
	maps.DeleteFunc(h.was, func(id, _ string) bool { return after[id] == nil })
	for id := range after {
		if _, known := h.was[id]; !known {
			h.was[id], h.copyOf[id] = "", ""
			if original := originalOf(id, name, target, before); verb == "copy" {
				h.copyOf[id] = h.was[original] + h.copyOf[original]
			}
		}
	}
}

// originalOf returns what copy made a thing from: its target, or the child whose id it numbered.
func originalOf(id, name, target string, before map[string]facts) string {
	for _, child := range slices.Sorted(maps.Keys(before)) {
		if id != name && before[child]["parent"] != "" && strings.TrimRight(child, "0123456789") == strings.TrimRight(id, "0123456789") {
			return child
		}
	}
	return target
}

// readings returns the true identities, and then those of the shorter histories that give the same file.
// No merge can tell a rename from a copy whose original was then removed, or an edit from
// a new thing that has the name of one that was removed, or the name and every value of one that was renamed.
func (h *history) readings(base map[string]facts) []map[string]string {
	all, now := []map[string]string{h.was}, h.things(h.content)
	for _, former := range slices.Sorted(maps.Keys(base)) {
		for _, reading := range all {
			holder := ""
			for id, was := range reading {
				if was == former {
					holder = id
				}
			}
			for id := range reading {
				replaces := holder == "" && (id == former || reading[id] == "" && h.copyOf[id] == former || alike(now[id], base[former]) && id != reading[id])
				if takesName := id == former && holder != id && (h.copyOf[id] == former || hasAll(now[id], base[former])); replaces || takesName {
					other := maps.Clone(reading)
					if other[id] = former; holder != "" {
						other[holder] = ""
					}
					all = append(all, other)
				}
			}
		}
	}
	return all
}

// hasAll reports whether a thing has every value of another, apart from its id and parent.
func hasAll(thing, other facts) bool {
	for path, fact := range other {
		if path != "id" && path != "parent" && thing[path] != fact {
			return false
		}
	}
	return true
}

func alike(a, b facts) bool { return hasAll(a, b) && hasAll(b, a) }

// byIdentity keys things, and names their parents, by what they were in the base. What is new is known by its id.
func byIdentity(things map[string]facts, was map[string]string) map[string]facts {
	identity := func(id string) string {
		if id == "" || was[id] != "" {
			return was[id]
		}
		return "new " + id
	}
	all := map[string]facts{}
	for id, own := range things {
		all[identity(id)] = maps.Clone(own)
		all[identity(id)]["parent"] = identity(own["parent"])
	}
	return all
}

// modelMerge merges things whose identities are known, and returns them by id. It returns nil for a conflict.
func modelMerge(base, ours, theirs map[string]facts) map[string]facts {
	merged := map[string]facts{}
	for _, side := range []map[string]facts{ours, theirs} {
		for identity := range side {
			switch was, mine, other := base[identity], ours[identity], theirs[identity]; {
			case maps.Equal(was, other), maps.Equal(mine, other):
				merged[identity] = mine
			case maps.Equal(was, mine):
				merged[identity] = other
			case was == nil || mine == nil || other == nil:
				return nil
			default:
				own := facts{}
				for _, path := range slices.Concat(slices.Collect(maps.Keys(mine)), slices.Collect(maps.Keys(other))) {
					if own[path] = mine[path]; mine[path] == was[path] {
						own[path] = other[path]
					} else if other[path] != was[path] && other[path] != mine[path] {
						return nil
					}
					if own[path] == "" && path != "parent" {
						delete(own, path)
					}
				}
				merged[identity] = own
			}
		}
	}
	byID := map[string]facts{}
	for _, own := range merged {
		if own == nil {
			continue
		}
		for above, steps := own["parent"], 0; above != ""; above, steps = merged[above]["parent"], steps+1 {
			if merged[above] == nil || steps > len(merged) {
				return nil
			}
		}
		if byID[own["id"]] != nil {
			return nil
		}
		byID[own["id"]] = maps.Clone(own)
		byID[own["id"]]["parent"] = merged[own["parent"]]["id"]
	}
	return byID
}

// verdict says how a merge compares with the model's.
func verdict(base, ours, theirs *history, result *merge.Result) string {
	start := base.things(base.content)
	expected := func(mine, other map[string]string) map[string]facts {
		return modelMerge(start, byIdentity(base.things(ours.content), mine), byIdentity(base.things(theirs.content), other))
	}
	if len(result.Conflicts) > 0 {
		if expected(ours.was, theirs.was) != nil {
			return "conflict over a guess"
		}
		return "conflict"
	}
	got := base.things(result.Content)
	for i, mine := range ours.readings(start) {
		for j, other := range theirs.readings(start) {
			if want := expected(mine, other); want != nil && maps.EqualFunc(got, want, maps.Equal) {
				if i+j > 0 {
					return "clean, as a shorter history of the same files"
				}
				return "clean"
			}
		}
	}
	return "wrong"
}

func TestNoMergeOfRandomHistoriesIsCleanAndWrong(t *testing.T) {
	scratch, tally := t.TempDir(), map[string]int{}
	for _, name := range []string{"game.project", "a.go", "b.go"} {
		corpus.Write(t, filepath.Join(scratch, name), nil)
	}
	for n := range *mergeCount {
		random := rand.New(rand.NewPCG(*mergeSeed, uint64(n)))
		kind := fileKinds[max(0, n%(len(fileKinds)+2)-2)] // collections and scenes come up more often
		if n%(len(fileKinds)+2) == 1 {
			kind = fileKinds[1]
		}
		s := subject{corpus.File{Relative: "file." + kind.extension, Type: schema.TypeByExtension(kind.extension)}, scratch}
		base := &history{fileKind: kind, was: map[string]string{}, copyOf: map[string]string{}}
		base.content, _ = document.New("", s.Type).Bytes()
		verbs := []string{"copy", "rename", "rename", "rm", "add", "set", "set", "parent"}
		if !kind.nested {
			verbs = verbs[:len(verbs)-1]
		}
		for i := range 3 + random.IntN(5) {
			base.step(t, s, random, string(rune('a'+i)), "add", "add", "add", "copy", verbs[len(verbs)-1])
		}
		sides := [2]*history{base.branch(), base.branch()}
		for v, side := range sides {
			for i := range 1 + random.IntN(4) {
				name := []string{"our", "their"}[v] + string(rune('A'+i))
				if freed := string(rune('a' + random.IntN(6))); base.things(base.content)[freed] != nil && side.things(side.content)[freed] == nil {
					name = freed
				}
				side.step(t, s, random, name, verbs...)
			}
		}
		result, err := merge.Bytes(base.content, sides[0].content, sides[1].content, merge.Options{Name: s.Relative})
		if err != nil {
			t.Fatalf("merge %d: %v", n, err)
		}
		outcome := verdict(base, sides[0], sides[1], result)
		if tally[outcome]++; outcome == "wrong" {
			t.Errorf("merge %d of a .%s is clean and wrong\n  base %q\n  ours %q\ntheirs %q", n, kind.extension, base.steps, sides[0].steps, sides[1].steps)
		}
	}
	t.Log(tally)
	if right := tally["clean"]; right < 4*tally["conflict over a guess"] || right == 0 {
		t.Error("too many merges that the model finds clean are conflicts")
	}
}
