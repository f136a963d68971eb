package imported

import (
	"image"
	"math"
	"strconv"

	"github.com/refold/refold/internal/base/outline"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// packedOffer offers the images of a .tpinfo in a scope, which may give them other names.
func packedOffer(kind index.Kind, in, info index.Scope, rename func(string) string) index.Offer {
	if info.File == nil {
		return index.Offer{}
	}
	var names []string
	for _, sprite := range PackedSprites(info.File) {
		names = append(names, rename(sprite.Name))
	}
	offer := index.OfferOf(kind, in, names...)
	offer.Complete = len(names) > 0
	return offer
}

// PackedSprite is an image on a page of a .tpinfo. Its points are in pixels from the top left.
type PackedSprite struct {
	Name    string
	Page    string          // the page's image, from the folder of the .tpinfo
	Frame   image.Rectangle // on the page
	Rotated bool            // It lies on the page a quarter turn clockwise.
	// The rest is of the image as it was before it was trimmed and turned.
	Size      image.Point
	Offset    image.Point // where the part that was kept starts
	Pivot     outline.Point
	Triangles []outline.Polygon
}

// PackedSprites returns the images of a .tpinfo, or none if it does not parse. The caller must not change them.
func PackedSprites(info *project.File) []PackedSprite {
	type key struct{}
	return project.Memo(info, key{}, func(content []byte) (sprites []PackedSprite) {
		tree, fault := pbtext.Parse(content)
		if fault != nil {
			return nil
		}
		for _, page := range (infoField{tree, pbtext.Root}).list("pages") {
			picture := page.get("name").text()
			for _, sprite := range page.list("sprites") {
				if sprite.get("name").tree != nil {
					sprites = append(sprites, readSprite(sprite, picture))
				}
			}
		}
		return sprites
	})
}

func readSprite(f infoField, page string) PackedSprite {
	whole := func(p outline.Point) image.Point { return image.Pt(int(math.Round(p.X)), int(math.Round(p.Y))) }
	frame, size, rotated := f.get("frame_rect"), f.get("untrimmed_size").pair("width", "height"), f.get("rotated").text()
	s := PackedSprite{
		Name: f.get("name").text(), Page: page, Rotated: rotated == "true" || rotated == "True" || rotated == "t" || rotated == "1",
		Frame: image.Rectangle{Max: whole(frame.pair("width", "height"))}.Add(whole(frame.pair("x", "y"))),
		Size:  whole(size), Offset: whole(f.get("corner_offset").pair("x", "y")), Pivot: size.Times(0.5),
	}
	if pivot := f.get("pivot"); pivot.tree != nil {
		s.Pivot = pivot.pair("x", "y")
	}
	vertices := f.list("vertices")
	var corners outline.Polygon
	for _, entry := range f.list("indices") {
		i := int(entry.number())
		if i < 0 || i >= len(vertices) {
			return s
		}
		corners = append(corners, vertices[i].pair("x", "y"))
	}
	for ; len(corners) >= 3; corners = corners[3:] {
		s.Triangles = append(s.Triangles, corners[:3:3])
	}
	return s
}

// An infoField is a field of a .tpinfo, for which there is no schema. An absent one has no tree.
type infoField struct {
	tree *pbtext.Tree
	id   pbtext.ID
}

func (f infoField) list(name string) (all []infoField) {
	if f.tree == nil {
		return nil
	}
	for id := f.tree.First(f.id); id != pbtext.Root; id = f.tree.Next(id) {
		if f.tree.HasName(id, name) {
			all = append(all, infoField{f.tree, id})
		}
	}
	return all
}

func (f infoField) get(name string) infoField {
	if all := f.list(name); len(all) > 0 {
		return all[len(all)-1]
	}
	return infoField{}
}

func (f infoField) text() string {
	if f.tree == nil || f.tree.Kind(f.id) == pbtext.Block {
		return ""
	}
	return string(f.tree.Value(f.id))
}

// number is 0 for what is no number, or too large to be pixels.
func (f infoField) number() float64 {
	if n, _ := strconv.ParseFloat(f.text(), 64); math.Abs(n) < 1<<24 {
		return n
	}
	return 0
}

func (f infoField) pair(x, y string) outline.Point {
	return outline.Point{X: f.get(x).number(), Y: f.get(y).number()}
}
