package verb

import (
	"path"
	"slices"
	"strings"

	"github.com/spf13/pflag"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/field"
)

// This file reads the words of a command line.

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
		if p.Type == TextsType || p.Type == FieldsType {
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
func (o *Op) Positionals(words []string, flags ...value.Member) ([]value.Member, error) {
	params := slices.DeleteFunc(o.Params(), func(p Param) bool { return !p.Positional || p.IsReplacedIn(flags) })
	takesFields := slices.ContainsFunc(params, func(p Param) bool { return p.Type == FieldsType })
	hasFlag := func(name string) bool {
		return slices.ContainsFunc(flags, func(f value.Member) bool { return f.Name == name })
	}
	if len(params) > 0 && params[0].Unless != "" && (hasFlag("where") || hasFlag("in")) {
		return nil, ErrNeedsEach
	}
	var args []value.Member
	given := words
	for i, p := range params {
		switch {
		case len(words) == 0 && p.Required:
			return nil, diag.Usagef("%s needs %s: %s%s", o.Name, p.Placeholder, p.Help, o.adviceForFiles(given, params[i:]))
		case len(words) == 0:
		case p.Type == TextsType || p.Type == FieldsType:
			count := max(1, len(words)-len(params[i+1:])) // Each argument after a list needs a word of its own.
			args, words = append(args, value.Field(p.Name, value.Strings(words[:count]))), words[count:]
		case takesFields && p.Name != "file" && IsAssignment(words[0]):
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

// adviceForFiles names the other verb, for a command line that is one argument short and has only paths of one type.
func (o *Op) adviceForFiles(words []string, missing []Param) string {
	if o.ForFiles == "" || len(words) == 0 || len(missing) > 1 && missing[1].Required || path.Ext(words[0]) != path.Ext(words[len(words)-1]) {
		return ""
	}
	advice := "; for a whole file or folder, use: refold " + o.ForFiles
	for _, word := range words {
		advice += " " + ShellWord(word)
	}
	return advice
}

// ErrNeedsEach refuses the arguments that narrow --each, without it.
var ErrNeedsEach = diag.Usagef("--where and --in need --each KIND, which takes the place of FILE and TARGET")

// IsAssignment reports whether a word has the form FIELD=VALUE.
func IsAssignment(word string) bool {
	_, ok := field.Split(word)
	return ok
}

// AddFlags declares the arguments that are flags. Parsing the set appends their values to the list.
func (o *Op) AddFlags(flags *pflag.FlagSet, into *[]value.Member) {
	for _, p := range o.Params() {
		if !p.Positional {
			flag := flags.VarPF(&flagValue{p, into}, p.Flag(), p.Short, p.Help)
			if p.Type == SwitchType {
				flag.NoOptDefVal = "true"
			}
		}
	}
}

// A flagValue hands a flag's text to the operation, which reads it as it would read JSON.
type flagValue struct {
	param Param
	into  *[]value.Member
}

func (f *flagValue) String() string { return f.param.Default }

func (f *flagValue) Set(text string) error {
	given := value.Text(text)
	if f.param.Type == SwitchType && text == "true" {
		given = value.Boolean(true)
	}
	*f.into = append(*f.into, value.Field(f.param.Name, given))
	return nil
}

func (f *flagValue) Type() string {
	if f.param.Type == SwitchType {
		return "bool"
	}
	return f.param.Placeholder
}

// Parse reads a command line from the verb on. It leaves out the flags that are not arguments of the operation, such as --json.
func (t Table) Parse(words []string) (*Op, []value.Member, error) {
	count := min(2, len(words))
	op, err := t.Lookup(strings.Join(words[:count], " "))
	if err != nil && count == 2 {
		count = 1
		op, err = t.Lookup(words[0])
	}
	if err != nil {
		return nil, nil, err
	}
	var named []value.Member
	flags := pflag.NewFlagSet(op.Name, pflag.ContinueOnError)
	op.AddFlags(flags, &named)
	for _, name := range []string{"json", "dry-run", "strict"} {
		if flags.Lookup(name) == nil {
			flags.Bool(name, false, "")
		}
	}
	if err := flags.Parse(words[count:]); err != nil {
		return nil, nil, diag.Usagef("%v", err)
	}
	args, err := op.Positionals(flags.Args(), named...)
	return op, append(args, named...), err
}
