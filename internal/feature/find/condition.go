package find

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// A condition is a field that a query names, and what its value must be. Without an operator, any value will do.
type condition struct {
	name     string // as it was typed
	path     field.Path
	operator string
	given    string
	limit    float64 // for the operators that order numbers
}

func parseCondition(text string) (c condition, err error) {
	end, inBrackets := -1, false
	for i := 0; i < len(text) && end < 0; i++ {
		if inBrackets = text[i] == '[' || inBrackets && text[i] != ']'; !inBrackets && strings.IndexByte("=!~<>", text[i]) >= 0 {
			end = i
		}
	}
	for _, operator := range []string{"!=", "~=", "<=", ">=", "=", "<", ">"} {
		if given, has := strings.CutPrefix(text[max(end, 0):], operator); has && c.operator == "" {
			c = condition{name: strings.TrimSpace(text[:end]), operator: operator, given: given}
		}
	}
	if c.operator == "" {
		return c, diag.Usagef("%q is not a condition: write FIELD=VALUE, FIELD!=VALUE, FIELD~=GLOB, FIELD<N or FIELD>N, in quotes if it has < or >", text)
	}
	if c.path, err = field.ParsePath(c.name); err != nil {
		return c, err
	}
	if c.orders() {
		if c.limit, err = field.Number(c.name+c.operator, value.Text(c.given), 64); err != nil {
			return c, diag.Usagef("%v", err)
		}
	} else if c.operator == "~=" && !doublestar.ValidatePattern(c.given) {
		return c, diag.Usagef("%q is not a glob: a bracket or brace is never closed", c.given)
	}
	return c, nil
}

func (c *condition) orders() bool { return strings.ContainsAny(c.operator, "<>") }

// A test is a condition as it applies to one form. A value is equal to the given one if set would leave it as it is,
// which is tried on a blank block.
type test struct {
	*condition
	form  *form
	input field.Input

	unknown error // why the schema does not have the field here; a file or a script still may
	unfit   error // why the field cannot be compared so
	blank   bool  // a blank block has the field
	stored  *schema.Field
	wanted  value.Value
}

func newTest(c *condition, f *form, input field.Input) *test {
	t := &test{condition: c, form: f, input: input}
	if f.lacks(c.path[0].Name) {
		t.unknown = &field.UnknownError{Name: c.path[0].Name}
		return t
	} else if slices.ContainsFunc(f.Extra, c.path.Is) {
		return t
	}
	block, path := t.newBlank()
	present, err := field.Get(block, path)
	if err != nil && (len(path) > 1 || !field.Knows(block, path[0].Name)) {
		t.unknown = err
		return t
	}
	t.blank, t.stored = true, field.Stored(block.Message(), path[0].Name)
	switch {
	case c.operator == "=" || c.operator == "!=":
		t.wanted, t.unfit = t.after(block, path, c.given)
	case c.orders() && err == nil && !isNumber(present):
		t.unfit = fmt.Errorf("%s is not one number, so %s does not apply; for an axis or an entry, write a path such as position.x or textures[0]", c.name, c.operator)
	}
	return t
}

func isNumber(v value.Value) bool {
	_, err := strconv.ParseFloat(v.Text, 64)
	return err == nil && v.Kind != value.String
}

// newBlank returns the innermost blank block on the field's path, and the rest of the path. Each list on the way has one entry.
func (t *test) newBlank() (document.Node, field.Path) {
	block, path := t.form.blank(t.path[0].Name), slices.Clone(t.path)
	for {
		step := &path[0]
		f := block.Message().Field(step.Name)
		isShortcut := slices.ContainsFunc(field.Shortcuts(block.Message()), func(s field.Shortcut) bool { return s.Name == step.Name })
		if f == nil || isShortcut || f.Is(schema.Repeated) == (step.Pick == field.Whole) {
			return block, path
		}
		if len(path) > 1 && f.Kind == schema.Block && f.Message().Axes == 0 {
			block, path = blankIn(block, f), path[1:]
			continue
		}
		if f.Is(schema.Repeated) {
			if *step = (field.Step{Name: f.Name, Pick: field.ByPosition}); f.Kind == schema.Block {
				block.Append(f.Name)
			} else {
				block.AppendValue(f.Name, f.Default)
			}
		}
		return block, path
	}
}

// after returns what get gives once the text is set.
func (t *test) after(block document.Node, path field.Path, text string) (value.Value, error) {
	if err := t.input.Set(block, field.Assignment{Path: path, Value: value.Text(text)}); err != nil {
		return value.Value{}, err
	}
	return field.Get(block, path)
}

// holds reports whether a thing's value meets the condition. With [*] in the path, any one entry may.
func (t *test) holds(thing model.Thing, got value.Value) bool {
	values := []value.Value{got}
	for _, step := range t.path {
		if step.Pick == field.Every {
			var entries []value.Value
			for _, list := range values {
				entries = append(entries, list.Items...)
			}
			values = entries
		}
	}
	met := slices.ContainsFunc(values, t.isMetBy)
	if !met && len(t.path) == 1 && got.Kind == value.String && thing.Node.Is("GuiNode") {
		behind := gui.PathBehind(thing.Node, t.path[0].Name)
		met = behind != "" && (t.operator == "~=" && t.isMetBy(value.Text(behind)) || t.operator != "~=" && t.isPath(behind))
	}
	return met != (t.operator == "!=")
}

func (t *test) isMetBy(v value.Value) bool {
	switch t.operator {
	case "=", "!=":
		return t.isEqual(v)
	case "~=":
		if v.Kind == value.Name && t.stored != nil && t.stored.Kind == schema.Enum && matchesGlob(t.given, field.ShortName(t.stored.Enum(), v.Text)) {
			return true
		}
		return (v.IsScalar() || v.Text != "") && matchesGlob(t.given, v.Text) || slices.ContainsFunc(v.Items, t.isMetBy)
	}
	number, _ := strconv.ParseFloat(v.Text, 64)
	return isNumber(v) && (number == t.limit && strings.HasSuffix(t.operator, "=") || number < t.limit && t.operator[0] == '<' || number > t.limit && t.operator[0] == '>')
}

// matchesGlob lets * stand for slashes too, so that *.atlas takes every atlas.
func matchesGlob(glob, text string) bool {
	flat := func(s string) string { return strings.ReplaceAll(s, "/", "\x00") }
	return doublestar.MatchUnvalidated(flat(glob), flat(text)) || doublestar.MatchUnvalidated(glob, text)
}

func (t *test) isEqual(v value.Value) bool {
	if !t.blank {
		return t.looksEqual(v)
	}
	wanted := t.wanted
	if !v.IsScalar() && v.Text != "" { // position=1,2 leaves z as it is, so the blank starts from this value
		block, path := t.newBlank()
		if present, err := t.after(block, path, v.Text); err == nil {
			v = present
			wanted, _ = t.after(block, path, t.given) // newTest has tried it
		}
	}
	return t.isSame(v, wanted)
}

func (t *test) isSame(a, b value.Value) bool {
	first, second := numbersIn(a), numbersIn(b)
	switch {
	case first != nil && second != nil:
		tolerance := 0.0
		if strings.HasPrefix(strings.TrimSpace(t.given), "#") { // the editor rounds what its colour picker gives
			tolerance = 0.5 / 255
		}
		return slices.EqualFunc(first, second, func(x, y float64) bool { return math.Abs(x-y) <= tolerance })
	case a.IsScalar() || a.Text != "":
		return a.Text == b.Text
	case a.Kind != value.List:
		return slices.Equal(a.AppendJSON(nil), b.AppendJSON(nil))
	case t.stored != nil && t.stored.Is(schema.Set|schema.Sorted):
		byJSON := func(x, y value.Value) int { return slices.Compare(x.AppendJSON(nil), y.AppendJSON(nil)) }
		a.Items, b.Items = slices.SortedFunc(slices.Values(a.Items), byJSON), slices.SortedFunc(slices.Values(b.Items), byJSON)
	}
	return slices.EqualFunc(a.Items, b.Items, t.isSame)
}

// numbersIn returns the one number or the axes that a value is, and nil for any other.
func numbersIn(v value.Value) []float64 {
	if v.Kind != value.Number && (v.IsScalar() || v.Text == "") {
		return nil
	}
	numbers, _ := field.Numbers("", value.Text(v.Text), 64)
	return numbers
}

// looksEqual goes by the value alone, for script properties and for fields that the schema lacks.
func (t *test) looksEqual(v value.Value) bool {
	given := value.Text(t.given)
	if numbers := numbersIn(v); numbers != nil && len(numbers) <= 4 {
		wanted, err := field.Patch(t.name, numbers, given, 32)
		return err == nil && slices.EqualFunc(numbers, wanted, func(a, b float64) bool { return float32(a) == float32(b) })
	}
	switch v.Kind {
	case value.Bool:
		truth, err := field.Boolean(t.name, given)
		return err == nil && strconv.FormatBool(truth) == v.Text
	case value.Name:
		return strings.HasSuffix("_"+strings.ToUpper(v.Text), "_"+strings.ToUpper(t.given))
	case value.List:
		return slices.EqualFunc(v.Items, strings.Split(t.given, ","), func(item value.Value, text string) bool { return item.Text == text })
	default:
		return v.IsScalar() && (v.Text == t.given || strings.HasPrefix(v.Text, "/") && strings.Contains(t.given, ".") && t.isPath(v.Text))
	}
}

func (t *test) isPath(resource string) bool {
	given, err := t.input.Path(t.given)
	return err == nil && given == resource
}
