package tilemap

import (
	"cmp"
	"fmt"
	"image"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/kind/tiles"
)

// mostHulls keeps a tile size of a pixel or two from making a file of gigabytes.
const mostHulls = 1 << 16

func tilesGroupOp() *verb.Op {
	return &verb.Op{
		Name: "tiles group", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(tilesGroup) },
		Synonyms: []string{"tiles collision"},
		Summary:  "Give tiles of a tile source a collision group",
		Details: "Tiles count from 0, as in a tilemap. A tile's shape is what is not transparent in the tile source's collision\n" +
			"image; without one, it gets its own image as that. To collide, a tilemap must also be the collision_shape of a\n" +
			"collision object, whose mask names the groups that the tiles meet.",
		Examples: []string{"tiles group main/ground.tilesource all ground", "tiles group main/ground.tilesource 0 none"},
	}
}

type tilesGroup struct {
	verb.Subject
	tiles []string
	group string
}

func (o *tilesGroup) Params() []verb.Param {
	list := verb.Texts("tiles", &o.tiles, "a tile such as 3, a range such as 0-15, several with commas, or all").At("TILES")
	return []verb.Param{o.FileParam(), list, verb.Text("group", &o.group, "the collision group, or none").At("GROUP")}
}

func (o *tilesGroup) Run(c *verb.Call) (verb.Result, error) {
	if strings.TrimSpace(o.group) == "" {
		return nil, diag.Usagef("group is empty; give a name, or none")
	}
	s, err := c.Scope(&o.Subject)
	if err != nil {
		return nil, err
	} else if !s.Root.Is("TileSource") {
		return nil, s.File.Errorf("this is not a tile source; groups are set in the .tilesource, which a tilemap names in tile_set")
	}
	collision, sheet, err := collisionImage(s)
	if err != nil {
		return nil, err
	}
	chosen, err := parseTiles(strings.Join(o.tiles, ","), sheet.Count())
	if err != nil {
		return nil, model.Locate(s.Root, err)
	}
	groups := map[int]string{}
	var blank []string
	for _, tile := range chosen {
		if groups[tile] = o.group; o.group == "none" {
			groups[tile] = ""
		} else if tiles.IsBlank(collision, sheet.Bounds(tile)) {
			blank = append(blank, strconv.Itoa(tile))
		}
	}
	if len(blank) > 0 {
		c.Notef("%s: these tiles are wholly transparent in the collision image, and so collide with nothing: %s", s.File.Name, diag.List(blank))
	}
	switch hasImage := s.Root.String("collision") != ""; {
	case !hasImage && o.group == "none":
	case !hasImage:
		s.Root.Set("collision", s.Root.String("image"))
		c.Notef("%s had no collision image, so its tiles take their shapes from %s", s.File.Name, s.Root.String("image"))
		fallthrough
	case s.Root.Count("convex_hulls") != sheet.Count():
		tiles.MeasureHulls(s.Root, collision)
	}
	tiles.SetGroups(s.Root, groups)
	return nil, nil
}

// collisionImage returns the image that gives a tile source's shapes, or will, and how it is cut.
func collisionImage(s model.Scope) (*image.NRGBA, tiles.Sheet, error) {
	path := cmp.Or(s.Root.String("collision"), s.Root.String("image"))
	if path == "" {
		return nil, tiles.Sheet{}, s.File.Errorf("has no image yet, and so no tiles: refold set %s image=PATH", s.File.Name)
	}
	f, err := s.Project().Open(path)
	if err != nil {
		return nil, tiles.Sheet{}, model.Locate(s.Root.Get("collision").Or(s.Root.Get("image")), err)
	}
	pixels, err := picture.Decode(f)
	if err != nil {
		return nil, tiles.Sheet{}, err
	}
	sheet := tiles.Cut(s.Root, pixels.Rect.Size())
	if drawn, unread := tiles.ReadSheet(s.Project(), s.Root); unread == nil && drawn.ImageSize != sheet.ImageSize {
		err = s.Root.Get("collision").Errorf("the collision image must be as large as the image, %d x %d", drawn.ImageSize.X, drawn.ImageSize.Y)
	} else if sheet.Count() == 0 || sheet.Count() > mostHulls {
		err = s.File.Errorf("its tile_width and tile_height cut %s into %d tiles, and groups take from 1 to %d", path, sheet.Count(), mostHulls)
	}
	return pixels, sheet, err
}

// parseTiles reads a list such as 0-15,20 of a tile source with that many tiles.
func parseTiles(spelled string, count int) (chosen []int, err error) {
	for part := range strings.SplitSeq(spelled, ",") {
		if part = strings.TrimSpace(part); part == "all" {
			part = "0-" + strconv.Itoa(count-1)
		}
		from, to, isRange := strings.Cut(part, "-")
		if !isRange {
			to = from
		}
		first, firstErr := strconv.Atoi(from)
		last, lastErr := strconv.Atoi(to)
		if firstErr != nil || lastErr != nil || last < first {
			return nil, diag.Usagef("%q is not a tile such as 3, a range such as 0-15, or all", part)
		} else if last >= count {
			return nil, fmt.Errorf("there is no tile %d; the tiles count from 0 to %d", last, count-1)
		}
		for tile := first; tile <= last; tile++ {
			chosen = append(chosen, tile)
		}
	}
	return chosen, nil
}
