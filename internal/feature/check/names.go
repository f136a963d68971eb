package check

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/imported"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// This file reports the names that mean nothing. Which fields hold names, and where they are looked up, is the index's to say.

var (
	missingName = doubt("missing-name", "A field names something that its file, or the file that it refers to, does not have.",
		"Defold passes over it, so the value has no effect. The message lists the names that there are.")
	missingAnimation = fault("missing-animation", "An animation is not in its atlas or tile source.",
		"An atlas offers its animations, and its top-level images by their base names after rename_patterns. refold tree lists them.")
	missingSampler = doubt("missing-sampler", "A sprite or model gives a texture to a sampler that its material lacks.",
		"The texture is not bound under that name. Use the material's own sampler names.")
	missingResource = fault("missing-gui-resource", "A GUI node names a font, texture, material, layer or particle effect that the scene lacks.",
		"Nodes use the names in the scene's own lists, not paths. Setting the field to a path with refold adds the entry.")
)

// names judges the names in one field of a block: its value, or the key of a list's entry.
func (p *pass) names(n document.Node, relation *schema.Field) {
	if n.IsBlock() {
		n = n.Get(relation.Key)
	}
	// An address may take reading the whole project, which an edit beside it must not cause.
	if !n.Exists() || !n.Counts() || n.Parent().Is("Property") && !p.touches(n.Parent()) {
		return
	}
	p.judgeUses(p.index.Names(index.Site{File: p.file, Node: n}))
}

// judgeUses reports the uses of one site that mean nothing. Text that is read in several scopes needs a meaning in only one.
func (p *pass) judgeUses(uses []index.Use) {
	var missing, others []index.Use
	for _, u := range uses {
		if u.Certainty == index.Passive {
			continue
		}
		d, answer := p.index.Resolve(u)
		if answer == index.Missing {
			missing = append(missing, u)
			continue
		} else if answer == index.Found {
			p.found(u, d)
		}
		others = append(others, u)
	}
	for _, u := range missing {
		sameText := func(other index.Use) bool { return other.Span.Start == u.Span.Start }
		if u.Certainty == index.Certain && !slices.ContainsFunc(others, sameText) {
			others = append(others, u) // once is enough
			p.missing(u)
		} else if p.judging {
			rule, message := p.explainMissing(u)
			p.doubts = append(p.doubts, unsureUse{describeAs(rule, u.Finding(), message), roleOf(u)})
		}
	}
}

func (p *pass) found(u index.Use, d index.Definition) {
	if p.meant != nil {
		p.meant[roleOf(u)] = true
	}
	if u.Kind == index.Property && u.Override.Exists() {
		p.declaredProperty(u.Override, d.File)
	}
}

func (p *pass) missing(u index.Use) {
	holder := u.Node.Parent()
	if u.Kind == index.Sampler && holder.String("texture") == "" {
		return // the editor keeps an entry for a sampler that was never given a texture
	}
	if holder.Is("Model") && u.Name == document.Stem(holder.String("animations")) {
		return // older releases name a file's animation after the file
	}
	if holder.Is("GuiNode") && u.Scope.File == p.file { // many nodes may name one entry that was removed
		key := string(u.Kind) + " " + u.Name
		if p.reported[key] {
			return
		} else if p.reported == nil {
			p.reported = map[string]bool{}
		}
		p.reported[key] = true
	}
	rule, message := p.explainMissing(u)
	if f := p.add(rule, u.Finding(), message); u.Kind == index.Component {
		f.Related = related(u.Scope.Block, "the object is defined here")
	}
}

func (p *pass) explainMissing(u index.Use) (*Rule, string) {
	offered := func() []string { return p.offered(u.Kind, u.Scope) }
	choices := func() string { return p.hint(func() string { return diag.Suggest(u.Name, offered()) }) }
	nearest := func() string {
		return p.hint(func() string { return diag.DidYouMean(diag.Nearest(u.Name, offered())) })
	}
	lacks := fmt.Sprintf("%s has no %s %q", u.Scope.Resource(), u.Kind, u.Name)
	if u.Kind == index.Component {
		lacks = fmt.Sprintf("the object has no component %q", u.Name)
	}
	switch {
	case u.Kind == index.Animation:
		return missingAnimation, lacks + choices()
	case u.Kind == imported.Skin && u.Name == imported.DefaultSkin:
		return missingSkin, "the editor refuses the default skin by name; leave the skin empty"
	case u.Kind == imported.Skin:
		return missingSkin, lacks + choices()
	case u.Kind == imported.Frame:
		return missingFrame, lacks + choices()
	case u.Kind == index.Sampler:
		return missingSampler, lacks + choices()
	case u.Kind == "style":
		return missingStyle, lacks + choices()
	case u.Kind == index.Property:
		return overrideUndeclared, fmt.Sprintf("%s declares no property %q%s", u.Scope.Resource(), u.Name, nearest())
	case u.Override.Exists():
		return overrideTarget, lacks + nearest()
	case u.Node.Parent().Is("Property"):
		return overrideAddress, fmt.Sprintf("%s points at %s, but %s%s", u.Role, u.Node.Text(), lacks, nearest())
	case u.Node.Parent().Is("GuiNode"), u.Node.Parent().Is("GuiProperty"):
		return missingResource, fmt.Sprintf("the scene has no %s %q%s", u.Kind, u.Name, choices())
	}
	return missingName, lacks + choices()
}

func (p *pass) offered(kind index.Kind, in index.Scope) []string {
	return slices.Sorted(slices.Values(p.index.Offered(kind, in).Names()))
}

// chosenAnimation reports a sprite or emitter that has an atlas, but plays nothing from it.
func (p *pass) chosenAnimation(block document.Node, name string) {
	if block.String(name) != "" {
		return
	}
	if scopes := index.Scopes(p.file, block, block.Message().Field(name)); len(scopes) > 0 {
		if _, answer := p.index.Lookup(index.Animation, scopes[0], ""); answer == index.Missing {
			hint := p.hint(func() string { return diag.Suggest("", p.offered(index.Animation, scopes[0])) })
			p.report(missingAnimation, at(block, name), "no animation of %s is chosen%s", scopes[0].Resource(), hint)
		}
	}
}
