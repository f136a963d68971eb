package field

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// SetAll makes each assignment in turn.
func (in Input) SetAll(block document.Node, assignments []Assignment) error {
	for _, a := range assignments {
		if err := in.Set(block, a); err != nil {
			return err
		}
	}
	return nil
}

// Set makes one assignment at a path from a block. A JSON null unsets the field.
func (in Input) Set(block document.Node, a Assignment) error {
	if a.Value.Kind == value.Null && a.Mode == Replace {
		return Unset(block, a.Path)
	}
	if err := in.checkRotation(block, a); err != nil {
		return err
	}
	in.noteRange(block, a)
	in.noteLoneNumber(block, a)
	step := a.Path[0]
	if s := findShortcut(block.Message(), step.Name); s != nil {
		return in.setShortcut(block, s, a)
	}
	return in.setField(block, a)
}

func (in Input) setField(block document.Node, a Assignment) error {
	step, rest := a.Path[0], a.Path[1:]
	f := fieldOf(block.Message(), step.Name)
	switch {
	case f == nil:
		return in.setUnknown(block, a)
	case f.Is(schema.RuntimeOnly) && !in.Force && !in.Exact:
		return fmt.Errorf("%s is filled in by the build and does not belong in a source file; --force writes it anyway", f.Name)
	case step.Pick == Whole && len(rest) == 0 && f.Is(schema.Repeated):
		return in.setList(block, f, a)
	case len(rest) == 0 && a.Mode != Replace:
		return fmt.Errorf("+= and -= are for whole lists, and %s here is one value", f.Name)
	case step.Pick == Whole && !f.Is(schema.Repeated) && f.Kind == schema.Block:
		block.Ensure(f.Name)
	case step.Pick == Whole && len(rest) == 0:
		return in.setScalar(block, f, a.Value)
	default:
		openSlot(block, f, step)
	}
	nodes, err := pick(block, f, step)
	if err == nil && len(nodes) == 0 {
		err = fmt.Errorf("%s is empty, so [*] matches nothing", f.Name)
	}
	for i := 0; i < len(nodes) && err == nil; i++ {
		err = in.setAt(nodes[i], f, a)
	}
	return err
}

// setAt carries an assignment on from the node that its first step picked.
func (in Input) setAt(n document.Node, f *schema.Field, a Assignment) error {
	if len(a.Path) == 1 {
		return in.setEntry(n, f, a.Value)
	}
	inner, _, err := enter(n, f, a.Path[0], a.Path[1])
	if err != nil {
		return err
	}
	return in.Set(inner, Assignment{a.Path[1:], a.Mode, a.Value})
}

// openSlot adds a missing entry to the lists whose keys come from a material or a mesh,
// where naming a sampler is the natural way to start using it. A likely typo adds nothing.
func openSlot(block document.Node, f *schema.Field, step Step) {
	if f.Kind != schema.Block || f.Key != "sampler" && f.Message().Name != "ModelMaterial" {
		return
	}
	keys := block.Keys(f.Name)
	similar := diag.NearMiss(step.Key, keys)
	const digits = "0123456789"
	switch {
	case step.Pick == ByKey && (similar == "" || strings.TrimRight(similar, digits) == strings.TrimRight(step.Key, digits)):
		block.EnsureKeyed(f.Name, step.Key)
	case step.Pick == ByPosition && step.Position == 0 && len(keys) == 0:
		block.AppendKeyed(f.Name, firstSlot[f.Message().Name])
	}
}

// firstSlot is what the built-in materials call their first sampler, and the editor a model's only material.
var firstSlot = map[string]string{"SpriteTexture": "texture_sampler", "ModelTexture": "tex0", "ModelMaterial": "default"}

func (in Input) setScalar(block document.Node, f *schema.Field, v value.Value) error {
	if data := block.Get(f.Name).Opened(); data.Message() != nil {
		return in.Fill(data, f.Name, v)
	}
	spelled, err := in.Spell(f, v)
	if err == nil {
		block.Set(f.Name, spelled)
	}
	return err
}

// setEntry gives a value to a node that exists.
func (in Input) setEntry(n document.Node, f *schema.Field, v value.Value) error {
	if f.Kind != schema.Block {
		spelled, err := in.Spell(f, v)
		if err == nil {
			n.SetValue(spelled)
		}
		return err
	}
	v, err := v.Structured()
	if err != nil {
		return fmt.Errorf("%s: %w", f.Name, err)
	}
	if !n.IsBlock() {
		return fmt.Errorf("%s is not a block in the file; unset it first", f.Name)
	}
	if f.Message().Axes > 0 && v.Kind != value.Object {
		return setVector(n, f, v)
	}
	return in.Fill(n, f.Name, v)
}

func setVector(block document.Node, f *schema.Field, v value.Value) (err error) {
	if f.Is(schema.Colour) || f.Owner().Name == "Constant" {
		if strings.HasPrefix(v.Text, "#") && block.IsDefault() {
			block.SetFloat("w", 1) // a first colour is opaque unless it says otherwise
		}
		if v, err = Colour(f.Name, v); err != nil {
			return err
		}
	}
	v = unwrap(v)
	present := block.Axes(f.Message())
	given, _ := items(v)
	if f.Name == "scale" && len(given) == 1 {
		v = value.ListOf(given[0], given[0], given[0])
	}
	axes, err := Patch(f.Name, present[:f.Message().Axes], v, 32)
	if err != nil {
		return err
	}
	if f.Message().Name == "Quat" && (len(given) != 4 || [4]float64(axes) == [4]float64{}) {
		return fmt.Errorf("%s is a quaternion: four numbers, not all zero; for degrees, use euler=0,0,90 or euler.z=90", f.Name)
	}
	block.SetAxes(axes...)
	return nil
}

// Fill makes a block hold exactly what a JSON object says, in the shape that Get gives.
func (in Input) Fill(block document.Node, name string, v value.Value) error {
	v, err := v.Structured()
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	if v.Kind != value.Object {
		return fmt.Errorf("%s takes a JSON object, not %s; or set one field, as in %[1]s.FIELD=VALUE", name, describe(v))
	}
	var stale []string
	for child := range block.Children() {
		if _, given := v.Member(child.Name()); !given && !slices.Contains(stale, child.Name()) {
			stale = append(stale, child.Name())
		}
	}
	for _, name := range stale {
		block.Unset(name)
	}
	// An embedded component's type must be known before its data, and real fields before shortcuts.
	members := slices.Clone(v.Members)
	rank := func(m value.Member) int {
		if m.Name == "data" || fieldOf(block.Message(), m.Name) == nil {
			return 1
		}
		return 0
	}
	slices.SortStableFunc(members, func(a, b value.Member) int { return rank(a) - rank(b) })
	for _, m := range members {
		a := Assign(m.Name, m.Value)
		if m.Value.Kind == value.Null || fieldOf(block.Message(), m.Name) == nil {
			err = in.Set(block, a)
		} else {
			err = in.setField(block, a)
		}
		if err != nil {
			return within(name, err)
		}
	}
	block.Complete()
	return nil
}

// nestedError says where in a JSON tree a value was refused.
type nestedError struct {
	path string
	err  error
}

func (e *nestedError) Error() string { return "in " + e.path + ": " + e.err.Error() }

func within(name string, err error) error {
	if name == "" {
		return err
	}
	if nested, ok := errors.AsType[*nestedError](err); ok {
		return &nestedError{name + "." + nested.path, nested.err}
	}
	return &nestedError{name, err}
}

// Unset puts the field at a path back to its default, or removes the entries that it picks from a list.
func Unset(block document.Node, path Path) error {
	step, rest := path[0], path[1:]
	if s := findShortcut(block.Message(), step.Name); s != nil {
		return unsetShortcut(block, s, path)
	}
	f := fieldOf(block.Message(), step.Name)
	if f == nil && !block.Has(step.Name) {
		return unknownField(block, block.Message(), step.Name)
	}
	if step.Pick == Whole && len(rest) == 0 {
		block.Unset(step.Name)
		block.Get(step.Name).Opened().Complete()
		return nil
	}
	nodes, err := pick(block, f, step)
	if err != nil {
		return err
	}
	for _, n := range nodes {
		if len(rest) == 0 {
			n.Remove()
			continue
		}
		inner, message, err := enter(n, f, step, rest[0])
		if err == nil && inner.Exists() {
			err = Unset(inner, rest)
		} else if err == nil {
			_, err = get(inner, message, rest) // nothing to remove, but a misspelled name is still refused
		}
		if err != nil {
			return err
		}
	}
	return nil
}
