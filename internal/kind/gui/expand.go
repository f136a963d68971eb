package gui

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// CycleError is a template that, through the files of Chain, holds itself.
type CycleError struct{ Chain []string }

func (e *CycleError) Error() string {
	return "a scene cannot be its own template, a cycle: " + strings.Join(e.Chain, " -> ")
}

// Expand returns a scene's nodes in a layout ("" for the default one), with its templates
// expanded: depth first, which is the drawing order within a layer. It changes nothing.
// A template that cannot be expanded has a Fault, and its stubs stand in for its nodes.
func Expand(f *project.File, layout string) ([]Node, error) {
	v, err := viewOf(f, layout)
	if err != nil {
		return nil, err
	}
	return v.expand(everyTemplate)
}

func everyTemplate(document.Node) bool { return true }

func viewOf(f *project.File, layout string) (view, error) {
	root, err := f.Root()
	v := view{project: f.Project(), root: root}
	if err != nil || layout == "" {
		return v, err
	}
	if v.layout = root.Find("layouts", layout); v.layout.Exists() {
		return v, nil
	}
	if names := root.Keys("layouts"); len(names) > 0 {
		return v, f.Errorf("no layout %q%s", layout, diag.Suggest(layout, names))
	}
	return v, f.Errorf("no layout %q; to add it: refold add %s layout %[1]s", layout, f.Name)
}

// expand opens those of the scene's own template nodes that are chosen; the others keep their stubs.
func (v view) expand(chosen func(template document.Node) bool) ([]Node, error) {
	e := expander{sizes: map[document.Node]int{}}
	nodes := e.scene(v, chosen)
	return nodes, e.err
}

type expander struct {
	open  []document.Node // the scenes being expanded, outermost first
	count int
	sizes map[document.Node]int
	err   error
}

func (e *expander) scene(v view, chosen func(document.Node) bool) []Node {
	e.open = append(e.open, v.root)
	defer func() { e.open = e.open[:len(e.open)-1] }()
	blocks := slices.DeleteFunc(v.root.List("nodes"), func(block document.Node) bool { return !block.IsBlock() })
	if len(e.open) > 1 {
		e.count += len(blocks) + 1
	}
	nodes := make([]Node, 0, len(blocks))
	opened := map[document.Node]bool{}
	for _, block := range blocks {
		if IsStub(block) {
			continue
		}
		nodes = append(nodes, v.own(block))
		if isTemplate(block) && chosen(block) && e.err == nil {
			inner, err := e.template(v, block)
			nodes[len(nodes)-1].Fault, opened[block] = err, err == nil
			nodes = append(nodes, inner...)
		}
	}
	for _, block := range blocks {
		if IsStub(block) {
			if template, _ := templateOf(v.root, block.Key()); template.Exists() && !opened[template] {
				nodes = append(nodes, v.own(block))
			}
		}
	}
	return depthFirst(nodes, func(n Node) (string, string) { return n.ID, n.Parent })
}

func (e *expander) template(v view, template document.Node) ([]Node, error) {
	if template.String("template") == "" {
		return nil, nil
	}
	inner, err := v.open(template)
	if err != nil {
		return nil, err
	}
	if i := slices.Index(e.open, inner.root); i >= 0 {
		cycle := &CycleError{}
		for _, scene := range append(slices.Clone(e.open[i:]), inner.root) {
			cycle.Chain = append(cycle.Chain, scene.Document().Name)
		}
		return nil, cycle
	}
	if e.count+e.size(inner, len(e.open)) > model.MaxExpanded || len(e.open) > model.MaxNesting {
		e.err = e.open[0].Errorf("its templates expand to more than %d nodes or nest more than %d deep, the most that refold follows", model.MaxExpanded, model.MaxNesting)
		return nil, e.err
	}
	nodes := e.scene(inner, everyTemplate)
	for i := range nodes {
		nodes[i] = v.adopt(template, inner, nodes[i])
	}
	return nodes, nil
}

// size counts what a scene expands to without expanding it, so that too much is refused at once. A cycle adds nothing.
func (e *expander) size(v view, depth int) int {
	if size, known := e.sizes[v.root]; known {
		return size
	}
	if depth > model.MaxNesting {
		return model.MaxExpanded + 1
	}
	e.sizes[v.root] = 0
	size := v.root.Count("nodes") + 1
	for _, template := range templates(v.root) {
		if inner, err := v.open(template); err == nil {
			size = min(size+e.size(inner, depth+1), model.MaxExpanded+1)
		}
	}
	e.sizes[v.root] = size
	return size
}

// depthFirst puts each item before its children, and keeps siblings as they are.
// One with an unknown parent is a root, and what a cycle of parents cuts off goes last.
func depthFirst[T any](items []T, link func(T) (id, parent string)) []T {
	first, parents := make(map[string]int, len(items)), make([]string, len(items))
	for i, item := range slices.Backward(items) {
		var id string
		id, parents[i] = link(item)
		first[id] = i
	}
	children := make([][]int, len(items))
	var roots, others []int
	for i, id := range parents {
		if parent, known := first[id]; known && id != "" {
			children[parent], others = append(children[parent], i), append(others, i)
		} else {
			roots = append(roots, i)
		}
	}
	ordered, seen := make([]T, 0, len(items)), make([]bool, len(items))
	var visit func([]int)
	visit = func(siblings []int) {
		for _, i := range siblings {
			if !seen[i] {
				ordered, seen[i] = append(ordered, items[i]), true
				visit(children[i])
			}
		}
	}
	visit(roots)
	visit(others)
	return ordered
}

// templates returns a scene's own template nodes.
func templates(root document.Node) []document.Node {
	return slices.DeleteFunc(root.List("nodes"), func(block document.Node) bool { return !isTemplate(block) })
}

// reach returns the scene and each scene that it holds as a template, at any depth.
func (v view) reach() []document.Node {
	scenes, seen := []document.Node{v.root}, map[document.Node]bool{v.root: true}
	for i := 0; i < len(scenes); i++ {
		for _, template := range templates(scenes[i]) {
			if inner, err := v.open(template); err == nil && !seen[inner.root] {
				scenes, seen[inner.root] = append(scenes, inner.root), true
			}
		}
	}
	return scenes
}
