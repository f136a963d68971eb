package field

import (
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// Input is how values are read.
type Input struct {
	// Force allows fields and enum values that the schema lacks.
	Force bool
	// Exact takes a tree as it is: no sorting, and no objection to what a file may hold but should not.
	Exact bool
	// Resource turns an ordinary path into a project path. It may be nil.
	Resource func(path string) (string, error)
	// Notef points out a value that is allowed but looks like a slip. It may be nil.
	Notef func(format string, args ...any)
}

// Spell reads a value by its field's type and returns it as the editor would write it.
func (in Input) Spell(f *schema.Field, v value.Value) (string, error) {
	if !v.IsScalar() {
		return "", fmt.Errorf("%s takes %s, not %s", f.Name, document.Wanted(f), v.Kind)
	}
	switch {
	case f.Kind == schema.Bool:
		truth, err := Boolean(f.Name, v)
		return strconv.FormatBool(truth), err
	case f.Kind.IsInteger():
		return integer(f, v)
	case f.Kind.IsFloat():
		if number, err := strconv.ParseFloat(v.Text, 64); err == nil && (in.Exact || in.Force) && (math.IsInf(number, 0) || math.IsNaN(number)) {
			return document.FormatFloat(number), nil
		}
		number, err := Number(f.Name, v, document.FloatBits(f.Kind))
		return string(document.AppendFloat(nil, number, document.FloatBits(f.Kind))), err
	case f.Kind == schema.Enum:
		name, err := Enum(f.Name, f.Enum(), v.Text)
		if err != nil && in.Force && pbtext.IsName(v.Text) {
			return v.Text, nil
		}
		return name, err
	case !utf8.ValidString(v.Text) && f.Kind == schema.String:
		return "", fmt.Errorf("the value of %s is not UTF-8 text", f.Name)
	case f.Is(schema.Resource):
		return in.Path(v.Text)
	}
	return v.Text, nil
}

// Path converts an ordinary path to a project path, if there is a way to.
func (in Input) Path(path string) (string, error) {
	if in.Resource == nil || path == "" {
		return path, nil
	}
	return in.Resource(path)
}

// Boolean reads true, false, 1 or 0.
func Boolean(name string, v value.Value) (bool, error) {
	switch strings.ToLower(strings.TrimSpace(v.Text)) {
	case "true", "1":
		return true, nil
	case "false", "0":
		return false, nil
	}
	return false, fmt.Errorf("%s takes true or false, not %s", name, describe(v))
}

var decimalComma = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^[-+]?\d+,\d+$`) })

// Number reads a finite number that fits that many bits.
func Number(name string, v value.Value, bits int) (float64, error) {
	source := strings.TrimSpace(v.Text)
	number, err := strconv.ParseFloat(source, bits)
	switch {
	case !v.IsScalar():
	case errors.Is(err, strconv.ErrRange):
		return 0, fmt.Errorf("%s is too large for %s", source, name)
	case err == nil && !math.IsInf(number, 0) && !math.IsNaN(number) && !strings.ContainsAny(source, "_xX"):
		return number, nil
	case decimalComma().MatchString(source):
		return 0, fmt.Errorf("%s takes one number, and %q has a decimal comma: write %s", name, source, strings.Replace(source, ",", ".", 1))
	}
	return 0, fmt.Errorf("%s takes a number, not %s", name, describe(v))
}

func integer(f *schema.Field, v value.Value) (string, error) {
	if truth, err := Boolean(f.Name, v); err == nil && f.Is(schema.Switch) {
		return map[bool]string{true: "1", false: "0"}[truth], nil
	}
	number, err := Number(f.Name, v, 64)
	if err != nil {
		return "", err
	}
	digits := strconv.FormatFloat(number+0, 'f', -1, 64)
	if math.Abs(number) > 1<<53 { // past here a float64 loses digits
		digits = strings.TrimLeft(strings.TrimSpace(v.Text), "+0")
	}
	if spelled, ok := document.CanonicalInteger(f.Kind, digits); ok {
		return spelled, nil
	}
	return "", fmt.Errorf("%s takes %s, not %s", f.Name, document.Wanted(f), v.Text)
}

// Enum finds a value by its full name or by an ending after "_", in any case. The shortest name wins.
func Enum(name string, enum *schema.EnumType, given string) (string, error) {
	wanted := strings.ToUpper(strings.ReplaceAll(strings.TrimSpace(given), "-", "_"))
	var best []string
	for _, v := range enum.Values {
		switch upper := strings.ToUpper(v.Name); {
		case upper == wanted:
			return enum.ByNumber(v.Number).Name, nil
		case v.Sentinel || !strings.HasSuffix(upper, "_"+wanted):
		case len(best) == 0 || len(v.Name) < len(best[0]):
			best = []string{v.Name}
		case len(v.Name) == len(best[0]):
			best = append(best, v.Name)
		}
	}
	switch len(best) {
	case 1:
		return best[0], nil
	case 0:
		return "", fmt.Errorf("%s has no value %q%s", name, given, SuggestEnum(enum, given))
	}
	return "", fmt.Errorf("%q could be %s for %s; give more of the name", given, strings.Join(best, " or "), name)
}

// SuggestEnum ends a message with the nearest value, or with all of them.
func SuggestEnum(enum *schema.EnumType, given string) string {
	names, short := enum.Names(), ShortNames(enum)
	bare := strings.TrimPrefix(strings.ToUpper(given), enumPrefix(enum))
	for _, meant := range append(valuesMeant(bare), diag.Nearest(bare, short)) {
		if i := slices.Index(short, meant); i >= 0 {
			return fmt.Sprintf("; did you mean %q (%s)?", meant, names[i])
		}
	}
	if nearest := diag.NearMiss(given, names); nearest != "" {
		return diag.DidYouMean(nearest)
	}
	return "; the choices are " + diag.List(short)
}

// ShortNames lists an enum's values in lower case, without the start that they share.
func ShortNames(enum *schema.EnumType) []string {
	names, prefix := enum.Names(), enumPrefix(enum)
	for i, name := range names {
		names[i] = strings.ToLower(name[len(prefix):])
	}
	return names
}

// ShortName is ShortNames for one value.
func ShortName(enum *schema.EnumType, name string) string {
	return strings.ToLower(strings.TrimPrefix(name, enumPrefix(enum)))
}

func enumPrefix(enum *schema.EnumType) string {
	names := enum.Names()
	prefix := names[0][:strings.LastIndexByte(names[0], '_')+1]
	for _, name := range names {
		for !strings.HasPrefix(name, prefix) {
			prefix = prefix[:strings.LastIndexByte(prefix[:len(prefix)-1], '_')+1]
		}
	}
	return prefix
}

func describe(v value.Value) string {
	if v.IsScalar() {
		return strconv.Quote(v.Text)
	}
	return v.Kind.String()
}
