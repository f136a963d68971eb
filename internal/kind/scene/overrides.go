package scene

import (
	"strings"

	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Override is a block of script property values, in its field "properties".
type Override struct {
	Node    document.Node
	Address string // of the component, from the collection or game object that holds the block
}

// Overrides returns the blocks of property values that an instance or component itself holds.
func Overrides(n document.Node) []Override {
	var blocks []Override
	if n.Is("Component") && n.Has("properties") {
		return []Override{{n, n.Key()}}
	}
	for block := range n.Each("component_properties") {
		blocks = append(blocks, Override{block, n.Key() + "#" + block.Key()})
	}
	for instance := range n.Each("instance_properties") {
		for block := range instance.Each("properties") {
			blocks = append(blocks, Override{block, n.Key() + "/" + strings.TrimPrefix(instance.Key(), "/") + "#" + block.Key()})
		}
	}
	return blocks
}

// Body returns what an instance or component holds, embedded or in its file; it is absent if that cannot be read.
func Body(p *project.Project, n document.Node) document.Node {
	if isEmbedded(n) {
		return n.Data()
	}
	_, root := p.Peek(Reference(n).Text())
	return root
}

// ScriptOf returns what a component's script declares, or nil if it is no script or cannot be read.
func ScriptOf(p *project.Project, component document.Node) *script.Parsed {
	if !IsScript(component) {
		return nil
	}
	if f, err := p.Open(component.String("component")); err == nil {
		return script.Of(f)
	}
	return nil
}

// placeProperty returns the entry for a property, adding it in the script's order of declaration.
func placeProperty(block document.Node, name string, source *script.Parsed) document.Node {
	if entry := block.Find("properties", name); entry.Exists() {
		return entry
	}
	_, position := source.Declaration(name)
	for other := range block.Each("properties") {
		if _, later := source.Declaration(other.Key()); position >= 0 && later > position {
			entry := other.InsertBefore()
			entry.Set("id", name)
			return entry
		}
	}
	return block.AppendKeyed("properties", name)
}
