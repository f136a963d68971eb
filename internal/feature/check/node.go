package check

import (
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema/document"
)

var (
	noEffect = fault("no-effect", "A particle node has no effect.",
		"Set particlefx to one of the scene's effects, or to the path of a .particlefx file.")
	pieVertices = fault("pie-vertices", "A pie node has fewer than 4 or more than 1000 perimeter vertices.",
		"The editor refuses to build the scene. Set perimeterVertices within that range.")
)

// node judges what a kind of GUI node needs, in the fields that this file's block gives it.
func (p *pass) node(n gui.Node, kind string, block document.Node) {
	gives := func(name string) bool { return n.Source(name) == block }
	switch kind {
	case "template":
		if gives("template") && block.String("template") == "" && wellFormed(block) {
			p.report(emptyPath, at(block, "template"), "the template node has no scene; it needs a path")
		}
	case "particlefx":
		if gives("particlefx") && block.String("particlefx") == "" && wellFormed(block) {
			p.report(noEffect, at(block, "particlefx"), "the particle node has no effect")
		}
	case "text":
		if gives("font") && block.String("font") == "" && wellFormed(block) {
			p.report(noFont, at(block, "font"), "the text node has no font")
		}
		if gives("text") {
			p.textGlyphs(at(block, "text"), block.String("text"), n.Resource("font").String("font"))
		}
	case "pie":
		if given := block.Get("perimeterVertices"); gives("perimeterVertices") && given.Exists() && given.Problem() == "" && (given.Number() < 4 || given.Number() > 1000) {
			p.report(pieVertices, given, "perimeterVertices is %s, outside 4 to 1000", given.Text())
		}
		fallthrough
	case "box":
		p.nodePages(n, block)
	}
}
