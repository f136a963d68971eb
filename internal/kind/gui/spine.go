package gui

import (
	"slices"
	"strconv"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// A Spine node has its values in fields of the node or, from version 4.7 of the extension, in custom_properties.

const spineName, spineHash = "Spine", "405028931"

var spineFields = []string{"spine_scene", "spine_default_animation", "spine_skin", "spine_create_bones"}

func isSpine(block document.Node) bool {
	return kindOf(block) == "spine" || kindOf(block) == "custom" && (block.String("custom_type_name") == spineName || block.String("custom_type") == spineHash)
}

// spineProperty returns an entry, in no file, with the value of one of a block's older fields.
func spineProperty(block document.Node, name string) document.Node {
	entry := scratch().AppendKeyed(properties, name)
	if entry.Set("type", "TYPE_STRING"); nodeMessage.Field(name).Kind == schema.Bool {
		entry.Set("type", "TYPE_BOOLEAN")
	}
	entry.Set(valueField(entry), block.String(name))
	return entry
}

// SavesProperties reports whether the project's Spine extension is known to save custom_properties.
// Every version reads the older fields, so those are the safe choice.
func SavesProperties(p *project.Project) bool {
	plugin := p.Resolve("/defold-spine/editor/src/spineguiext.clj").File
	return plugin != nil && plugin.Mentions(":custom-type-name")
}

// startSpine makes a new block a Spine node, in the form of the scene's others or else of the extension.
func startSpine(p *project.Project, block document.Node) {
	nodes := block.Parent().List("nodes")
	i := slices.IndexFunc(nodes, func(other document.Node) bool { return other != block && isSpine(other) })
	if block.Set("type", "TYPE_CUSTOM"); i >= 0 && nodes[i].Has("custom_type_name") || i < 0 && SavesProperties(p) {
		block.Set("custom_type_name", spineName)
	} else {
		block.Set("custom_type", spineHash)
	}
}

func isOverriding(block document.Node) bool { return IsStub(block) || block.Parent().Is("GuiLayout") }

// SpineToProperties gives a Spine node the newer form, as the editor does. It passes over any other node.
func SpineToProperties(block document.Node) {
	if !isSpine(block) {
		return
	}
	for _, name := range spineFields {
		counts := Overrides(block, name) || !isOverriding(block) && block.String(name) != nodeMessage.Field(name).Default
		if counts && !block.Find(properties, name).Exists() {
			putProperty(block, spineProperty(block, name))
		}
		unlist(block, name)
		block.Unset(name)
	}
	block.Unset("spine_node_child")
	block.Unset("custom_type")
	block.Set("type", "TYPE_CUSTOM")
	block.Set("custom_type_name", spineName)
}

// SpineToFields gives a Spine node the older form, so that the two can be compared.
func SpineToFields(block document.Node) {
	if !isSpine(block) || !block.Has("custom_type_name") && !block.Has(properties) {
		return
	}
	for _, name := range spineFields {
		if entry := block.Find(properties, name); entry.Exists() && valueField(entry) == valueField(spineProperty(block, name)) {
			block.Set(name, textOf(block, name))
			if entry.Remove(); isOverriding(block) && !Overrides(block, name) {
				block.AppendValue("overridden_fields", strconv.Itoa(nodeMessage.Field(name).Number))
			}
		}
	}
	block.Unset("custom_type_name")
	block.Set("custom_type", spineHash)
}
