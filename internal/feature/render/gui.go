package render

import (
	"cmp"
	"fmt"
	"image"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/feature/render/typeset"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// A node is a GUI node with what it has from its ancestors.
type node struct {
	gui.Node
	*Target
	parent   *node
	at       placement
	alpha    float64
	layer    int // 0 for none, which is behind all others
	disabled bool
	clip     *raster.Clip // on the node itself
	inner    *raster.Clip // on its children
	clippers int          // how many clips inner has
}

func (n *node) text(name string) string       { return n.Source(name).String(name) }
func (n *node) number(name string) float64    { return n.Source(name).Float(name) }
func (n *node) flag(name string) bool         { return n.Source(name).Bool(name) }
func (n *node) vector(name string) [4]float64 { return n.Source(name).Vector(name) }

// colour reads a colour with its alpha, which older files keep in the colour's w.
func (n *node) colour(name, alpha string) raster.Colour {
	colour := raster.Colour(n.vector(name))
	if source := n.Source(alpha); source.Has(alpha) || source != n.Base {
		colour[3] = source.Float(alpha)
	}
	return colour
}

// guiComponent draws a GUI scene on the screen, wherever its game object is.
func (d *drawing) guiComponent(component document.Node, address string) *Target {
	t, path := d.target(address, "gui", geom.Vec3{}), component.String("component")
	t.onScreen = true
	_, err := d.load(path, "Gui")
	if err != nil {
		d.marker(t, "missing gui", "not drawn: "+err.Error())
		return t
	}
	t.Bounds = d.gui(d.project.Resolve(path).File, address+"/")
	return t
}

// gui draws a scene that parses, in front of earlier ones, and returns the bounds of the nodes that show.
func (d *drawing) gui(f *project.File, prefix string) raster.Rect {
	root, _ := f.Root()
	expanded, err := d.scenes.get(f, func() ([]gui.Node, error) {
		layouts := root.Keys("layouts")
		if d.layouts = append(d.layouts, layouts...); slices.Contains(layouts, d.Layout) {
			return gui.Expand(f, d.Layout)
		}
		return gui.Expand(f, "")
	})
	if d.err = cmp.Or(d.err, err); d.display == (image.Point{}) {
		d.display = d.displaySize()
	}
	layers := map[string]int{}
	for i, name := range root.Keys("layers") {
		layers[name] = i + 1
	}
	screen := &node{Target: &Target{Bounds: raster.Nowhere()}, at: unmoved(), alpha: 1}
	nodes, byID := make([]*node, 0, len(expanded)), map[string]*node{}
	for _, source := range expanded {
		if !d.proceed() {
			break
		}
		n := d.place(source, cmp.Or(byID[source.Parent], screen), prefix)
		// The build flattens templates, so only the outermost scene's layers count.
		n.layer = cmp.Or(layers[n.text("layer")], n.parent.layer)
		d.node(n, depth{guiPass, float64(d.guiLayers + n.layer)}, root)
		if nodes = append(nodes, n); n.ID != "" {
			byID[n.ID] = n
		}
	}
	d.guiLayers += len(layers) + 1
	return templateBounds(nodes)
}

// place works out what a node has from its parent.
func (d *drawing) place(source gui.Node, parent *node, prefix string) *node {
	n := &node{Node: source, parent: parent, clip: parent.inner, inner: parent.inner, clippers: parent.clippers}
	position, angles, scale := n.vector("position"), n.vector("rotation"), n.vector("scale")
	n.at = parent.at.child(geom.Transform{Position: geom.Vec3(position[:3]), Rotation: geom.FromEuler(geom.Vec3(angles[:3])), Scale: geom.Vec3(scale[:3])})
	if n.alpha = n.colour("color", "alpha")[3]; n.flag("inherit_alpha") {
		n.alpha *= parent.alpha
	}
	n.disabled = parent.disabled || !n.flag("enabled")
	n.Target = d.target(prefix+n.ID, source.Kind(), n.at.origin)
	n.onScreen = true
	n.Hidden = n.Hidden || n.disabled || !n.flag("visible") && n.Target.Kind != "template"
	return n
}

// templateBounds gives each template node the bounds of what shows below it, and returns those of the scene.
func templateBounds(nodes []*node) raster.Rect {
	all, below := raster.Nowhere(), map[*node]raster.Rect{}
	for _, n := range slices.Backward(nodes) {
		bounds, hasChildren := below[n]
		if !hasChildren {
			bounds = raster.Nowhere()
		}
		if n.Target.Kind == "template" {
			n.Bounds = bounds
		} else if !n.Hidden {
			bounds = bounds.Union(n.Bounds)
		}
		if siblings, known := below[n.parent]; known {
			bounds = bounds.Union(siblings)
		}
		below[n.parent], all = bounds, all.Union(bounds)
	}
	return all
}

func (d *drawing) node(n *node, at depth, scene document.Node) {
	switch kind := n.Target.Kind; {
	case n.Orphan(): // its template has the marker
	case n.Fault != nil:
		d.marker(n.Target, "missing template", "not drawn: "+n.Fault.Error())
	case kind == "box" || kind == "pie":
		d.panel(n, at, d.nodeStyle(n, scene.String("material")))
	case kind == "text":
		d.textNode(n, at)
	case kind != "template":
		d.undrawn(n.Target)
	}
	d.name(n.Target)
}

func (d *drawing) nodeStyle(n *node, usualMaterial string) *raster.Style {
	style := d.style(n.Target, cmp.Or(n.Resource("material").String("material"), usualMaterial), n.text("blend_mode"))
	style.Colour, style.Clip = n.vector("color"), n.clip
	style.Colour[3] = n.alpha
	return style
}

func (d *drawing) textNode(n *node, at depth) {
	text := typeset.Text{
		Text: n.text("text"), Pivot: pivotOf(n.text("pivot")), Wrap: n.flag("line_break"), Width: n.vector("size")[0],
		Leading: n.number("text_leading"), Tracking: n.number("text_tracking"),
	}
	path := n.Resource("font").String("font")
	if name := n.text("font"); path == "" && text.Text != "" {
		if path = "/builtins/fonts/default.font"; name != "" {
			d.notes.add(n.Address, fmt.Sprintf("its scene has no font %q", name))
		}
	}
	style := d.nodeStyle(n, d.fontOf(path, n.number("font_size")).style.String("material"))
	l := lettering{text, path, n.text("style"), n.number("font_size"), style.Colour, n.colour("outline", "outline_alpha"), n.colour("shadow", "shadow_alpha")}
	l.outline[3], l.shadow[3] = l.outline[3]*n.alpha, l.shadow[3]*n.alpha
	d.text(n.Target, at, n.at.flat(), l, *style)
}

// panel draws a box or a pie, and makes the clip of one that clips its children.
func (d *drawing) panel(n *node, at depth, style *raster.Style) {
	size, pivot, borders := sizeOf(n.Source("size")), pivotOf(n.text("pivot")), n.vector("slice9")
	m := raster.Mark{Style: style}
	f, fault := d.nodeImage(n)
	if fault == nil && f.texture != nil {
		m.Texture, m.Source = f.texture, f.source()
		if n.text("size_mode") == "SIZE_MODE_AUTO" {
			size = f.texture.Size()
		}
		if n.Target.Kind == "box" {
			pivot = pivot.Plus(f.pivot(borders == [4]float64{})).Minus(raster.Pt(0.5, 0.5))
		}
	}
	if m.Place = n.at.flat().Times(boxAbout(pivot, size)); n.Target.Kind == "pie" {
		m.Shape, borders = pie(n, size.X), [4]float64{}
	}
	if size != (raster.Point{}) {
		d.extend(n.Target, m.Place.Bounds(unitSquare()))
	}
	if n.text("clipping_mode") == "CLIPPING_MODE_STENCIL" {
		d.clipChildren(n, m)
		if !n.flag("clipping_visible") {
			return
		}
	}
	if fault != nil {
		d.missingImage(n.Target, m.Place, fault)
	} else if n.alpha > 0 && size.X*size.Y != 0 {
		d.sliced(n.Target, at, m, size, borders)
	}
}

// clipChildren confines a node's children to its geometry; its image plays no part.
func (d *drawing) clipChildren(n *node, m raster.Mark) {
	if n.clippers++; n.clippers > maxClipDepth {
		d.notes.add(n.Address, fmt.Sprintf("it does not clip, since clipping nodes nest at most %d deep", maxClipDepth))
	} else if rectInReach(m.Place.Bounds(unitSquare())) {
		n.inner = &raster.Clip{Parent: n.clip, Shape: cmp.Or(m.Shape, d.square), Place: m.Place, Inverted: n.flag("clipping_inverted")}
	}
}

// nodeImage returns the frame that a node shows, which is zero if it names none.
func (d *drawing) nodeImage(n *node) (frame, error) {
	name := n.text("texture")
	if name == "" {
		return frame{}, nil
	}
	entry := n.Resource("texture")
	if !entry.Exists() {
		return frame{}, fmt.Errorf("its scene has no texture for %q", name)
	}
	return d.firstFrame(entry.String("texture"), strings.TrimPrefix(name[min(len(entry.Key()), len(name)):], "/"))
}
