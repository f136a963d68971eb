// Package ldtk reads LDtk projects. As in the files, y falls and lengths are pixels.
package ldtk

// The limits on a project, with its level files. One that passes any of them is refused.
const (
	MaxBytes   = 256 << 20
	MaxObjects = 4 << 20  // JSON objects; each tile, entity and field is one
	MaxValues  = 32 << 20 // JSON values; each cell of an IntGrid layer is one
	MaxLevels  = 4096
	MaxSide    = 1 << 20 // any length or coordinate in a level
)

// Project is a .ldtk file with all its levels. Its paths are relative to that file's folder.
type Project struct {
	Worlds []*World // one with no name, unless the project has several
}

// World is a set of levels.
type World struct {
	Name   string   `json:"identifier"`
	Layout string   `json:"worldLayout"` // Free, GridVania, LinearHorizontal or LinearVertical
	Levels []*Level `json:"levels"`
}

// Level is one map.
type Level struct {
	Place  Place   `json:"-"`
	Name   string  `json:"identifier"`
	ID     string  `json:"iid"`
	Width  int     `json:"pxWid"`
	Height int     `json:"pxHei"`
	Colour string  `json:"__bgColor"`
	Fields []Field `json:"fieldInstances"`
	File   string  `json:"externalRelPath"` // where the level lies, if not in the project file

	Background     string     `json:"bgRelPath"`
	BackgroundFit  string     `json:"bgPos"` // with Repeat, the picture tiles the level from its pivot
	BackgroundX    float64    `json:"bgPivotX"`
	BackgroundY    float64    `json:"bgPivotY"`
	BackgroundArea *Placement `json:"__bgPos"`

	Layers []*Layer `json:"layerInstances"` // the first is the highest
}

// Placement crops a picture, scales what is left and places it.
type Placement struct {
	Crop    [4]float64 `json:"cropRect"` // x, y, width and height
	Scale   [2]float64 `json:"scale"`
	TopLeft [2]float64 `json:"topLeftPx"`
}

// The types of layer.
const (
	IntGrid   = "IntGrid"
	Entities  = "Entities"
	Tiles     = "Tiles"
	AutoLayer = "AutoLayer"
)

// Layer is one layer of one level.
type Layer struct {
	Place   Place    `json:"-"`
	Name    string   `json:"__identifier"`
	ID      string   `json:"iid"`
	Type    string   `json:"__type"`
	Grid    int      `json:"__gridSize"`
	Columns int      `json:"__cWid"`
	Rows    int      `json:"__cHei"`
	OffsetX int      `json:"__pxTotalOffsetX"`
	OffsetY int      `json:"__pxTotalOffsetY"`
	Opacity Fraction `json:"__opacity"`
	Visible *bool    `json:"visible"`

	Values    []int32   `json:"intGridCsv"` // by rows from the top; 0 is empty
	GridTiles []Tile    `json:"gridTiles"`  // the first is the lowest
	AutoTiles []Tile    `json:"autoLayerTiles"`
	Entities  []*Entity `json:"entityInstances"`

	DefinitionID int              `json:"layerDefUid"`
	Definition   *LayerDefinition `json:"-"`
	TilesetID    *int             `json:"__tilesetDefUid"`
	Tileset      *Tileset         `json:"-"` // never nil in a layer that has tiles
}

// Hidden reports whether the layer is hidden in the editor.
func (l *Layer) Hidden() bool { return l.Visible != nil && !*l.Visible }

// LayerDefinition is what a layer has in common in all levels.
type LayerDefinition struct {
	Place     Place       `json:"-"`
	ID        int         `json:"uid"`
	ParallaxX float64     `json:"parallaxFactorX"`
	ParallaxY float64     `json:"parallaxFactorY"`
	PivotX    float64     `json:"tilePivotX"` // where a tile of another size lies in its cell
	PivotY    float64     `json:"tilePivotY"`
	Values    []GridValue `json:"intGridValues"`
}

// GridValue is the meaning of a number in an IntGrid layer.
type GridValue struct {
	Value  int32  `json:"value"`
	Name   string `json:"identifier"` // may be empty
	Colour string `json:"color"`
}

// Fraction is an opacity, which a file may leave out.
type Fraction = *float64

// Opacity multiplies fractions, and returns a number from 0 to 1.
func Opacity(fractions ...Fraction) float64 {
	product := 1.0
	for _, f := range fractions {
		if f != nil {
			product *= min(max(*f, 0), 1)
		}
	}
	return product
}

// Tile is a part of the tile set's picture, placed in a layer.
type Tile struct {
	At      [2]int32 `json:"px"` // the top left corner, before the layer's offset
	Source  [2]int32 `json:"src"`
	Flips   uint8    `json:"f"` // FlipX and FlipY
	Opacity Fraction `json:"a"`
}

// The flips of a tile.
const (
	FlipX = 1
	FlipY = 2
)

// Tileset is a picture cut into squares.
type Tileset struct {
	Place   Place  `json:"-"`
	ID      int    `json:"uid"`
	Name    string `json:"identifier"`
	Path    string `json:"relPath"` // empty for the editor's own icons, and when no picture was chosen
	Size    int    `json:"tileGridSize"`
	Spacing int    `json:"spacing"`
	Padding int    `json:"padding"` // around the whole picture
	Tags    []struct {
		Name  string `json:"enumValueId"`
		Tiles []int  `json:"tileIds"`
	} `json:"enumTags"`
	Notes []struct {
		Tile int `json:"tileId"`
	} `json:"customData"`
}

// Entity is a thing placed in a level.
type Entity struct {
	Place  Place      `json:"-"`
	Class  string     `json:"__identifier"`
	ID     string     `json:"iid"` // empty before LDtk 1.0
	At     [2]int     `json:"px"`  // the pivot, before the layer's offset
	Pivot  [2]float64 `json:"__pivot"`
	Width  int        `json:"width"`
	Height int        `json:"height"`
	Tile   *Area      `json:"__tile"`
	Fields []Field    `json:"fieldInstances"`

	DefinitionID int               `json:"defUid"`
	Definition   *EntityDefinition `json:"-"`
}

// EntityDefinition is what the entities of a class have in common.
type EntityDefinition struct {
	Place       Place    `json:"-"`
	ID          int      `json:"uid"`
	ResizableX  bool     `json:"resizableX"`
	ResizableY  bool     `json:"resizableY"`
	Look        string   `json:"renderMode"`     // Rectangle, Ellipse, Tile or Cross
	TileFit     string   `json:"tileRenderMode"` // Stretch, FitInside, Cover, Repeat, NineSlice, FullSizeCropped or FullSizeUncropped
	TileOpacity Fraction `json:"tileOpacity"`
	Tags        []string `json:"tags"`
}

// Area is a part of a tile set's picture.
type Area struct {
	X         int      `json:"x"`
	Y         int      `json:"y"`
	Width     int      `json:"w"`
	Height    int      `json:"h"`
	Old       *[4]int  `json:"srcRect"` // the same four, before LDtk 1.0
	TilesetID int      `json:"tilesetUid"`
	Tileset   *Tileset `json:"-"` // nil if it was deleted
}
