// Package tiled reads the maps of the Tiled editor, in XML and in JSON, with their tile sets and templates.
// Lengths are pixels, y falls, and angles are degrees clockwise.
package tiled

import (
	"image"
	"image/color"
	"sort"
)

// Limits on what one map, with all the files that it names, may hold.
const (
	MaxCells      = 1 << 26 // in all tile layers, empty ones included; no more than four bytes for each is ever unpacked
	MaxNesting    = 64      // of elements
	MaxElements   = 1 << 20 // other than cells
	MaxFiles      = 4096    // tile sets and templates
	MaxProperties = 1000    // of one thing
	MaxFrames     = 1000    // of one animation
	MaxPoints     = 1 << 21 // of all polygons and lines, counting those of a template each time that it is used
	MaxCoordinate = 1 << 24 // pixels from the origin, beyond which a 32-bit float cannot tell them apart
)

// Place is where something starts in a file.
type Place struct {
	Path   string
	Offset int
}

// Error is a fault in a file.
type Error struct {
	Place
	Message string
}

func (e *Error) Error() string { return e.Path + ": " + e.Message }

// Point is a position or a pair of factors.
type Point struct{ X, Y float64 }

// Map is a whole map.
type Map struct {
	Place
	Orientation, RenderOrder string
	Width, Height            int // in cells
	TileWidth, TileHeight    int
	Background               *color.NRGBA
	Properties               []Property
	Layers                   []*Layer // from the lowest

	sets     numbering
	infinite bool
}

// Cell returns what a number in a chunk stands for.
func (m *Map) Cell(number uint32) Cell { return m.sets.cell(number) }

// Cell is a tile and its flips. With no set it is empty, unless it has an ID: then it is in none of the sets.
type Cell struct {
	Set                    *TileSet
	ID                     int
	FlipH, FlipV, Diagonal bool // The diagonal flip comes first.
}

// A numbering is the tile sets of a file, by the number of their first tile.
type numbering []numberedSet

type numberedSet struct {
	first int
	set   *TileSet
}

func (n numbering) cell(number uint32) Cell {
	id := int(number & (1<<28 - 1))
	after := sort.Search(len(n), func(i int) bool { return n[i].first > id })
	if id == 0 || after == 0 {
		return Cell{ID: id}
	}
	return Cell{n[after-1].set, id - n[after-1].first, number&(1<<31) != 0, number&(1<<30) != 0, number&(1<<29) != 0}
}

// LayerKind is what a layer holds.
type LayerKind string

// The kinds of layer, by the names of their elements.
const (
	Tiles   LayerKind = "layer"
	Objects LayerKind = "objectgroup"
	Picture LayerKind = "imagelayer"
	Group   LayerKind = "group"
)

// Layer is a layer of any kind.
type Layer struct {
	Place
	Kind             LayerKind
	ID               int
	Name, Mode       string
	Visible          bool
	Offset, Parallax Point
	Opacity          float64
	Tint             color.NRGBA
	Properties       []Property

	Chunks           []Chunk // one for a map that is not infinite
	Objects          []*Object
	DrawOrder        string
	Image            *Image
	RepeatX, RepeatY bool
	Layers           []*Layer
}

// Chunk is a rectangle of cells, row by row from the top.
type Chunk struct {
	X, Y, Width int
	Cells       []uint32
}

// Image names an image file.
type Image struct {
	Place
	Path  string
	Clear *color.NRGBA // the colour that stands for no colour
}

// TileSet is an image that is cut into tiles or, without one, a collection of tiles that each have an image.
type TileSet struct {
	Place
	Name                     string
	Image                    *Image
	TileWidth, TileHeight    int
	Margin, Spacing, Columns int // The columns are those that the image had when the set was saved.
	Offset                   Point
	Anchor                   Point // the point of a tile object that its position gives, from 0,0 at the top left to 1,1
	FitsGrid, KeepsAspect    bool
	Properties               []Property
	Tiles                    map[int]*Tile
}

// Tile is what a set says about one of its tiles.
type Tile struct {
	Place
	Class      string
	Image      *Image
	Part       image.Rectangle // of the image; empty for all of it
	Frames     []Frame
	Shapes     []*Object
	Properties []Property
}

// Frame is a step of a tile's animation.
type Frame struct{ Tile, Milliseconds int }

// Shape is the form of an object.
type Shape string

// The shapes, by the names of their elements.
const (
	Rectangle Shape = ""
	Ellipse   Shape = "ellipse"
	Capsule   Shape = "capsule"
	Marker    Shape = "point"
	Polygon   Shape = "polygon"
	Polyline  Shape = "polyline"
)

// Object is an object with all that it takes from its template.
type Object struct {
	Place
	ID                  int
	Name, Class         string
	X, Y, Width, Height float64
	Rotation, Opacity   float64
	Visible             bool
	Tile                Cell
	Shape               Shape
	Points              []Point
	Text                *Text
	Properties          []Property
}

// Text is what a text object shows.
type Text struct {
	Text                           string
	Colour                         color.NRGBA
	PixelSize                      float64
	Wrap                           bool
	HorizontalAlign, VerticalAlign string
}

// Property is a custom property.
type Property struct {
	Name, Type, Value string
	Path              string     // for a file, where it is
	Members           []Property // of a class or a list
}
