// Package geom is the arithmetic of rotations, transforms and outlines.
//
// Products that are added are wrapped in float64(), which forbids the fused
// multiply-add of some processors, so that every platform writes the same bytes.
package geom

import "math"

// Vec3 is x, y and z.
type Vec3 [3]float64

// Quat is a rotation: x, y, z and w.
type Quat [4]float64

// NoRotation is the identity.
var NoRotation = Quat{0, 0, 0, 1}

const degree = math.Pi / 180

// FromEuler converts degrees about x, y and z. Defold turns about x first, then z, then y.
func FromEuler(degrees Vec3) Quat {
	var about [3]Quat
	for axis, angle := range degrees {
		about[axis][axis], about[axis][3] = math.Sin(angle*degree/2), math.Cos(angle*degree/2)
	}
	return about[1].Times(about[2]).Times(about[0])
}

// Euler returns the smallest angles that give the rotation, rounded to what a float32 can vouch for.
func (q Quat) Euler() Vec3 {
	m := q.Matrix()
	sinZ := m[1][0]
	angles := Vec3{math.Atan2(-m[1][2], m[1][1]), math.Atan2(-m[2][0], m[0][0]), math.Atan2(sinZ, math.Hypot(m[0][0], m[2][0]))}
	if math.Abs(sinZ) > 1-1e-12 { // x and y turn about one line here
		angles[0], angles[1] = 0, math.Atan2(m[0][2], m[2][2])
	}
	twin := Vec3{angles[0] + math.Pi, angles[1] + math.Pi, math.Pi - angles[2]}
	var size, twinSize float64
	for i := range twin {
		twin[i] = math.Remainder(twin[i], 2*math.Pi)
		size, twinSize = size+math.Abs(angles[i]), twinSize+math.Abs(twin[i])
	}
	if twinSize < size-1e-9 {
		angles = twin
	}
	for i, angle := range angles {
		if angles[i] = math.Round(angle/degree*1e4) / 1e4; angles[i] == -180 || angles[i] == 0 {
			angles[i] = math.Abs(angles[i])
		}
	}
	return angles
}

// Times returns the rotation that is r followed by q.
func (q Quat) Times(r Quat) Quat {
	return Quat{
		dot4(q[3], r[0], q[0], r[3], q[1], r[2], -q[2], r[1]),
		dot4(q[3], r[1], -q[0], r[2], q[1], r[3], q[2], r[0]),
		dot4(q[3], r[2], q[0], r[1], -q[1], r[0], q[2], r[3]),
		dot4(q[3], r[3], -q[0], r[0], -q[1], r[1], -q[2], r[2]),
	}
}

func dot4(a, b, c, d, e, f, g, h float64) float64 {
	return float64(a*b) + float64(c*d) + float64(e*f) + float64(g*h)
}

// Dot returns the scalar product, which is ±1 for equal rotations of length 1.
func (q Quat) Dot(r Quat) float64 { return dot4(q[0], r[0], q[1], r[1], q[2], r[2], q[3], r[3]) }

// Normalized returns q with length 1; all zeros count as no rotation.
func (q Quat) Normalized() Quat {
	length := math.Sqrt(q.Dot(q))
	if length == 0 {
		return NoRotation
	}
	return Quat{q[0] / length, q[1] / length, q[2] / length, q[3] / length}
}

// Inverse returns the opposite rotation.
func (q Quat) Inverse() Quat { return Quat{-q[0], -q[1], -q[2], q[3]} }

// Matrix is three rows of three.
type Matrix [3]Vec3

// Matrix returns the rotation as a matrix.
func (q Quat) Matrix() Matrix {
	q = q.Normalized()
	x, y, z, w := q[0], q[1], q[2], q[3]
	twice := func(a, b, c, d float64) float64 { return 2 * (float64(a*b) + float64(c*d)) }
	return Matrix{
		{1 - twice(y, y, z, z), twice(x, y, -z, w), twice(x, z, y, w)},
		{twice(x, y, z, w), 1 - twice(x, x, z, z), twice(y, z, -x, w)},
		{twice(x, z, -y, w), twice(y, z, x, w), 1 - twice(x, x, y, y)},
	}
}

// Apply returns the matrix times a column.
func (m Matrix) Apply(v Vec3) Vec3 { return Vec3{m[0].Dot(v), m[1].Dot(v), m[2].Dot(v)} }

// Dot returns the scalar product.
func (v Vec3) Dot(u Vec3) float64 { return dot4(v[0], u[0], v[1], u[1], v[2], u[2], 0, 0) }

// quat converts a rotation matrix, dividing by its largest term to stay accurate.
func (m Matrix) quat() Quat {
	candidates := [4]Quat{
		{1 + m[0][0] - m[1][1] - m[2][2], m[0][1] + m[1][0], m[0][2] + m[2][0], m[2][1] - m[1][2]},
		{m[0][1] + m[1][0], 1 - m[0][0] + m[1][1] - m[2][2], m[1][2] + m[2][1], m[0][2] - m[2][0]},
		{m[0][2] + m[2][0], m[1][2] + m[2][1], 1 - m[0][0] - m[1][1] + m[2][2], m[1][0] - m[0][1]},
		{m[2][1] - m[1][2], m[0][2] - m[2][0], m[1][0] - m[0][1], 1 + m[0][0] + m[1][1] + m[2][2]},
	}
	best := 3
	for i := range 3 {
		if candidates[i][i] > candidates[best][best]+1e-9 {
			best = i
		}
	}
	return candidates[best].Normalized()
}
