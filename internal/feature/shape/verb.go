package shape

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/schema/physics"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns the shape verbs.
func Ops() []*verb.Op { return []*verb.Op{boxOp(), sphereOp(), hullOp(), chainOp(), solidOp()} }

func boxOp() *verb.Op {
	return shapeOp(Box, "Make a collision box of an image's size", "The result is a collision object with one box.",
		"shape box images/player.png --trim -o main/player.collisionobject", "shape box main/coin.go sprite --type trigger --group coin --mask player")
}

func sphereOp() *verb.Op {
	return shapeOp(Sphere, "Make the smallest circle that holds every visible pixel", "The result is a collision object with one sphere.",
		"shape sphere images/coin.png -o main/coin.collisionobject", "shape sphere main/player.go sprite --type kinematic --group player --mask coin")
}

func hullOp() *verb.Op {
	return shapeOp(Hull, "Make a convex shape that holds every visible pixel",
		"The result is a .convexshape. To reach --max-points it grows by the least area, and never cuts in.",
		"shape hull images/player.png -m 8 -o main/player.convexshape --preview hull.png", "shape hull main/player.go sprite --type kinematic")
}

func chainOp() *verb.Op {
	return shapeOp(Chain, "Make a static outline of thin boxes along every contour", "The result is a collision object. Holes and islands get their own boxes.",
		"shape chain images/player.png -e 1 -g ground --mask player -o main/ground.collisionobject")
}

func solidOp() *verb.Op {
	return shapeOp(Solid, "Cut a concave image into a few convex shapes",
		"Each piece is a numbered .convexshape with a kinematic collision object. -o NAME.go puts those in one game object.",
		"shape solid images/player.png -o main/ship.go", "shape solid main/player.go sprite --group player --mask coin")
}

func shapeOp(kind Kind, summary, details string, examples ...string) *verb.Op {
	return &verb.Op{
		Name: "shape " + string(kind), Group: verb.Editing, Effect: verb.Edits, Summary: summary, Examples: examples,
		Details: details + "\n\nWith FILE TARGET of a sprite in place of IMAGE, the shape is added to the sprite's object. It follows\n" +
			"the pivot, flips and transform, and a second run replaces it.",
		New: func() verb.Handler {
			return &trace{Options: Options{Kind: kind, AlphaThreshold: 1, MaxPoints: physics.MaxHullPoints, Epsilon: 2, Thickness: 2}}
		},
	}
}

type trace struct {
	verb.Subject
	Options
	settings                   Settings
	masks                      []string
	output, preview, animation string
	frame                      int
}

func (o *trace) Params() []verb.Param {
	params := []verb.Param{
		verb.Text("file", &o.File, "the image, or the file that holds a sprite").At("IMAGE|FILE").Alias("image"),
		verb.Text("target", &o.Target, "the sprite whose object gets the shape").At("TARGET").Optional(),
		verb.Text("output", &o.output, "write this file, not standard output: ."+strings.Join(o.Kind.Extensions(), ", .")).Letter("o").Shown("FILE"),
	}
	if o.Kind == Box {
		params = append(params, verb.Switch("trim", &o.Trim, "fit the visible pixels, not the whole image"))
	}
	if o.Kind.IsPolygons() {
		params = append(params, verb.Integer("max_points", &o.MaxPoints, 3, physics.MaxHullPoints, "the most corners of a polygon").Letter("m"))
	}
	if o.Kind == Hull {
		params = append(params, verb.Number("inset", &o.Inset, 0, 99, "shrink the hull towards its centre by this percentage").Letter("i"))
	}
	if o.Kind == Chain || o.Kind == Solid {
		params = append(params, verb.Number("epsilon", &o.Epsilon, 0, picture.MaxSide, "how many pixels the shape may be off the true contour").Letter("e"))
	}
	if o.Kind == Chain {
		params = append(params, verb.Number("thickness", &o.Thickness, 0.01, picture.MaxSide, "half the thickness of each box").Letter("t"))
	}
	return append(params,
		verb.Integer("alpha_threshold", &o.AlphaThreshold, 1, 255, "the least alpha of a visible pixel").Letter("a"),
		verb.Integer("min_area", &o.MinArea, 0, picture.MaxSide*picture.MaxSide, "drop specks, and fill holes, of fewer pixels"),
		verb.Text("preview", &o.preview, "also draw the shape over the image, into this file").Shown("PNG"),
		o.setting("type", "the body's type: dynamic, kinematic, static or trigger (default "+o.Kind.UsualType()+")").Shown("TYPE"),
		o.setting("group", "the body's collision group").Letter("g").Shown("NAME"),
		verb.Texts("mask", &o.masks, "a group that it collides with; may be repeated").Shown("NAME"),
		o.amount("friction", "the body's friction (default 0.1)"), o.amount("restitution", "the body's bounce (default 0.5)"),
		verb.Text("animation", &o.animation, "of a sprite, the animation to trace in place of its default one").Shown("NAME"),
		verb.Integer("frame", &o.frame, 0, math.MaxInt32, "of a sprite, the frame to trace, from 0"),
		o.OwnParam(),
		verb.Switch("force", &o.Options.Force, "replace files and shapes that an earlier run did not make"),
	)
}

// setting is an argument that sets the collision object's field of the same name.
func (o *trace) setting(name, help string) verb.Param {
	return verb.TextFunc(name, help, func(v value.Value) error {
		o.settings = append(o.settings, field.Assign(name, v))
		_, err := field.Input{}.Spell(field.Stored(schema.TypeByExtension("collisionobject").Message(), name), v)
		return err
	})
}

func (o *trace) amount(name, help string) verb.Param {
	return verb.NumberFunc(name, 0, 1000, help, func(n float64) error {
		o.settings = append(o.settings, field.Assign(name, value.Float(n)))
		return nil
	})
}

func (o *trace) Run(c *verb.Call) (verb.Result, error) {
	if len(o.masks) > 0 {
		o.settings = append(o.settings, field.Assign("mask", value.Strings(o.masks)))
	}
	f, err := c.File(o.File)
	switch {
	case err != nil:
		return nil, err
	case o.Target != "" && f.Type == nil:
		return nil, diag.Usagef("a TARGET goes with a collection or game object; an image's shape is written with -o %s", o.Target)
	case o.Target != "":
		return o.attach(c)
	case f.Type != nil:
		return nil, diag.Usagef("%s is not an image; to trace a sprite in it, name the sprite as TARGET", f.Name)
	case o.animation != "" || o.frame != 0:
		return nil, diag.Usagef("--animation and --frame go with FILE TARGET of a sprite")
	}
	to, err := o.destination(c)
	if err != nil {
		return nil, err
	}
	pixels, err := picture.Read(f)
	if err != nil {
		return nil, err
	}
	traced, err := o.trace(c, f, pixels)
	if err != nil {
		return nil, err
	}
	result := &Shapes{Shapes: []Traced{describeShape(f, pixels, traced)}}
	if bodiless := to == nil && o.Kind.IsPolygons() || to != nil && o.Kind == Hull && to.Type.Extension == "convexshape"; bodiless && len(o.settings) > 0 {
		c.Notef("a convex shape has no type, group, mask, friction or restitution; -o NAME.collisionobject writes its body too")
	}
	if to == nil {
		result.Contents, err = traced.Text(o.settings)
		return result, err
	}
	return result, traced.Write(to, o.settings)
}

// destination returns the file that -o names, or nil.
func (o *trace) destination(c *verb.Call) (*project.File, error) {
	if o.output == "" || o.output == "-" {
		return nil, nil
	}
	if o.Kind == Solid && schema.Extension(o.output) == "" && !c.IsFolder(c.Abs(o.output)) {
		o.output += ".convexshape"
	}
	extension := schema.Extension(o.output)
	if !slices.Contains(o.Kind.Extensions(), extension) {
		return nil, diag.Usagef("-o %s: shape %s writes a file that ends in .%s", o.output, o.Kind, strings.Join(o.Kind.Extensions(), " or ."))
	}
	return c.FileToCreate(o.output, true) // Write decides whether what is there may be replaced.
}

func (o *trace) attach(c *verb.Call) (verb.Result, error) {
	if o.output != "" {
		return nil, diag.Usagef("-o goes with an image; a sprite's shape is added to its object")
	}
	if o.preview != "" && model.IsPattern(o.Target) {
		return nil, diag.Usagef("--preview takes one sprite, not a pattern")
	}
	result := new(Shapes)
	return result, c.Each(&o.Subject, func(t model.Thing) error {
		if t.IsFile() {
			return verb.WholeFileError(t)
		}
		if err := t.Editable(); err != nil {
			return err
		}
		sprite, err := ReadSprite(t, o.animation, o.frame)
		if err != nil {
			return err
		}
		traced, err := o.trace(c, sprite.Source, sprite.Pixels)
		if err != nil {
			return err
		}
		placed := traced.Placed(sprite.Placement)
		described := describeShape(sprite.Source, sprite.Pixels, placed)
		described.Bodies, err = placed.Attach(t, o.settings)
		result.Shapes = append(result.Shapes, described)
		return err
	})
}

func (o *trace) trace(c *verb.Call, source *project.File, pixels image.Image) (*Shape, error) {
	traced, err := Trace(pixels, o.Options)
	if err != nil {
		return nil, source.Errorf("%v", err)
	}
	if traced.Opaque && o.Kind == Sphere {
		c.Notef("%s has no transparent pixels, so the circle goes round its rectangle", source.Name)
	} else if traced.Opaque && (o.Kind != Box || o.Trim) {
		c.Notef("%s has no transparent pixels, so the shape is its rectangle", source.Name)
	}
	if o.preview == "" {
		return traced, nil
	}
	if schema.Extension(o.preview) != "png" {
		return nil, diag.Usagef("--preview %s: the name must end in .png", o.preview)
	}
	to, err := c.FileToCreate(o.preview, true)
	if err != nil {
		return nil, err
	} else if sameFile(to, source) {
		return nil, diag.Usagef("--preview %s would replace the image itself", o.preview)
	}
	drawn, err := traced.Preview(pixels)
	if err != nil {
		return nil, err
	}
	return traced, verb.WritePicture(to, drawn, o.Options.Force)
}
