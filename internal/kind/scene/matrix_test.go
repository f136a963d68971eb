package scene_test

import (
	"math"

	"github.com/refold/refold/internal/schema/document"
)

// A matrix is the model's transform. It shares no arithmetic with geom.
type matrix [4][4]float64

func scaling(factor float64) matrix { return matrix{{factor}, {1: factor}, {2: factor}, {3: 1}} }

func turning(axis int, degrees float64) matrix {
	m, a, b := scaling(1), (axis+1)%3, (axis+2)%3
	sin, cos := math.Sincos(degrees * math.Pi / 180)
	m[a][a], m[a][b], m[b][a], m[b][b] = cos, -sin, sin, cos
	return m
}

func (m matrix) times(n matrix) (product matrix) {
	for r := range 4 {
		for c := range 4 {
			for k := range 4 {
				product[r][c] += m[r][k] * n[k][c]
			}
		}
	}
	return product
}

func (m matrix) position() [3]float64 { return [3]float64{m[0][3], m[1][3], m[2][3]} }

func (m matrix) at(position [3]float64) matrix {
	m[0][3], m[1][3], m[2][3] = position[0], position[1], position[2]
	return m
}

func (m matrix) scale() float64 {
	return math.Sqrt(m[0][0]*m[0][0] + m[1][0]*m[1][0] + m[2][0]*m[2][0])
}

// inverse is right for an even scale, which is all that the model uses.
func (m matrix) inverse() matrix {
	back := scaling(1)
	for r := range 3 {
		for c := range 3 {
			back[r][c] = m[c][r] / (m.scale() * m.scale())
		}
	}
	return back.times(scaling(1).at([3]float64{-m[0][3], -m[1][3], -m[2][3]}))
}

// near allows for float32, and for angles that are rounded to a ten-thousandth of a degree.
func (m matrix) near(n matrix) bool {
	for r := range 3 {
		for c, tolerance := range []float64{1e-4 * m.scale(), 1e-4 * m.scale(), 1e-4 * m.scale(), 0.02 + 1e-4*math.Abs(m[r][3])} {
			if math.Abs(m[r][c]-n[r][c]) > tolerance {
				return false
			}
		}
	}
	return true
}

// storedMatrix reads an object's transform, turning each axis by Rodrigues' formula.
func storedMatrix(object document.Node) matrix {
	q, scale, position, m := object.Vector("rotation"), object.Vector("scale3"), object.Vector("position"), scaling(1)
	cross := func(v [3]float64) [3]float64 {
		return [3]float64{q[1]*v[2] - q[2]*v[1], q[2]*v[0] - q[0]*v[2], q[0]*v[1] - q[1]*v[0]}
	}
	for c := range 3 {
		var axis [3]float64
		axis[c] = scale[c]
		for r := range 3 {
			m[r][c] = axis[r] + 2*q[3]*cross(axis)[r] + 2*cross(cross(axis))[r]
		}
	}
	return m.at([3]float64(position[:3]))
}
