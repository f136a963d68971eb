package render

import (
	"math"
	"strconv"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/feature/render/typeset"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
)

// An exhibit is one cell of a contact sheet.
type exhibit struct {
	frame
	name, kind string
	fault      error
	hull       *raster.Shape
}

// atlasSheet shows an atlas's images, and then the frames of its animations.
func (d *drawing) atlasSheet(root document.Node) {
	var exhibits []exhibit
	show := func(entry, animation document.Node, name, kind string) {
		if !d.proceed() {
			return
		}
		e := exhibit{name: name, kind: kind}
		e.frame, e.fault = d.wholeImage(entry.String("image"))
		e.FlipH, e.FlipV = animation.Bool("flip_horizontal"), animation.Bool("flip_vertical")
		exhibits = append(exhibits, e)
	}
	for entry := range root.Each("images") {
		show(entry, document.Node{}, index.NameAfter(root, entry.String("image")), "image")
	}
	for animation := range root.Each("animations") {
		for i, entry := range animation.List("images") {
			show(entry, animation, animation.Key()+"/"+strconv.Itoa(i), "frame")
		}
	}
	d.sheet(exhibits, int(math.Ceil(math.Sqrt(1.5*float64(len(exhibits))))), 128)
}

// tileSheet shows a tile source's tiles as they lie in its image, with the numbers that a tilemap uses.
func (d *drawing) tileSheet(root document.Node) {
	d.isSheet = true
	set, err := d.cutTiles(root)
	if err == nil {
		err = set.fault
	}
	if err != nil {
		d.marker(&Target{Address: "."}, "no image", "not drawn: "+err.Error())
		return
	}
	var exhibits []exhibit
	for tile := 0; tile < set.Count() && d.proceed(); tile++ {
		e := exhibit{name: strconv.Itoa(tile), kind: "tile"}
		if e.texture, e.fault = d.tile(set, tile); e.fault == nil && d.Shapes {
			e.hull, e.fault = d.hull(set, tile)
		}
		exhibits = append(exhibits, e)
	}
	d.sheet(exhibits, set.Columns, 64)
}

// sheet lays exhibits out in rows from the top. Small ones are enlarged by a common whole factor,
// and one with a side above the largest is shrunk to it.
func (d *drawing) sheet(exhibits []exhibit, columns int, largest float64) {
	const gap, captionHeight, mostLetters = 8, 18, 28
	d.isSheet = true
	if len(exhibits) == 0 {
		d.notes.add(".", "it has no images")
	}
	captions, widest, biggest := make([]typeset.Block, len(exhibits)), 0.0, raster.Pt(1, 1)
	for i, e := range exhibits {
		captions[i] = d.caption(e.name, mostLetters, raster.Pt(0.5, 1))
		size := raster.Pt(largest, largest)
		if e.texture != nil {
			size = e.texture.Size()
		}
		widest, biggest = max(widest, captions[i].Bounds.Size().X), raster.Pt(max(biggest.X, size.X), max(biggest.Y, size.Y))
	}
	zoom := max(math.Floor(largest/2/max(biggest.X, biggest.Y)), 1)
	cell := raster.Pt(2*math.Ceil(max(min(biggest.X*zoom, largest), widest)/2), min(biggest.Y*zoom, largest))
	backing, ink := &raster.Style{Colour: raster.Colour{0.3, 0.31, 0.34, 1}}, &raster.Style{Colour: nameTag.colour(), Sharp: true}
	crisp, smooth := &raster.Style{Colour: ink.Colour, Sharp: true}, &raster.Style{Colour: ink.Colour}
	for i, e := range exhibits {
		base := raster.Pt(float64(i%columns)*(cell.X+gap)+cell.X/2, -float64(i/columns)*(cell.Y+captionHeight+gap)-cell.Y)
		t := d.target(e.name, e.kind, geom.Vec3{base.X, base.Y + cell.Y/2})
		for _, m := range letters(captions[i], ink, raster.Move(base.X, base.Y-2)) {
			d.add(t, depth{}, m)
		}
		if e.fault != nil {
			d.marker(t, "no image", "not drawn: "+e.fault.Error())
		}
		if e.texture == nil {
			continue
		}
		size, style := e.texture.Size().Times(zoom), crisp
		if longest := max(size.X, size.Y); longest > largest {
			size, style = size.Times(largest/longest), smooth
		}
		t.Bounds = raster.Box(math.Round(base.X-size.X/2), base.Y, size.X, size.Y)
		d.add(t, depth{}, raster.Mark{Style: backing, Place: t.Bounds.Place()})
		d.add(t, depth{}, raster.Mark{Style: style, Place: t.Bounds.Place(), Texture: e.texture, Source: e.source()})
		d.outline(t, e.hull, t.Bounds.Place(), pen(""))
	}
}
