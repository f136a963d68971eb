package verb

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/field"
)

// Type is the form of an argument.
type Type uint8

// The forms of an argument.
const (
	TextType   Type = iota
	SwitchType      // true or false
	NumberType
	TextsType  // a list of strings, or one
	FieldsType // an object of FIELD: VALUE, or a list of "FIELD=VALUE"
	InputType  // a file's path, "-" for standard input, or in JSON the data itself
)

// Param is one argument of an operation.
type Param struct {
	Name        string // as in JSON; a flag has "-" for "_"
	Type        Type
	Help        string
	Placeholder string // such as FILE
	Positional  bool
	Required    bool
	Implied     bool   // It is required on the command line but not in JSON. A flag may also be left out with --json.
	Unless      string // an argument that takes this one's place when it is given
	Short       string
	Default     string
	Choices     []string
	aliases     []string // other names accepted in JSON
	assign      func(value.Value) error
}

// IsReplacedIn reports whether one of the arguments takes this one's place.
func (p Param) IsReplacedIn(args []value.Member) bool {
	return p.Unless != "" && slices.ContainsFunc(args, func(arg value.Member) bool { return arg.Name == p.Unless && arg.Value.Kind != value.Null })
}

// Flag returns the name on the command line.
func (p Param) Flag() string { return strings.ReplaceAll(p.Name, "_", "-") }

// At makes the argument a required word of the command line, rather than a flag.
func (p Param) At(placeholder string) Param {
	p.Placeholder, p.Positional, p.Required = placeholder, true, true
	return p
}

// Optional lets a word of the command line be left out.
func (p Param) Optional() Param {
	p.Required = false
	return p
}

// OptionalInJSON requires the argument on the command line only.
func (p Param) OptionalInJSON() Param {
	p.Implied = true
	return p
}

// Letter gives the flag a short form.
func (p Param) Letter(letter string) Param {
	p.Short = letter
	return p
}

// Alias accepts other names for the argument in JSON.
func (p Param) Alias(names ...string) Param {
	p.aliases = names
	return p
}

// OneOf refuses any value but these.
func (p Param) OneOf(choices ...string) Param {
	p.Choices = choices
	return p
}

// Shown names the value in the help page.
func (p Param) Shown(placeholder string) Param {
	p.Placeholder = placeholder
	return p
}

// TextFunc is an argument whose value a function reads.
func TextFunc(name, help string, read func(value.Value) error) Param {
	return Param{Name: name, Type: TextType, Help: help, assign: read}
}

// Text is an argument that takes a string.
func Text(name string, to *string, help string) Param {
	return Param{Name: name, Type: TextType, Help: help, assign: func(v value.Value) error {
		if *to = v.Text; !v.IsScalar() {
			return fmt.Errorf("%s takes a string, not %s", name, v.Kind)
		}
		return nil
	}}
}

// Switch is an argument that is true or false.
func Switch(name string, to *bool, help string) Param {
	return Param{Name: name, Type: SwitchType, Help: help, assign: func(v value.Value) (err error) {
		*to, err = field.Boolean(name, v)
		return err
	}}
}

// NumberFunc is a number within limits, which is handed to take.
func NumberFunc(name string, least, most float64, help string, take func(float64) error) Param {
	return Param{Name: name, Type: NumberType, Help: help, Placeholder: "N", assign: func(v value.Value) error {
		n, err := field.Number(name, v, 64)
		if err != nil {
			return err
		} else if n < least || n > most {
			return fmt.Errorf("%s must be from %s to %s, not %s", name, plainNumber(least), plainNumber(most), v.Text)
		}
		return take(n)
	}}
}

func plainNumber(n float64) string { return strconv.FormatFloat(n, 'f', -1, 64) }

// Number is a number within limits. What the variable holds now is its default.
func Number(name string, to *float64, least, most float64, help string) Param {
	p := NumberFunc(name, least, most, help, func(n float64) error {
		*to = n
		return nil
	})
	p.Default = plainNumber(*to)
	return p
}

// Integer is Number for a whole number.
func Integer(name string, to *int, least, most int, help string) Param {
	p := NumberFunc(name, float64(least), float64(most), help, func(n float64) error {
		if *to = int(n); float64(*to) != n {
			return fmt.Errorf("%s takes a whole number, not %s", name, plainNumber(n))
		}
		return nil
	})
	p.Default = strconv.Itoa(*to)
	return p
}

// Paths is the files and folders of a verb that takes the whole project when there are none.
func Paths(to *[]string) Param {
	return Texts("paths", to, "files or folders; the whole project when left out").At("PATH").Optional().Alias("file", "files")
}

// Texts is an argument that may be given several times.
func Texts(name string, to *[]string, help string) Param {
	return Param{Name: name, Type: TextsType, Help: help, assign: func(v value.Value) error {
		items := v.Items
		if v.Kind != value.List {
			items = []value.Value{v}
		}
		for _, item := range items {
			if *to = append(*to, item.Text); !item.IsScalar() {
				return fmt.Errorf("%s takes a list of strings, not %s", name, item.Kind)
			}
		}
		return nil
	}}
}

// Fields is the FIELD=VALUE words at the end of a command line.
func Fields(to *[]value.Member, help string) Param {
	return Param{Name: "fields", Type: FieldsType, Help: help, Placeholder: "FIELD=VALUE", Positional: true, assign: func(v value.Value) error {
		if *to = v.Members; v.Kind != value.Object && v.Kind != value.List {
			return fmt.Errorf(`fields takes an object such as {"position": [10, 20]}, not %s`, v.Kind)
		}
		for _, item := range v.Items {
			member, ok := field.Split(item.Text)
			if !ok {
				return fmt.Errorf("expected FIELD=VALUE, found %q; write it as one word, as in position=1,2, and quote a value that has spaces", item.Text)
			}
			*to = append(*to, member)
		}
		return nil
	}}
}

// Input is data that comes from a file, from standard input or, in JSON, from the argument itself.
func Input(name string, to *value.Value, help string) Param {
	return Param{Name: name, Type: InputType, Help: help, assign: func(v value.Value) error {
		*to = v
		return nil
	}}
}

// bind gives a new handler its arguments.
func (o *Op) bind(args []value.Member) (Handler, error) {
	h := o.New()
	params := h.Params()
	given := make([]bool, len(params))
	for _, arg := range args {
		name := strings.ReplaceAll(arg.Name, "-", "_")
		i := slices.IndexFunc(params, func(p Param) bool { return p.Name == name })
		if i < 0 {
			i = slices.IndexFunc(params, func(p Param) bool {
				return slices.Contains(p.aliases, name) || p.Type == TextsType && p.Name == name+"s"
			})
		}
		if i < 0 && name == "target" && o.ForThings != "" {
			return nil, o.NotForThings("")
		} else if i < 0 {
			return nil, diag.Usagef("%s has no argument %q%s", o.Name, arg.Name, suggestParam(name, params))
		}
		if arg.Value.Kind == value.Null {
			continue
		}
		if p := params[i]; given[i] && p.Type != TextsType && p.Type != FieldsType {
			return nil, diag.Usagef("%s is given twice, the second time as %q", p.Name, arg.Name)
		}
		if p := params[i]; len(p.Choices) > 0 && !slices.Contains(p.Choices, arg.Value.Text) {
			return nil, diag.Usagef("%s cannot be %q%s", p.Name, arg.Value.Text, diag.Suggest(arg.Value.Text, p.Choices))
		}
		if err := params[i].assign(arg.Value); err != nil {
			return nil, diag.Usagef("%v", err)
		}
		given[i] = true
	}
	for i, p := range params {
		if p.Required && !p.Implied && !given[i] && !p.IsReplacedIn(args) {
			return nil, diag.Usagef("%s needs %q: %s", o.Name, p.Name, p.Help)
		}
	}
	return h, nil
}

func suggestParam(name string, params []Param) string {
	names := make([]string, len(params))
	for i, p := range params {
		names[i] = p.Name
	}
	advice := diag.DidYouMean(diag.NearMiss(name, names))
	if name == "dry_run" || name == "strict" {
		advice = "; give it for the whole batch, not in an operation"
	} else if advice == "" && slices.Contains(names, "fields") {
		advice = fmt.Sprintf(`; a field goes in "fields": {%q: …}`, name)
	}
	return advice + " (it takes " + diag.List(names) + ")"
}
