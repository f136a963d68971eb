package geom

import "math"

// Transform scales, then rotates, then moves.
type Transform struct {
	Position Vec3
	Rotation Quat
	Scale    Vec3
}

// Identity changes nothing.
var Identity = Transform{Rotation: NoRotation, Scale: Vec3{1, 1, 1}}

// Apply carries a point from the transform's own space to its parent's.
func (t Transform) Apply(p Vec3) Vec3 {
	p = t.Rotation.Matrix().Apply(Vec3{p[0] * t.Scale[0], p[1] * t.Scale[1], p[2] * t.Scale[2]})
	return Vec3{p[0] + t.Position[0], p[1] + t.Position[1], p[2] + t.Position[2]}
}

// Compose returns where a child of t stands for t's parent. It is not exact when an
// uneven scale slants a rotated child, since no transform can hold a slant.
func (t Transform) Compose(child Transform) (result Transform, exact bool) {
	rotation, scale, exact := scaleRotated(t.Scale, child.Rotation, child.Scale)
	return Transform{t.Apply(child.Position), t.Rotation.Normalized().Times(rotation), scale}, exact
}

// Relative undoes Compose: it returns the child of t that stands at outer.
// An axis that t flattens to nothing cannot be undone, and is left as it is.
func (t Transform) Relative(outer Transform) (child Transform, exact bool) {
	back := t.Rotation.Normalized().Inverse()
	p := back.Matrix().Apply(Vec3{outer.Position[0] - t.Position[0], outer.Position[1] - t.Position[1], outer.Position[2] - t.Position[2]})
	shrink, flat := Vec3{1, 1, 1}, false
	for i, s := range t.Scale {
		if flat = flat || s == 0; s != 0 {
			shrink[i], p[i] = 1/s, p[i]/s
		}
	}
	rotation, scale, exact := scaleRotated(shrink, back.Times(outer.Rotation.Normalized()), outer.Scale)
	return Transform{p, rotation, scale}, exact && !flat
}

// scaleRotated rewrites "inner scale, rotation, outer scale" as "scale, rotation".
func scaleRotated(outer Vec3, rotation Quat, inner Vec3) (Quat, Vec3, bool) {
	m := rotation.Matrix()
	var columns Matrix
	var scale Vec3
	for c := range columns {
		columns[c] = Vec3{outer[0] * m[0][c], outer[1] * m[1][c], outer[2] * m[2][c]}
		length := math.Copysign(math.Sqrt(columns[c].Dot(columns[c])), outer[c])
		if length == 0 {
			return rotation, Vec3{outer[0] * inner[0], outer[1] * inner[1], outer[2] * inner[2]}, true
		}
		scale[c] = length * inner[c]
		for r := range m {
			columns[c][r] /= length
			m[r][c] = columns[c][r]
		}
	}
	slant := math.Abs(columns[0].Dot(columns[1])) + math.Abs(columns[0].Dot(columns[2])) + math.Abs(columns[1].Dot(columns[2]))
	return m.quat(), scale, slant < 1e-5
}

// Tidy removes the dust that arithmetic on float32 inputs leaves, such as 99.99999 for 100.
// Magnitude is the size of the numbers that went into the result.
func Tidy(number, magnitude float64) float64 {
	if rounded := math.Round(number*1000) / 1000; math.Abs(rounded-number) <= 3e-7*magnitude {
		return rounded + 0 // adding zero clears the sign of -0
	}
	return number
}
