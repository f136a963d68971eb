package gui_test

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/testutil/corpus"
)

// stubsUnder spells what the stubs of a template node say besides their overrides, in file order.
func stubsUnder(root document.Node, id string) (stubs []string) {
	for block := range root.Each("nodes") {
		if gui.IsStub(block) && strings.HasPrefix(block.Key(), id+"/") {
			var fields []string
			for f := range block.Children() {
				if f.Name() != "overridden_fields" && !gui.Overrides(block, f.Name()) {
					fields = append(fields, f.Name()+": "+f.Text())
				}
			}
			stubs = append(stubs, strings.Join(fields, ", "))
		}
	}
	return stubs
}

// addAgain removes a template node and adds it anew, in memory, and returns the scene.
func addAgain(t *testing.T, dir, name string, n gui.Node) document.Node {
	f := open(dir, name)
	s, err := (&model.Request{File: f, Index: all.Index(t.Context(), f.Workspace()), Families: func(*schema.Type) model.Family { return gui.Family{} }}).Open()
	if err != nil {
		t.Fatal(err)
	}
	old, err := model.One(s, n.ID)
	if err == nil {
		err = s.Family().Remove(old, false)
	}
	if left := stubsUnder(s.Root, n.ID); err != nil || len(left) > 0 {
		t.Fatal(err, left)
	}
	_, err = s.Family().Add(s, model.Addition{Kind: "template", Address: n.ID, Placement: model.Placement{Parent: n.Parent},
		Fields: field.Literals("template=" + n.Base.String("template"))})
	if err == nil {
		_, err = f.Workspace().Changes()
	}
	root, unreadable := f.Root()
	if err = errors.Join(err, unreadable); err != nil {
		t.Fatal(err)
	}
	return root
}

func TestDruidTemplatesAddedAgainGetTheEditorsStubs(t *testing.T) {
	dir := corpus.Path(t, "corpus", "projects", "druid")
	var scenes, nodes, stubs int
	var stale, unreadable []string
	for _, file := range corpus.Files(t, dir, "gui") {
		before := nodes
		for id, n := range expand(t, dir, file.Relative, "") {
			if n.Kind() != "template" || n.Inherited() {
				continue
			}
			if n.Fault != nil {
				unreadable = append(unreadable, file.Relative+" "+id)
				continue
			}
			root := addAgain(t, dir, file.Relative, n)
			got, want := stubsUnder(root, id), stubsUnder(n.Base.Parent(), id)
			if nodes, stubs = nodes+1, stubs+len(want); !slices.Equal(got, want) {
				stale = append(stale, file.Relative+" "+id)
				t.Logf("%s %s:\ngot  %q\nwant %q", file.Relative, id, got, want)
			}
		}
		if nodes > before {
			scenes++
		}
	}
	t.Logf("%d template nodes with %d stubs in %d scenes; template missing: %v", nodes, stubs, scenes, unreadable)
	if len(stale) > 0 || nodes == 0 {
		t.Errorf("other stubs than the editor's: %v", stale)
	}
}

func TestRealScenesAreUpToDate(t *testing.T) {
	for _, file := range corpus.Files(t, corpus.Path(t, "corpus", "projects"), "gui") {
		if err := upToDate(open(filepath.Dir(file.Path), filepath.Base(file.Path))); err != nil {
			t.Errorf("%s: %v", file.Relative, err)
		}
	}
}
