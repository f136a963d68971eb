package render

import (
	"strings"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/feature/render/raster"
)

// A placement takes a thing's own space to the world. Unlike a transform,
// it can hold the slant that a parent's uneven scale gives a rotated child.
type placement struct {
	axes   geom.Matrix
	origin geom.Vec3
	turn   geom.Matrix // the rotations alone
}

func unmoved() placement {
	return placement{axes: geom.NoRotation.Matrix(), turn: geom.NoRotation.Matrix()}
}

// child returns the placement of something that has this transform inside p.
func (p placement) child(t geom.Transform) placement {
	rotation, c := t.Rotation.Matrix(), placement{origin: p.apply(t.Position)}
	for column, scale := range t.Scale {
		own := geom.Vec3{rotation[0][column], rotation[1][column], rotation[2][column]}
		axis, turned := p.axes.Apply(own), p.turn.Apply(own)
		for row := range axis {
			c.axes[row][column], c.turn[row][column] = axis[row]*scale, turned[row]
		}
	}
	return c
}

func (p placement) apply(v geom.Vec3) geom.Vec3 {
	v = p.axes.Apply(v)
	return geom.Vec3{v[0] + p.origin[0], v[1] + p.origin[1], v[2] + p.origin[2]}
}

// flat returns the placement as it is seen along z.
func (p placement) flat() raster.Affine {
	return raster.Affine{X: raster.Pt(p.axes[0][0], p.axes[1][0]), Y: raster.Pt(p.axes[0][1], p.axes[1][1]), Origin: point(p.origin)}
}

func point(v geom.Vec3) raster.Point { return raster.Pt(v[0], v[1]) }

// pivotOf returns the point that a name such as PIVOT_NE stands for, from 0,0 at the bottom left to 1,1.
func pivotOf(name string) raster.Point {
	pivot := raster.Pt(0.5, 0.5)
	if compass := strings.TrimPrefix(name, "PIVOT_"); len(compass) <= 2 {
		for _, direction := range compass {
			switch direction {
			case 'W':
				pivot.X = 0
			case 'E':
				pivot.X = 1
			case 'S':
				pivot.Y = 0
			case 'N':
				pivot.Y = 1
			}
		}
	}
	return pivot
}

// boxAbout maps the unit square to a rectangle of that size, with its pivot at the origin.
func boxAbout(pivot, size raster.Point) raster.Affine {
	return raster.Box(-pivot.X*size.X, -pivot.Y*size.Y, size.X, size.Y).Place()
}

func unitSquare() raster.Rect { return raster.Box(0, 0, 1, 1) }
