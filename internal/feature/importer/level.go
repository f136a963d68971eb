package importer

import (
	"image"
	"image/color"
	"math"

	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/store/project"
)

// This file describes a level, whatever tool drew it. As in those tools, lengths are pixels,
// y falls from the level's top left corner, and angles are degrees clockwise.

type point = outline.Point

// A place is where something stands in a source. The zero place is the whole of the file that the user named.
type place struct {
	file   *project.File
	offset int
}

type level struct {
	name   string // of its collection's file, without the extension
	height int    // where y is 0 in Defold
	layers []*layer
}

// A layer lies above those before it. In it, sprites lie above tiles, objects above both, and each above those before it.
type layer struct {
	key    string // what stays the same when it is renamed or moved in the source
	name   string
	at     place
	offset point
	tint   colour // with the opacity as its alpha
	blend  string // add, mult or screen; empty for the usual
	hidden bool

	grid    image.Point // the size of a cell
	tiles   []tile
	sprites []sprite // such as a background
	objects []*object
}

// A colour is red, green, blue and alpha, from 0 to 1. As a tint, the zero colour changes nothing.
type colour [4]float64

func colourOf(c color.NRGBA) colour {
	return colour{float64(c.R) / 255, float64(c.G) / 255, float64(c.B) / 255, float64(c.A) / 255}
}

func white() colour { return colour{1, 1, 1, 1} }

// A pose is how a picture is shown: flipped first, and then turned a quarter clockwise.
type pose struct{ flipH, flipV, rotate90 bool }

// A tile may lie anywhere, also on another.
type tile struct {
	set          *tileSet
	id           int32
	left, bottom int32   // of the box that it fills, before its set's offset
	fade         float32 // 0 is opaque, and 1 is clear
	pose
}

// A tileSet is one image that is cut into tiles or, without one, a collection with an image for each tile.
type tileSet struct {
	name   string
	origin string // from job.originOf; sources that share a tile set share its tile source
	at     place

	image           *bitmap
	size            image.Point // of each tile in the image
	margin, spacing int         // around the whole image, and between tiles
	columns, rows   int         // left at 0, they are as many whole tiles as fit

	offset point       // moves each tile of a layer
	drawn  image.Point // the size that a layer stretches each tile to, if any
	tiles  map[int]*tileDetails
}

type tileDetails struct {
	at     place
	image  *bitmap // in a collection
	frames []frame
	shapes []shape // from the tile's top left corner
}

type frame struct{ tile, milliseconds int }

// A bitmap is an image file, or pixels that a converter made. Use one value for one image, as work on it is kept.
type bitmap struct {
	name   string // for a copy
	origin string // from job.originOf
	at     place  // where the source names the file
	file   *project.File
	pixels image.Image     // instead of a file
	part   image.Rectangle // empty for all of it
	clear  *color.NRGBA    // the colour that stands for no colour
}

// A sprite shows an image, or a tile with that tile's animation and shapes.
type sprite struct {
	image  *bitmap
	set    *tileSet
	tile   int
	centre point // from its object's position, or its layer's corner
	size   point // before it is turned; zero for the image's own
	fade   float64
	pose
}

type object struct {
	key         string // what stays the same when it is renamed or moved in the source
	name, class string
	at          place
	position    point // of the game object, which turns around it
	rotation    float64
	size        point // of the area that it marks, if any
	hidden      bool
	sprite      *sprite
	label       *label
	shapes      []shape // from its position
	properties  []property
}

// A label fills its object's size.
type label struct {
	text   string
	colour colour
	height float64 // of the font
	pivot  string  // as Defold names it, such as nw
	wraps  bool
}

// A shape is something to collide with. It is a polygon, unless it is open or round.
type shape struct {
	points []point
	open   bool // It is a line through the points.
	round  bool // It is the ellipse inside its four points.
	group  string
}

type property struct {
	name   string
	value  value.Value // a colour is "#rrggbbaa", and a file its project path
	object string      // instead of a value, the key of the object that it names

	colour  *color.NRGBA // what the value spells, if it is a colour
	outside bool         // The value is a path as the source spells it, since the file is not in the project.
}

// rectangle returns the corners of a box, in the order that a round shape needs.
func rectangle(centre, size point) []point {
	low, high := centre.Minus(size.Times(0.5)), centre.Plus(size.Times(0.5))
	return []point{low, {X: high.X, Y: low.Y}, high, {X: low.X, Y: high.Y}}
}

// turned turns a point clockwise around the origin.
func turned(p point, degrees float64) point {
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	return point{X: p.X*cos - p.Y*sin, Y: p.X*sin + p.Y*cos}
}

func (s shape) moved(move func(point) point) shape {
	points := make([]point, len(s.points))
	for i, p := range s.points {
		points[i] = move(p)
	}
	s.points = points
	return s
}

func pointOf(p image.Point) point { return point{X: float64(p.X), Y: float64(p.Y)} }
