package gui

import (
	"cmp"
	"slices"

	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// upkeep is the work that takes a pass over a whole scene or project: stubs and the order
// of nodes. Edits only note it, so that thousands of them in one change stay linear.
type upkeep struct {
	files []*project.File
	debts map[*project.File]*debt
}

// A debt is what one scene is owed.
type debt struct {
	reshaped  bool            // scenes that use it need new stubs
	allStubs  bool            // every template node needs new stubs
	templates map[string]bool // these template nodes do
	misplaced map[string]bool // nodes that stand right among their siblings, but maybe not in the list
	layouts   bool            // a layout has a new node
}

func upkeepOf(f *project.File) *upkeep { return project.Later[upkeep](f.Workspace()) }

func owe(f *project.File) *debt {
	u := upkeepOf(f)
	if u.debts == nil {
		u.debts = map[*project.File]*debt{}
	}
	if u.debts[f] == nil {
		u.files, u.debts[f] = append(u.files, f), &debt{templates: map[string]bool{}, misplaced: map[string]bool{}}
	}
	return u.debts[f]
}

// reshape notes that a scene's nodes have changed, and which may now be out of order.
func reshape(f *project.File, misplaced ...string) {
	d := owe(f)
	d.reshaped = true
	for _, id := range misplaced {
		d.misplaced[id] = true
	}
}

// catchUp does the upkeep now, for an edit or a reading that depends on it.
func catchUp(f *project.File) error { return upkeepOf(f).Finish() }

// Finish implements project.Finisher.
func (u *upkeep) Finish() error {
	reshaped := slices.DeleteFunc(slices.Clone(u.files), func(f *project.File) bool { return !u.debts[f].reshaped })
	scenes, err := withUsers(reshaped...)
	changed := map[string]bool{}
	for _, f := range scenes {
		changed[f.Resource()] = f.Resource() != ""
		owe(f)
	}
	for _, f := range u.files {
		if err == nil && f.Exists() {
			err = u.debts[f].settle(f, changed)
		}
	}
	*u = upkeep{}
	return err
}

// settle pays a scene's debt. Changed has the paths of the templates whose nodes have changed.
func (d *debt) settle(f *project.File, changed map[string]bool) error {
	v, err := viewOf(f, "")
	if err != nil {
		return err
	}
	chosen := func(template document.Node) bool {
		return d.allStubs || d.templates[template.Key()] || changed[template.String("template")]
	}
	nodes, err := mendStubs(f, v, chosen, d.allStubs)
	if err != nil {
		return err
	}
	loose := map[string]bool{}
	for _, n := range nodes {
		if d.misplaced[n.ID] || loose[n.Parent] || n.Inherited() && !n.Orphan() {
			loose[n.ID] = true
		}
	}
	if len(loose) > 0 {
		document.Reorder(arrange(v.root.List("nodes"), nodes, loose))
	}
	if len(loose) > 0 || d.layouts {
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
