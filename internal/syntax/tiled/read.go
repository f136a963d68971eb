package tiled

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"
	"strings"
)

const maxTileSide = 16384

// Read reads the map at a path. Load gives the content of that file, and of each tile set and template that it names.
// A fault in any of them is an *Error.
func Read(path string, load func(path string) ([]byte, error)) (*Map, error) {
	content, err := load(path)
	if err != nil {
		return nil, err
	}
	r := &reader{load: load, sets: map[string]*TileSet{}, templates: map[string]*Object{}}
	root := r.parse(path, content, "map")
	if root == nil {
		return nil, r.err
	}
	r.require(root, "width", "height", "tilewidth", "tileheight")
	m := &Map{
		Place: root.Place, Orientation: root.get("orientation", "orthogonal"), RenderOrder: root.get("renderorder", "right-down"),
		TileWidth: r.whole(root, "tilewidth", 1, maxTileSide), TileHeight: r.whole(root, "tileheight", 1, maxTileSide),
		Background: r.colour(root, "backgroundcolor"), Properties: r.properties(root), infinite: root.flag("infinite", false),
	}
	m.Width, m.Height = r.whole(root, "width", 0, MaxCoordinate/m.TileWidth), r.whole(root, "height", 0, MaxCoordinate/m.TileHeight)
	m.sets = r.numbering(root)
	if m.Layers = r.layers(root, m); r.err != nil {
		return nil, r.err
	}
	return m, nil
}

// external parses the file that an element names.
func (r *reader) external(e *element, path, wanted string) *element {
	if len(r.sets)+len(r.templates) > MaxFiles {
		r.failAt(e.Place, "the map names more than %d tile sets and templates, the most that refold reads", MaxFiles)
	}
	if r.err != nil {
		return nil
	}
	content, err := r.load(path)
	if err != nil {
		r.failAt(e.Place, "the %s cannot be read: %v", strings.Replace(wanted, "tileset", "tile set", 1), err)
		return nil
	}
	return r.parse(path, content, wanted)
}

func (r *reader) numbering(file *element) (sets numbering) {
	for _, e := range file.all("tileset") {
		set := new(TileSet)
		if e.get("source", "") == "" {
			r.tileSet(set, e)
		} else if path := r.path(e, "source"); r.sets[path] != nil {
			set = r.sets[path]
		} else {
			r.sets[path] = set // A template in the set may name the set.
			r.tileSet(set, r.external(e, path, "tileset"))
		}
		sets = append(sets, numberedSet{r.whole(e, "firstgid", 1, 1<<28), set})
	}
	slices.SortStableFunc(sets, func(a, b numberedSet) int { return a.first - b.first })
	return sets
}

func (r *reader) tileSet(set *TileSet, e *element) {
	if e == nil {
		return
	}
	offset := e.child("tileoffset")
	*set = TileSet{
		Place: e.Place, Name: e.get("name", ""), Image: r.image(e), Properties: r.properties(e), Tiles: map[int]*Tile{},
		Margin: r.whole(e, "margin", 0, maxTileSide), Spacing: r.whole(e, "spacing", 0, maxTileSide), Columns: r.whole(e, "columns", -1, math.MaxInt32),
		Offset: Point{r.length(offset, "x", 0), r.length(offset, "y", 0)}, Anchor: anchorOf(e.get("objectalignment", "unspecified")),
		FitsGrid: e.get("tilerendersize", "") == "grid", KeepsAspect: e.get("fillmode", "") == "preserve-aspect-fit",
	}
	if set.Image != nil {
		r.require(e, "tilewidth", "tileheight")
		set.TileWidth, set.TileHeight = r.whole(e, "tilewidth", 1, maxTileSide), r.whole(e, "tileheight", 1, maxTileSide)
	}
	for _, t := range e.all("tile") {
		r.require(t, "id")
		set.Tiles[r.whole(t, "id", 0, 1<<28)] = r.tile(t)
	}
}

func anchorOf(alignment string) Point {
	if alignment == "unspecified" {
		alignment = "bottomleft"
	}
	share := func(near, far string) float64 {
		return float64(1+strings.Count(alignment, far)-strings.Count(alignment, near)) / 2
	}
	return Point{share("left", "right"), share("top", "bottom")}
}

// classOf reads what only Tiled 1.9 calls class, and the others type.
func classOf(e *element) string { return cmp.Or(e.get("type", ""), e.get("class", "")) }

func (r *reader) tile(e *element) *Tile {
	t := &Tile{Place: e.Place, Class: classOf(e), Image: r.image(e), Properties: r.properties(e), Shapes: r.objects(e.child("objectgroup"), nil)}
	side := func(name string) int { return r.whole(e, name, 0, maxTileSide) }
	t.Part = image.Rect(0, 0, side("width"), side("height")).Add(image.Pt(side("x"), side("y")))
	frames := e.child("animation").all("frame")
	if len(frames) > MaxFrames {
		r.failAt(e.Place, "the animation has more than %d frames, the most that refold reads", MaxFrames)
	}
	for _, f := range frames {
		t.Frames = append(t.Frames, Frame{r.whole(f, "tileid", 0, 1<<28), r.whole(f, "duration", 0, math.MaxInt32)})
	}
	return t
}

func (r *reader) image(holder *element) *Image {
	e := holder.child("image")
	if e.child("data") != nil {
		r.failAt(e.Place, "the image is embedded in the file; save it as a PNG file of its own")
	}
	if e.get("source", "") == "" {
		return nil
	}
	return &Image{Place: e.Place, Path: r.path(e, "source"), Clear: r.colour(e, "trans")}
}

func (k LayerKind) isKnown() bool { return k == Tiles || k == Objects || k == Picture || k == Group }

func (r *reader) layers(parent *element, m *Map) (layers []*Layer) {
	for _, e := range parent.children {
		if r.err != nil || !LayerKind(e.name).isKnown() {
			continue
		}
		l := &Layer{
			Place: e.Place, Kind: LayerKind(e.name), ID: r.whole(e, "id", 0, math.MaxInt32), Name: e.get("name", ""), Mode: e.get("mode", "normal"),
			Visible: e.flag("visible", true), Opacity: r.number(e, "opacity", 1, 0, 1), Properties: r.properties(e),
			Offset: Point{r.length(e, "offsetx", 0), r.length(e, "offsety", 0)}, Parallax: Point{r.length(e, "parallaxx", 1), r.length(e, "parallaxy", 1)},
			Tint: *cmp.Or(r.colour(e, "tintcolor"), &color.NRGBA{R: 255, G: 255, B: 255, A: 255}),
		}
		switch l.Kind {
		case Tiles:
			l.Chunks = r.chunks(e, m)
		case Objects:
			l.Objects, l.DrawOrder = r.objects(e, m.sets), e.get("draworder", "topdown")
		case Picture:
			l.Image, l.RepeatX, l.RepeatY = r.image(e), e.flag("repeatx", false), e.flag("repeaty", false)
			if l.Offset == (Point{}) { // Older maps give it as a position.
				l.Offset = Point{r.length(e, "x", 0), r.length(e, "y", 0)}
			}
		case Group:
			l.Layers = r.layers(e, m)
		}
		layers = append(layers, l)
	}
	return layers
}
