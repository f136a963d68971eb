package gui

import (
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
)

// Homes implements model.Keeper. The kind node stands for a node of any type.
func (Family) Homes() []model.Home {
	homes := []model.Home{{Kind: "node", Path: []string{"nodes"}}, {Kind: "spine", Path: []string{"nodes"}, Is: isSpine}}
	for _, kind := range nodeKinds {
		homes = append(homes, model.Home{Kind: kind, Path: []string{"nodes"},
			Is: func(block document.Node) bool { return kindOf(block) == kind }, Lacks: func(name string) bool { return !HasField(kind, name) }})
	}
	for _, l := range lists {
		homes = append(homes, model.Home{Kind: l.kind, Path: []string{l.name}})
	}
	return homes
}

// PathBehind returns a node's font, texture or other resource by its file, as set also takes it; "" if it has none.
func PathBehind(block document.Node, use string) string {
	entry := findResource(block.Parent(), use, block.String(use))
	l, listed := listNamed(entry.Name())
	if !listed || l.path == "" {
		return ""
	}
	_, animation := cutName(use, block.String(use))
	return entry.String(l.path) + animation
}
