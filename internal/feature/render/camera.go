package render

import (
	"fmt"
	"image"
	"math"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/document"
)

// A camera is a camera component that looks along z, in a window.
type camera struct {
	body            document.Node
	position        geom.Vec3
	right, up       raster.Point
	window, display raster.Point
}

// findCamera returns the address of the one camera that a target is, or that its object has.
func findCamera(s model.Scope, target string) (string, error) {
	things, err := model.Resolve(s, target, true)
	if err != nil {
		return "", err
	}
	var found []string
	for _, t := range things {
		if !scene.IsObject(t.Node) {
			if (t.Node.Is("Component") || t.Node.Is("EmbeddedComponent")) && scene.ComponentType(t.Node) == "camera" {
				found = append(found, t.Address)
			}
			continue
		}
		inner, err := scene.Inside(t)
		if err != nil {
			return "", err
		}
		for _, component := range scene.Components(inner.Root) {
			if scene.ComponentType(component) == "camera" {
				found = append(found, inner.Prefix+component.Key())
			}
		}
	}
	switch len(found) {
	case 0:
		return "", s.File.Errorf("%s is not a camera, nor an object with one; refold find camera lists them", target)
	case 1:
		return found[0], nil
	}
	return "", s.File.Errorf("%q has %d cameras, and only one will do: %s", target, len(found), diag.List(found))
}

// aim sets up the camera. The engine takes its object's position and rotation, and neither a scale nor the component's own transform.
func (d *drawing) aim(component document.Node, object placement) error {
	body, err := d.body(component, "Camera")
	if err != nil {
		return err
	}
	if d.display == (image.Point{}) {
		d.display = d.displaySize()
	}
	if d.Size == (image.Point{}) {
		d.Size = d.display
	}
	axis := func(v geom.Vec3) geom.Vec3 { return object.turn.Apply(v) }
	c := &camera{body, object.origin, point(axis(geom.Vec3{0: 1})), point(axis(geom.Vec3{1: 1})), raster.Pt(float64(d.Size.X), float64(d.Size.Y)), d.screen().Size()}
	zoom := c.zoom(1)
	switch {
	case d.display == (image.Point{}):
		return d.file.Errorf("a camera needs the display's size, and display.width or display.height in game.project is not one")
	case max(d.Size.X, d.Size.Y) > MaxSide:
		return d.file.Errorf("the display is larger than %d pixels, the most that refold draws; give a --size", MaxSide)
	case !(axis(geom.Vec3{2: 1})[2] > 1-1e-6):
		return d.file.Errorf("the camera %s is tilted or turned away, and refold draws only what is seen straight down z", d.Camera)
	case !inReach(c.position[:]...) || !inReach(zoom.X, zoom.Y) || min(zoom.X, zoom.Y) < 1e-6:
		return body.Errorf("the camera has no view to draw; see to its position, and to orthographic_zoom or else fov and aspect_ratio")
	case !(c.near() < c.far()):
		return body.Errorf("the camera sees nothing, since far_z is not beyond near_z")
	}
	d.camera = c
	return nil
}

func (c *camera) isFlat() bool { return c.body.Bool("orthographic_projection") }
func (c *camera) far() float64 { return c.body.Float("far_z") }

func (c *camera) near() float64 {
	if c.isFlat() {
		return c.body.Float("near_z")
	}
	return max(c.body.Float("near_z"), 1e-3)
}

// sees reports whether a z is between the near and far planes.
func (c *camera) sees(z float64) bool {
	const slack = 1e-6 // for float32 values that were added up
	distance := c.position[2] - z
	return distance >= c.near()-slack && distance <= c.far()+slack
}

// zoom returns the window's pixels for a unit of the world, across and up, at a distance.
func (c *camera) zoom(distance float64) raster.Point {
	if !c.isFlat() {
		height, aspect := 2*distance*math.Tan(c.body.Float("fov")/2), c.body.Float("aspect_ratio")
		if c.body.Bool("auto_aspect_ratio") {
			aspect = c.window.X / c.window.Y
		}
		return raster.Pt(c.window.X/(height*aspect), c.window.Y/height)
	}
	zoom, across, up := c.body.Float("orthographic_zoom"), c.window.X/c.display.X, c.window.Y/c.display.Y
	switch c.body.String("orthographic_mode") {
	case "ORTHO_MODE_AUTO_FIT":
		zoom *= min(across, up)
	case "ORTHO_MODE_AUTO_COVER":
		zoom *= max(across, up)
	}
	return raster.Pt(zoom, zoom)
}

// zoomAt is zoom for a z. One that the camera does not see counts as the nearest that it does.
func (c *camera) zoomAt(z float64) raster.Point {
	return c.zoom(min(max(c.position[2]-z, c.near()), c.far()))
}

// toScreen maps the world's plane at a z to the coordinates of GUI scenes, whose display is fitted into the window.
func (c *camera) toScreen(z float64) raster.Affine {
	zoom := c.zoomAt(z).Times(1 / min(c.window.X/c.display.X, c.window.Y/c.display.Y))
	lens := raster.Affine{X: raster.Pt(c.right.X*zoom.X, c.up.X*zoom.Y), Y: raster.Pt(c.right.Y*zoom.X, c.up.Y*zoom.Y), Origin: c.display.Times(0.5)}
	return lens.Times(raster.Move(-c.position[0], -c.position[1]))
}

// view returns the rectangle around what the window shows of the world at z 0.
func (c *camera) view() raster.Rect {
	zoom := c.zoomAt(0)
	window := raster.Affine{X: c.right.Times(c.window.X / zoom.X), Y: c.up.Times(c.window.Y / zoom.Y), Origin: point(c.position)}
	return window.Bounds(raster.Box(-0.5, -0.5, 1, 1))
}

// look puts the world on the screen, as the camera sees it.
func (d *drawing) look() {
	c := d.camera
	d.runs = slices.DeleteFunc(d.runs, func(r run) bool { return r.pass == worldPass && !c.sees(r.z) })
	for i, r := range d.runs {
		if r.onScreen {
			continue
		}
		lens, marks := c.toScreen(r.z), d.marksOf(r)
		d.runs[i].made = func(yield func(raster.Mark) bool) {
			for m := range marks {
				if m.Place = lens.Times(m.Place); rectInReach(m.Bounds()) && !yield(m) {
					return
				}
			}
		}
	}
	for i, t := range d.tags {
		if !t.of.onScreen {
			d.tags[i].at = c.toScreen(t.of.Position[2]).Apply(t.at)
		}
	}
	unseen := fmt.Sprintf("not drawn: the camera sees only z from %s to %s",
		document.FormatFloat(c.position[2]-c.far()), document.FormatFloat(c.position[2]-c.near()))
	for _, t := range d.placed {
		if !c.sees(t.Position[2]) {
			d.notes.add(t.Address, unseen)
		}
	}
	d.View, d.display = new(d.screen()), image.Point{} // The picture's edge is the window's, so no outline is needed.
}
