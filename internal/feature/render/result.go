package render

import (
	"context"
	"fmt"
	"math"
	"strconv"
	"strings"
	"sync"

	"github.com/refold/refold/internal/feature/render/raster"
)

// Rendering is the result of render. A rectangle is left, bottom, right and top in the world.
type Rendering struct {
	Width   int        `json:"width"`
	Height  int        `json:"height"`
	View    [4]float64 `json:"view"`
	Targets []Placed   `json:"targets"`

	png func() []byte
}

// Placed is where a target is.
type Placed struct {
	Target   string      `json:"target"`
	Kind     string      `json:"kind"`
	Position [3]float64  `json:"position"`
	Bounds   *[4]float64 `json:"bounds"` // null for what has no extent
	Hidden   bool        `json:"hidden,omitempty"`
}

// PNG returns the picture, which is painted when it is first asked for.
func (r *Rendering) PNG() []byte { return r.png() }

// Text implements verb.Result.
func (r *Rendering) Text() string {
	corners := make([]string, len(r.View))
	for i, number := range r.View {
		corners[i] = strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprintf("%dx%d pixels, showing %s\n", r.Width, r.Height, strings.Join(corners, ","))
}

func describePicture(p *Picture) *Rendering {
	tidy := func(number float64) float64 { return math.Round(number*1e4)/1e4 + 0 } // Adding zero clears the sign of -0.
	edges := func(r raster.Rect) *[4]float64 {
		if r.Empty() {
			return nil
		}
		return &[4]float64{tidy(r.Min.X), tidy(r.Min.Y), tidy(r.Max.X), tidy(r.Max.Y)}
	}
	r := &Rendering{Width: p.Size.X, Height: p.Size.Y, View: *edges(p.View), Targets: make([]Placed, len(p.Targets))}
	r.png = sync.OnceValue(func() []byte {
		content, _ := p.PNG(context.Background()) // The call is over, so nothing can interrupt it.
		return content
	})
	for i, t := range p.Targets {
		r.Targets[i] = Placed{t.Address, t.Kind, [3]float64{tidy(t.Position[0]), tidy(t.Position[1]), tidy(t.Position[2])}, edges(t.Bounds), t.Hidden}
	}
	return r
}
