package gui

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// upkeep is the work that takes a pass over a whole scene or project: stubs and the order
// of nodes. Edits only note it, so that thousands of them in one change stay linear.
type upkeep struct {
	index   *index.Index // set once a scene is reshaped
	files   []*project.File
	pending map[*project.File]*pending
}

// pending is the upkeep that one scene still needs.
type pending struct {
	reshaped  bool            // scenes that use it need new stubs
	allStubs  bool            // every template node needs new stubs
	templates map[string]bool // these template nodes do
	misplaced map[string]bool // nodes that stand right among their siblings, but maybe not in the list
	layouts   bool            // a layout has a new node
}

func upkeepOf(f *project.File) *upkeep { return project.Later[upkeep](f.Workspace()) }

func pendingOf(f *project.File) *pending {
	u := upkeepOf(f)
	if u.pending == nil {
		u.pending = map[*project.File]*pending{}
	}
	if u.pending[f] == nil {
		u.files, u.pending[f] = append(u.files, f), &pending{templates: map[string]bool{}, misplaced: map[string]bool{}}
	}
	return u.pending[f]
}

// reshape notes that a scene's nodes have changed, and which may now be out of order.
func reshape(s model.Scope, misplaced ...string) {
	work := pendingOf(s.Owner)
	work.reshaped, upkeepOf(s.Owner).index = true, s.Index
	for _, id := range misplaced {
		work.misplaced[id] = true
	}
}

// rename lets what is noted of a node follow its new id.
func (work *pending) rename(old, id string) {
	for _, noted := range []map[string]bool{work.misplaced, work.templates} {
		if noted[old] {
			noted[id] = true
		}
	}
}

// catchUp does the upkeep now, for an edit or a reading that depends on it.
func catchUp(f *project.File) error { return upkeepOf(f).Finish() }

// Finish implements project.Finisher.
func (u *upkeep) Finish() error {
	scenes := slices.DeleteFunc(slices.Clone(u.files), func(f *project.File) bool { return !u.pending[f].reshaped })
	var err error
	if len(scenes) > 0 {
		scenes, err = withUsers(u.index, scenes)
	}
	changed := map[string]bool{}
	for _, f := range scenes {
		changed[f.Resource()] = f.Resource() != ""
		pendingOf(f)
	}
	for _, f := range u.files {
		if err == nil && f.Exists() {
			err = u.pending[f].settle(f, changed)
		}
	}
	*u = upkeep{}
	return err
}

// withUsers returns the scenes, and those that hold any of them as a template, at any depth.
func withUsers(x *index.Index, scenes []*project.File) ([]*project.File, error) {
	return x.Dependents(scenes, func(u index.Use) bool {
		if u.File.InLibrary() {
			return false
		} else if _, err := u.File.Root(); err != nil && schema.Extension(u.File.Path) == "gui" {
			x.Workspace.Notef("%s may need the same change, but cannot be read: %v", u.File.Name, err)
		}
		return u.Role == "template" && isTemplate(u.Node.Parent())
	})
}

// settle does a scene's upkeep. Changed has the paths of the templates whose nodes have changed.
func (work *pending) settle(f *project.File, changed map[string]bool) error {
	v, err := viewOf(f, "")
	if err != nil {
		return err
	}
	chosen := func(template document.Node) bool {
		return work.allStubs || work.templates[template.Key()] || changed[template.String("template")]
	}
	nodes, err := mendStubs(f, v, chosen, work.allStubs)
	if err != nil {
		return err
	}
	loose := map[string]bool{}
	for _, n := range nodes {
		if work.misplaced[n.ID] || loose[n.Parent] || n.Inherited() && !n.Orphan() {
			loose[n.ID] = true
		}
	}
	if len(loose) > 0 {
		document.Reorder(arrange(v.root.List("nodes"), nodes, loose))
	}
	if len(work.misplaced) > 0 || work.layouts || work.allStubs && len(loose) > 0 {
		sortLayouts(v.root)
	}
	return nil
}

// arrange returns the blocks with each loose node behind the one that is drawn before it.
// The others keep their order, even in a list that was not depth first, if the drawing order allows.
func arrange(blocks []document.Node, nodes []Node, loose map[string]bool) []document.Node {
	var anchor document.Node
	var drawn []document.Node
	followers, isLoose := map[document.Node][]document.Node{}, map[document.Node]bool{}
	for _, n := range nodes {
		if _, listed := isLoose[n.Entry]; listed { // twins in a template share a stub
			continue
		}
		if drawn, isLoose[n.Entry] = append(drawn, n.Entry), loose[n.ID]; loose[n.ID] {
			followers[anchor] = append(followers[anchor], n.Entry)
		} else {
			anchor = n.Entry
		}
	}
	order := followers[document.Node{}]
	for _, block := range blocks {
		if _, listed := isLoose[block]; listed && !isLoose[block] {
			order = append(append(order, block), followers[block]...)
		}
	}
	if slices.Equal(depthFirst(order, link), drawn) {
		return order
	}
	return drawn
}

func link(block document.Node) (id, parent string) { return block.Key(), block.String("parent") }

// sortLayouts gives the nodes of each layout the order that they have in the scene.
func sortLayouts(root document.Node) {
	rank := map[string]int{}
	for i, id := range root.Keys("nodes") {
		rank[id] = i
	}
	for layout := range root.Each("layouts") {
		blocks := layout.List("nodes")
		slices.SortStableFunc(blocks, func(a, b document.Node) int { return cmp.Compare(rank[a.Key()], rank[b.Key()]) })
		document.Reorder(blocks)
	}
}
