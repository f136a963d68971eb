package geom_test

import (
	"math"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/base/geom"
	"github.com/refold/refold/internal/testutil/corpus"
)

func samePoint(a, b geom.Vec3) bool {
	return math.Abs(a[0]-b[0])+math.Abs(a[1]-b[1])+math.Abs(a[2]-b[2]) < 1e-6
}

func TestRotationsTurnAboutXThenZThenY(t *testing.T) {
	for _, c := range []struct{ angles, from, to geom.Vec3 }{
		{geom.Vec3{0, 0, 90}, geom.Vec3{1, 0, 0}, geom.Vec3{0, 1, 0}},
		{geom.Vec3{90, 0, 0}, geom.Vec3{0, 1, 0}, geom.Vec3{0, 0, 1}},
		{geom.Vec3{0, 90, 0}, geom.Vec3{0, 0, 1}, geom.Vec3{1, 0, 0}},
		{geom.Vec3{90, 0, 90}, geom.Vec3{0, 0, 1}, geom.Vec3{1, 0, 0}},
		{geom.Vec3{0, 90, 90}, geom.Vec3{0, 1, 0}, geom.Vec3{0, 0, 1}},
	} {
		if got := geom.FromEuler(c.angles).Matrix().Apply(c.from); !samePoint(got, c.to) {
			t.Errorf("%v takes %v to %v, want %v", c.angles, c.from, got, c.to)
		}
	}
}

func TestEulerGivesTheAnglesThatPeopleTyped(t *testing.T) {
	for given, want := range map[geom.Vec3]geom.Vec3{
		{0, 0, 135}: {0, 0, 135}, {0, 0, 180}: {0, 0, 180}, {0, 0, -180}: {0, 0, 180}, {0, 0, 270}: {0, 0, -90}, {0, 0, 360}: {},
		{0, 180, 0}: {0, 180, 0}, {180, 0, 0}: {180, 0, 0}, {10, 20, 30}: {10, 20, 30}, {0, 0, 0.01}: {0, 0, 0.01}, {0, 45, 90}: {0, 45, 90},
	} {
		q := geom.FromEuler(given)
		for i := range q {
			q[i] = float64(float32(q[i])) // as a file holds it
		}
		if got := q.Euler(); got != want {
			t.Errorf("%v reads back as %v, want %v", given, got, want)
		}
	}
	if got := (geom.Quat{}).Euler(); got != (geom.Vec3{}) {
		t.Errorf("a zero quaternion reads as %v", got)
	}
}

func drawVector(t *rapid.T, from ...float64) geom.Vec3 {
	return geom.Vec3(rapid.SliceOfN(rapid.SampledFrom(from), 3, 3).Draw(t, "vector"))
}

func drawTransform(t *rapid.T) geom.Transform {
	return geom.Transform{
		Position: drawVector(t, 0, 1, -20, 3.5),
		Rotation: geom.FromEuler(drawVector(t, 0, 0, 0, 90, -90, 180, 33, -140)),
		Scale:    drawVector(t, 1, 1, 1, -1, 2, 0.5),
	}
}

func TestEulerKeepsTheRotation(t *testing.T) {
	corpus.Check(t, func(t *rapid.T) {
		q := drawTransform(t).Rotation.Times(drawTransform(t).Rotation)
		if back := geom.FromEuler(q.Euler()); math.Abs(back.Dot(q)) < 1-1e-11 {
			t.Fatalf("%v came back as %v", q, back)
		}
	})
}

func TestComposeAndRelativeAreExactWhenTheySaySo(t *testing.T) {
	corpus.Check(t, func(t *rapid.T) {
		parent, child := drawTransform(t), drawTransform(t)
		world, composed := parent.Compose(child)
		local, related := parent.Relative(child)
		if s := parent.Scale; math.Abs(s[0]) == math.Abs(s[1]) && math.Abs(s[1]) == math.Abs(s[2]) && (!composed || !related) {
			t.Fatalf("the even scale %v slants nothing", s)
		}
		if !samePoint(world.Position, parent.Apply(child.Position)) || !samePoint(parent.Apply(local.Position), child.Position) {
			t.Fatal("the position moved")
		}
		for _, p := range []geom.Vec3{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}} {
			if composed && !samePoint(world.Apply(p), parent.Apply(child.Apply(p))) {
				t.Fatalf("Compose gave %v", world)
			}
			if related && !samePoint(parent.Apply(local.Apply(p)), child.Apply(p)) {
				t.Fatalf("Relative gave %v", local)
			}
		}
	})
}

func TestSlantsAndFlatAxesAreNotExact(t *testing.T) {
	wide, flat, turned := geom.Identity, geom.Identity, geom.Identity
	wide.Scale[0], flat.Scale[0], turned.Rotation, turned.Position = 2, 0, geom.FromEuler(geom.Vec3{0, 0, 45}), geom.Vec3{3, 4, 0}
	if _, exact := wide.Compose(turned); exact {
		t.Error("a slant counts as exact")
	}
	if local, exact := flat.Relative(turned); exact || local.Position != turned.Position {
		t.Errorf("under a flat parent: %v, exact %v", local, exact)
	}
}

func TestTidyRemovesOnlyDust(t *testing.T) {
	for _, c := range [][3]float64{{99.99999, 100, 100}, {-1e-6, 100, 0}, {99.9999, 100, 99.9999}, {1e-6, 1e-6, 1e-6}} {
		if got := geom.Tidy(c[0], c[1]); got != c[2] || math.Signbit(got) {
			t.Errorf("Tidy(%v, %v) = %v, want %v", c[0], c[1], got, c[2])
		}
	}
}
