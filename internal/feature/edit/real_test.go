package edit_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/snapshot"
)

var sample = flag.Int("sample", 1, "how many things of each kind to rename in each project under REFOLD_LUA; 0 is all")

// A thing is one that Lua names, as rename is given it.
type thing struct {
	kind               index.Kind
	file, target, name string
	joined             bool // some use is put together from several literals, so a rename can only announce it
}

// A game is a project as it is in a snapshot.
type game struct {
	*testing.T
	root string
	base *snapshot.Snapshot
}

func TestRenamesInRealProjectsKeepCheckAndCanBeUndone(t *testing.T) {
	if os.Getenv("REFOLD_LUA") == "" {
		t.Skip("REFOLD_LUA is not set")
	}
	counts := map[string]int{}
	err := filepath.WalkDir(os.Getenv("REFOLD_LUA"), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.Name() != project.SettingsName {
			return err
		}
		root, err := filepath.Abs(filepath.Dir(path))
		g := game{t, root, snapshot.New()}
		var before map[string]int
		for _, one := range g.thingsInLua(counts) {
			if before == nil {
				before = g.findings()
				counts["projects"]++
			}
			counts[g.roundTrip(one, before)]++
		}
		return err
	})
	if err != nil || counts["projects"] == 0 {
		t.Fatalf("found no project whose Lua names anything: %v", err)
	}
	for _, what := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%5d %s", counts[what], what)
	}
}

// thingsInLua returns an even sample of them.
func (g game) thingsInLua(counts map[string]int) (things []thing) {
	w := project.Begin(g.base, g.root)
	x := all.Index(g.Context(), w)
	files, err := x.FilesWith(w.ProjectAt(g.root), "script", "gui_script", "render_script", "lua")
	if err != nil {
		g.Fatal(err)
	}
	byKind, position := map[index.Kind][]thing{}, map[index.Definition]int{}
	for _, f := range files {
		for _, u := range x.NamesIn(f) {
			d, _ := x.Resolve(u)
			if !d.Node.Exists() || d.File.InLibrary() || d.Node.Name() == "images" || u.Lua == nil { // an image is renamed by moving its file
				continue
			}
			if _, seen := position[d]; !seen {
				position[d], byKind[d.Kind] = len(byKind[d.Kind]), append(byKind[d.Kind], thing{d.Kind, d.File.Path, d.Node.Target(), d.Name, false})
			}
			one := &byKind[d.Kind][position[d]]
			one.joined = one.joined || u.Lua.Joined
		}
	}
	for _, kind := range []index.Kind{index.Object, index.Component, index.Node, index.Animation} {
		found, taken := byKind[kind], len(byKind[kind])
		if counts["things that Lua uses"] += taken; *sample > 0 {
			taken = min(taken, *sample)
		}
		for i := range taken {
			things = append(things, found[i*len(found)/taken])
		}
	}
	return things
}

func (g game) run(name string, args ...value.Member) (*ops.Outcome, error) {
	op, _ := ops.Lookup(name)
	return ops.Run(g.Context(), ops.Options{Dir: g.root, Snapshot: g.base}, op, args)
}

// findings counts what check finds, by file, rule and severity, as a message may have the name in it.
func (g game) findings() map[string]int {
	outcome, err := g.run("check")
	if err != nil {
		g.Fatalf("%s: %v", g.root, err)
	}
	counts := map[string]int{}
	for _, f := range outcome.Result.(*check.Findings).Findings {
		counts[fmt.Sprint(f.File, f.Rule, f.Severity)]++
	}
	return counts
}

func (g game) renamed(file, target, id string) (game, *ops.Outcome, error) {
	outcome, err := g.run("rename", value.Field("file", value.Text(file)), value.Field("target", value.Text(target)), value.Field("id", value.Text(id)))
	if err == nil {
		for _, change := range outcome.Staged {
			g.base = g.base.WithText(change.File.Path, change.New)
		}
	}
	return g, outcome, err
}

// roundTrip renames a thing and back, and says how that went.
func (g game) roundTrip(one thing, before map[string]int) string {
	const suffix = "_renamed"
	label := one.file + " " + one.target
	after, there, err := g.renamed(one.file, one.target, one.name+suffix)
	if refusal, refused := errors.AsType[*index.Refusal](err); refused && strings.Contains(refusal.Findings[0].Message, "also means") {
		return "refused, as a string is shared: " + string(one.kind)
	} else if err != nil {
		g.Errorf("%s: %v", label, err)
		return "failed"
	}
	if one.joined && len(there.Findings) == 0 || !one.joined && !maps.Equal(after.findings(), before) {
		g.Errorf("%s: check finds something else now; the rename announced %v", label, there.Findings)
		return "failed"
	}
	restored, back, err := after.renamed(one.file, one.target+suffix, one.name)
	if err != nil {
		g.Errorf("%s, on the way back: %v", label, err)
		return "failed"
	}
	for _, change := range slices.Concat(there.Staged, back.Staged) {
		was, _ := g.base.Source(change.File.Path).Bytes()
		if now, _ := restored.base.Source(change.File.Path).Bytes(); !bytes.Equal(was, now) {
			g.Errorf("%s: %s is not as it was", label, change.File.Name)
			return "failed"
		}
	}
	if one.joined {
		return "restored, after a warning that a joined name breaks: " + string(one.kind)
	} else if len(there.Findings) > 0 {
		g.Logf("%s: %d warnings, such as %v", label, len(there.Findings), &there.Findings[0])
		return "restored, after warnings: " + string(one.kind)
	}
	return "restored: " + string(one.kind)
}
