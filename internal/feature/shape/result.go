package shape

import (
	"image"
	"math"
	"os"

	"github.com/refold/refold/internal/store/project"
)

// Shapes is the result of the shape verbs.
type Shapes struct {
	Shapes   []Traced `json:"shapes"`
	Contents string   `json:"text,omitempty"` // what is printed when no file is written
}

// Traced is the shape of one image or sprite, in the coordinates that were written.
type Traced struct {
	Image    string         `json:"image"`
	Width    int            `json:"width"`
	Height   int            `json:"height"`
	Polygons [][][2]float32 `json:"polygons,omitempty"`
	Boxes    []TracedBox    `json:"boxes,omitempty"`
	Spheres  []TracedSphere `json:"spheres,omitempty"`
	Bodies   []string       `json:"bodies,omitempty"` // the collision objects that a sprite's object got
}

// TracedBox is a box with its full size, turned counter-clockwise by an angle in degrees.
type TracedBox struct {
	Position [2]float32 `json:"position"`
	Size     [2]float32 `json:"size"`
	Angle    float32    `json:"angle"`
}

// TracedSphere is a circle.
type TracedSphere struct {
	Position [2]float32 `json:"position"`
	Radius   float32    `json:"radius"`
}

// Text implements verb.Result.
func (r *Shapes) Text() string { return r.Contents }

func describeShape(source *project.File, pixels image.Image, s *Shape) Traced {
	pair := func(x, y float64) [2]float32 { return [2]float32{float32(x + 0), float32(y + 0)} }
	traced := Traced{Image: source.Name, Width: pixels.Bounds().Dx(), Height: pixels.Bounds().Dy()}
	if s.Kind == Sphere {
		circle := s.Circle()
		traced.Spheres = []TracedSphere{{pair(circle.Centre.X, circle.Centre.Y), float32(circle.Radius)}}
		return traced
	}
	if !s.Kind.IsPolygons() {
		for _, bar := range s.Bars() {
			angle := math.Atan2(bar.Direction.Y+0, bar.Direction.X) * 180 / math.Pi
			traced.Boxes = append(traced.Boxes, TracedBox{pair(bar.Centre.X, bar.Centre.Y), pair(2*bar.Half.X, 2*bar.Half.Y), float32(angle)})
		}
		return traced
	}
	for _, polygon := range s.Polygons {
		corners := make([][2]float32, len(polygon))
		for i, corner := range polygon {
			corners[i] = pair(corner.X, corner.Y)
		}
		traced.Polygons = append(traced.Polygons, corners)
	}
	return traced
}

// sameFile also sees through links, and through letter case where the system ignores it.
func sameFile(a, b *project.File) bool {
	first, _ := os.Stat(a.Path)
	second, _ := os.Stat(b.Path)
	return a == b || os.SameFile(first, second)
}
