package ops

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
	Text   Type = iota
	Switch      // true or false
	Number
	Texts  // a list of strings, or one
	Fields // an object of FIELD: VALUE, or a list of "FIELD=VALUE"
	Input  // a file's path, "-" for standard input, or in JSON the data itself
)

// Param is one argument of an operation.
type Param struct {
	Name        string // as in JSON; a flag has "-" for "_"
	Type        Type
	Help        string
	Placeholder string // such as FILE
	Positional  bool
	Required    bool
	Implied     bool // required on the command line but not in JSON; a flag may be left out with --json
	Short       string
	Default     string
	Choices     []string
	aliases     []string // other names accepted in JSON
	assign      func(value.Value) error
}

// Flag returns the name on the command line.
func (p Param) Flag() string { return strings.ReplaceAll(p.Name, "_", "-") }

func (p Param) at(placeholder string) Param {
	p.Placeholder, p.Positional, p.Required = placeholder, true, true
	return p
}

func (p Param) optional() Param {
	p.Required = false
	return p
}

func (p Param) impliedInJSON() Param {
	p.Implied = true
	return p
}

func (p Param) short(letter string) Param {
	p.Short = letter
	return p
}

func (p Param) also(names ...string) Param {
	p.aliases = names
	return p
}

func (p Param) shown(placeholder string) Param {
	p.Placeholder = placeholder
	return p
}

func text(name string, to *string, help string) Param {
	return Param{Name: name, Type: Text, Help: help, assign: func(v value.Value) error {
		if *to = v.Text; !v.IsScalar() {
			return fmt.Errorf("%s takes a string, not %s", name, v.Kind)
		}
		return nil
	}}
}

func toggle(name string, to *bool, help string) Param {
	return Param{Name: name, Type: Switch, Help: help, assign: func(v value.Value) (err error) {
		*to, err = field.Boolean(name, v)
		return err
	}}
}

// numeric is a number within limits, which is handed to take.
func numeric(name string, least, most float64, help string, take func(float64) error) Param {
	return Param{Name: name, Type: Number, Help: help, Placeholder: "N", assign: func(v value.Value) error {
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

// number and whole show what is in place as the default.
func number(name string, to *float64, least, most float64, help string) Param {
	p := numeric(name, least, most, help, func(n float64) error {
		*to = n
		return nil
	})
	p.Default = plainNumber(*to)
	return p
}

func whole(name string, to *int, least, most int, help string) Param {
	p := numeric(name, float64(least), float64(most), help, func(n float64) error {
		if *to = int(n); float64(*to) != n {
			return fmt.Errorf("%s takes a whole number, not %s", name, plainNumber(n))
		}
		return nil
	})
	p.Default = strconv.Itoa(*to)
	return p
}

func texts(name string, to *[]string, help string) Param {
	return Param{Name: name, Type: Texts, Help: help, assign: func(v value.Value) error {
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

func assignments(to *[]value.Member, help string) Param {
	return Param{Name: "fields", Type: Fields, Help: help, Placeholder: "FIELD=VALUE", Positional: true, assign: func(v value.Value) error {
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

func input(name string, to *value.Value, help string) Param {
	return Param{Name: name, Type: Input, Help: help, assign: func(v value.Value) error {
		*to = v
		return nil
	}}
}

// bind gives a new handler its arguments.
func (o *Op) bind(args []value.Member) (handler, error) {
	h := o.new()
	params := h.params()
	given := make([]bool, len(params))
	for _, arg := range args {
		name := strings.ReplaceAll(arg.Name, "-", "_")
		i := slices.IndexFunc(params, func(p Param) bool { return p.Name == name })
		if i < 0 {
			i = slices.IndexFunc(params, func(p Param) bool { return slices.Contains(p.aliases, name) || p.Type == Texts && p.Name == name+"s" })
		}
		if i < 0 {
			return nil, diag.Usagef("%s has no argument %q%s", o.Name, arg.Name, suggestParam(name, params))
		}
		if arg.Value.Kind == value.Null {
			continue
		}
		if p := params[i]; given[i] && p.Type != Texts && p.Type != Fields {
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
		if p.Required && !p.Implied && !given[i] {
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

// Usage returns the operation's command line, with the flags that it cannot do without.
func (o *Op) Usage() string {
	words := []string{o.Name}
	for _, p := range o.Params() {
		if !p.Positional {
			if p.Required || p.Implied {
				words = append(words, "--"+p.Flag(), p.Placeholder)
			}
			continue
		}
		word := p.Placeholder
		if p.Type == Texts || p.Type == Fields {
			word += "..."
		}
		if !p.Required {
			word = "[" + word + "]"
		}
		words = append(words, word)
	}
	return strings.Join(words, " ")
}

// Positionals names the words of a command line that are not flags.
func (o *Op) Positionals(words []string) ([]value.Member, error) {
	params := slices.DeleteFunc(o.Params(), func(p Param) bool { return !p.Positional })
	takesFields := slices.ContainsFunc(params, func(p Param) bool { return p.Type == Fields })
	var args []value.Member
	for i, p := range params {
		switch {
		case len(words) == 0 && p.Required:
			return nil, diag.Usagef("%s needs %s: %s", o.Name, p.Placeholder, p.Help)
		case len(words) == 0:
		case p.Type == Texts || p.Type == Fields:
			count := max(1, len(words)-len(params[i+1:])) // the arguments behind a list get a word each
			args, words = append(args, value.Field(p.Name, value.Strings(words[:count]))), words[count:]
		case takesFields && p.Name != "file" && isAssignment(words[0]):
			if p.Required {
				return nil, diag.Usagef("%s needs %s before the fields: %s", o.Name, p.Placeholder, p.Help)
			}
		default:
			args, words = append(args, value.Field(p.Name, value.Text(words[0]))), words[1:]
		}
	}
	if len(words) > 0 {
		return nil, diag.Usagef("%s does not expect %q", o.Name, words[0])
	}
	return args, nil
}

func isAssignment(word string) bool {
	_, ok := field.Split(word)
	return ok
}
