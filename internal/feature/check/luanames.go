package check

import (
	"fmt"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/script"
)

// This file reports the names in Lua that mean nothing. A rule's error is a warning where the line is not sure to fail.

var (
	luaAddress = fault(string(luanames.BadAddress), "An address in Lua leads to no world, object or component.",
		"A message to it is never delivered, and other calls raise an error. An absolute path starts at the collection that game.project or a proxy loads.")
	_ = fault(string(luanames.BadType), "An address in Lua leads to the wrong type of component for the call.",
		"The call raises an error or does nothing. Name a component of the type that the call is for.")
	luaAnimation = fault(string(luanames.BadAnimation), "Lua plays an animation that the sprite, model or GUI node does not have.",
		"A sprite or node plays only from its own atlas or tile source. refold tree lists what that has.")
	luaNode = fault(string(luanames.BadNode), "A GUI script asks for a node that its scene does not have.",
		"gui.get_node raises an error. A template's node is TEMPLATE/NODE, and the template itself is no node in the running game.")
	luaGuiResource = fault(string(luanames.BadGuiResource), "A GUI script names a texture, font, layer, material, effect or layout that its scene does not have.",
		"Scripts use the names in the scene's own lists, not paths. Add the entry to the scene.")
	luaAction = doubt(string(luanames.BadAction), "Lua waits for an input action that the game's binding does not have.",
		"on_input gets only the actions of the file that input.game_binding names, so the comparison is never true.")
	luaGroup = doubt(string(luanames.BadGroup), "Lua names a collision group or a sound group that nothing is in.",
		"No collision reports the group, no ray hits it, and no sound follows its gain.")
	luaProperty = fault(string(luanames.BadProperty), "Lua reads, sets or animates a property or material constant that is not there.",
		"A script has only what it declares with go.property. An address without a component has only position, rotation, euler and scale.")
	_ = doubt(string(luanames.BadKey), "A factory is given a property, or asked for an object, that its prototype does not have.",
		"The value is passed over. A script takes only what it declares with go.property, and a collection's objects have paths such as /door.")
	luaName = fault(string(luanames.BadName), "Lua names a tilemap layer, emitter, collision shape, joint, sampler, material tag or render resource that is not there.",
		"The call fails or does nothing. The message lists the names that there are.")
	_ = doubt(string(luanames.BadResource), "Lua loads a file that is missing, or that the build leaves out.",
		"sys.load_resource finds only what project.custom_resources covers. A built path such as /hero.goc needs its source, /hero.go.")
	_ = fault(string(luanames.BadField), "One of the engine's messages lacks a field that it needs, or has one that it does not take.",
		"The engine checks a message by its name, whoever receives it. Give a message of your own another name.")
	_ = doubt(string(luanames.Unhandled), "A message goes to a receiver that never handles it.",
		"Its on_message compares message_id with other names only. Mend the name or the address, or remove the call.")
	_ = doubt(string(luanames.Unsent), "on_message waits for a message that nothing sends, and that is nearly the name of one that is sent.",
		"One of the two names is most likely misspelled.")
	_ = fault(string(luanames.BadScriptType), "Lua calls go, gui or render functions from the wrong type of script.",
		"go.* works only in a .script, gui.* in a .gui_script and render.* in a .render_script. Send a message to a script of that type.")
	_ = doubt(string(luanames.NoFocus), "A script has on_input, but its object never acquires the input focus.",
		`Call msg.post(".", "acquire_input_focus") in init.`)
)

func (p *pass) luaNames() {
	var reported []text.Span
	for _, fault := range luanames.Faults(p.index, p.file) {
		reported = append(reported, fault.Span)
		var call *diag.Related
		if fault.Caller != nil {
			call = fault.Caller.FindingOver(fault.Call).AsRelated("used here")
			if slices.Contains(script.Of(fault.Caller).Ignored()[call.Line], string(fault.Problem)) {
				continue
			}
		}
		if fault.Suggest != nil {
			fault.Message += p.hint(fault.Suggest)
		}
		f := p.add(RuleByID(string(fault.Problem)), p.file.FindingOver(fault.Span), fault.Message)
		if f.Related = call; !fault.Sure {
			f.Severity = diag.Warning
		}
	}
	if p.judging {
		p.luaDoubts(reported)
	}
}

// luaDoubts notes what each name means for each owner, so that an edit that takes one meaning away is announced.
func (p *pass) luaDoubts(reported []text.Span) {
	for _, u := range p.index.Names(index.Site{File: p.file}) {
		_, answer := p.index.Resolve(u)
		if answer == index.Unknown || answer == index.Found && p.meant == nil {
			continue
		}
		scope := luanames.Describe(u.Scope)
		meaning := role{u.Kind, scope, u.Name}
		if answer == index.Found {
			p.meant[meaning] = true
		} else if !slices.ContainsFunc(reported, func(span text.Span) bool { return span.Start <= u.Span.Start && u.Span.End <= span.End }) {
			finding := describeAs(luaRuleFor(u), p.file.FindingOver(u.Span), fmt.Sprintf("%s has no %s %q", scope, u.Kind, u.Name))
			p.doubts = append(p.doubts, unsureUse{finding, meaning})
		}
	}
}

func luaRuleFor(u index.Use) *Rule {
	switch u.Kind {
	case index.Object, index.Component, index.Socket:
		return luaAddress
	case index.Animation:
		return luaAnimation
	case index.Node:
		return luaNode
	case index.Action:
		return luaAction
	case index.Group, index.SoundGroup:
		return luaGroup
	case index.Property, "constant", "attribute":
		return luaProperty
	}
	if u.Scope.Block.Is("Gui") {
		return luaGuiResource
	}
	return luaName
}
