package document

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// This file reads words as Defold's Java parser does, and spells them as the editor does.

// appendCanonical appends the editor's spelling of a word, or reports that it does not suit the field.
func appendCanonical(dst []byte, f *schema.Field, word []byte) ([]byte, bool) {
	switch {
	case f.Kind.IsFloat():
		if isPlainFloat(word) {
			return append(dst, word...), true
		}
		number, ok := parseFloat(word, FloatBits(f.Kind))
		return AppendFloat(dst, number, FloatBits(f.Kind)), ok
	case f.Kind.IsInteger():
		if isPlainInteger(word) {
			return append(dst, word...), true
		}
		spelled, ok := CanonicalInteger(f.Kind, string(word))
		return append(dst, spelled...), ok
	case f.Kind == schema.Bool:
		truth, ok := parseBool(word)
		return strconv.AppendBool(dst, truth), ok
	case f.Kind == schema.Enum:
		if v := enumValue(f.Enum(), word); v != nil {
			return append(dst, f.Enum().ByNumber(v.Number).Name...), true
		}
	}
	return dst, false
}

func numberOf(f *schema.Field, word []byte) float64 {
	switch {
	case isPlainInteger(word) && (f == nil || f.Kind != schema.Float):
		number := 0
		for _, c := range word {
			number = number*10 + int(c-'0')
		}
		return float64(number)
	case f == nil:
		number, _ := parseFloat(word, 64)
		return number
	case f.Kind.IsInteger():
		spelled, _ := CanonicalInteger(f.Kind, string(word))
		number, _ := strconv.ParseFloat(spelled, 64)
		return number
	case f.Kind.IsFloat():
		number, _ := parseFloat(word, FloatBits(f.Kind))
		return number
	case f.Kind == schema.Enum:
		if v := enumValue(f.Enum(), word); v != nil {
			return float64(v.Number)
		}
	case f.Kind == schema.Bool:
		if truth, _ := parseBool(word); truth {
			return 1
		}
	}
	return 0
}

// FloatBits returns the width of a float or double.
func FloatBits(kind schema.Kind) int {
	if kind == schema.Float {
		return 32
	}
	return 64
}

// isPlain reports whether a number needs no second look, and is a default only if it is spelled like it.
func isPlain(f *schema.Field, word []byte) bool {
	if f.Kind.IsFloat() {
		return isPlainFloat(word) && string(word) != "-0.0"
	}
	return f.Kind.IsInteger() && isPlainInteger(word)
}

// isPlainInteger accepts what needs no second look: up to nine digits with no leading zero.
func isPlainInteger(word []byte) bool {
	for _, c := range word {
		if c-'0' > 9 {
			return false
		}
	}
	return len(word) == 1 || len(word) > 1 && len(word) <= 9 && word[0] != '0'
}

// isPlainFloat accepts what is sure to be spelled right already: a float keeps any six digits.
func isPlainFloat(word []byte) bool {
	if len(word) > 0 && word[0] == '-' {
		word = word[1:]
	}
	if len(word) < 3 || len(word) > 7 {
		return false
	}
	point := 0
	for i, c := range word {
		if c == '.' && point == 0 && i > 0 {
			point = i
		} else if c-'0' > 9 {
			return false
		}
	}
	last := len(word) - 1
	return point > 0 && point < last && (word[0] != '0' || point == 1) &&
		(word[last] != '0' || point == last-1) && (len(word) < 5 || string(word[:5]) != "0.000")
}

func parseFloat(word []byte, bits int) (float64, bool) {
	s := string(word)
	if strings.ContainsAny(s, "nN") {
		return parseNonFinite(s, bits)
	}
	if n := len(s); n > 1 && strings.IndexByte("fFdD", s[n-1]) >= 0 {
		s = s[:n-1]
	}
	number, err := strconv.ParseFloat(s, bits)
	if err != nil && !errors.Is(err, strconv.ErrRange) || strings.Contains(s, "_") {
		return 0, false
	}
	return number, true
}

// parseNonFinite takes protobuf's spellings in any case, and Java's own exactly.
func parseNonFinite(word string, bits int) (float64, bool) {
	lower := strings.ToLower(word)
	if bits == 32 && !strings.HasSuffix(lower, "inf") {
		lower = strings.TrimSuffix(lower, "f")
	}
	switch {
	case lower == "inf" || lower == "infinity" || word == "+Infinity":
		return math.Inf(1), true
	case lower == "-inf" || lower == "-infinity":
		return math.Inf(-1), true
	case lower == "nan" || word == "+NaN" || word == "-NaN":
		return math.NaN(), true
	}
	return 0, false
}

// AppendFloat spells a number as Java does: the fewest digits that read back the same.
func AppendFloat(dst []byte, number float64, bits int) []byte {
	if bits == 32 {
		number = float64(float32(number))
	}
	switch size := math.Abs(number); {
	case math.IsNaN(number):
		return append(dst, "NaN"...)
	case math.IsInf(number, 1):
		return append(dst, "Infinity"...)
	case math.IsInf(number, -1):
		return append(dst, "-Infinity"...)
	case size == 0 || size >= 1e-3 && size < 1e7:
		start := len(dst)
		if dst = strconv.AppendFloat(dst, number, 'f', -1, bits); bytes.IndexByte(dst[start:], '.') < 0 {
			dst = append(dst, '.', '0')
		}
		return dst
	}
	spelled := strconv.FormatFloat(number, 'e', -1, bits)
	if !strings.Contains(spelled, ".") { // Java gives two digits, and picks the closest pair
		spelled = strconv.FormatFloat(number, 'e', 1, bits)
	}
	digits, exponent, _ := strings.Cut(spelled, "e")
	power, _ := strconv.Atoi(exponent)
	return strconv.AppendInt(append(append(dst, digits...), 'E'), int64(power), 10)
}

// FormatFloat spells the value of a float field.
func FormatFloat(number float64) string { return string(AppendFloat(nil, number, 32)) }

// FormatDouble spells the value of a double field.
func FormatDouble(number float64) string { return string(AppendFloat(nil, number, 64)) }

// CanonicalInteger returns a decimal, octal or hexadecimal integer in decimal, if it fits the kind.
func CanonicalInteger(kind schema.Kind, word string) (string, bool) {
	// Protobuf takes off a minus and a prefix; Java's own reader then allows one more sign.
	digits, minus := strings.CutPrefix(word, "-")
	base := 10
	if rest, hex := strings.CutPrefix(digits, "0x"); hex {
		digits, base = rest, 16
	} else if strings.HasPrefix(digits, "0") {
		base = 8
	}
	digits, secondMinus := strings.CutPrefix(digits, "-")
	if !secondMinus {
		digits = strings.TrimPrefix(digits, "+")
	}
	size, err := strconv.ParseUint(digits, base, 64)
	spelled := strconv.FormatUint(size, 10)
	if minus != secondMinus && size != 0 {
		spelled = "-" + spelled
	}
	bits := 32
	if kind == schema.Int64 || kind == schema.Uint64 {
		bits = 64
	}
	var outOfRange error
	if kind == schema.Uint32 || kind == schema.Uint64 {
		_, outOfRange = strconv.ParseUint(spelled, 10, bits)
		return spelled, err == nil && outOfRange == nil && !minus
	}
	_, outOfRange = strconv.ParseInt(spelled, 10, bits)
	return spelled, err == nil && outOfRange == nil
}

func parseBool(word []byte) (truth, ok bool) {
	switch string(word) {
	case "true", "True", "t", "1":
		return true, true
	case "false", "False", "f", "0":
		return false, true
	}
	return false, false
}

func enumValue(enum *schema.EnumType, word []byte) *schema.EnumValue {
	for i := range enum.Values {
		if enum.Values[i].Name == string(word) {
			return &enum.Values[i]
		}
	}
	if spelled, ok := CanonicalInteger(schema.Int32, string(word)); ok {
		number, _ := strconv.Atoi(spelled)
		return enum.ByNumber(number)
	}
	return nil
}

// UnknownEnum reports whether the node is a well-formed enum value that the schema lacks.
func (n Node) UnknownEnum() bool {
	f := n.Field()
	return f != nil && f.Kind == schema.Enum && n.l.Kind(n.id) == pbtext.Word &&
		enumValue(f.Enum(), n.l.Value(n.id)) == nil && couldBeEnum(string(n.l.Value(n.id)))
}

// couldBeEnum reports whether a later Defold might accept the word as an enum value.
func couldBeEnum(word string) bool {
	_, isNumber := CanonicalInteger(schema.Int32, word)
	return isNumber || pbtext.IsName(word) && !strings.ContainsAny(word, ".+-")
}

// Problem says why Defold would reject the node's value for its field, or returns "".
func (n Node) Problem() string {
	f := n.Field()
	if f == nil {
		return ""
	}
	form, wantsString := n.l.Kind(n.id), f.Kind == schema.String || f.Kind == schema.Bytes
	var buffer [32]byte
	switch {
	case n.l.InList(n.id) && !f.Is(schema.Repeated):
		return f.Name + " takes one value, not a list"
	case f.Kind == schema.Block && form != pbtext.Block:
		return fmt.Sprintf("%s is a block: write %s { … }", f.Name, f.Name)
	case f.Kind == schema.Block, wantsString && form == pbtext.String:
		return ""
	case form == pbtext.Block:
		return fmt.Sprintf("%s takes %s, not a block", f.Name, Wanted(f))
	case wantsString:
		return fmt.Sprintf("%s takes a string: write %q with its quotes", f.Name, n.Text())
	case form == pbtext.String:
		return fmt.Sprintf("%s takes %s, written without quotes, not %q", f.Name, Wanted(f), n.Text())
	case n.UnknownEnum():
		return ""
	}
	if _, ok := appendCanonical(buffer[:0], f, n.l.Value(n.id)); ok {
		return ""
	}
	return fmt.Sprintf("%s takes %s, not %s", f.Name, Wanted(f), n.Text())
}

// Wanted describes the values of a field, for a message.
func Wanted(f *schema.Field) string {
	switch f.Kind {
	case schema.Bool:
		return "true or false"
	case schema.Int32:
		return "a whole number that fits 32 bits"
	case schema.Uint32:
		return "a whole number from 0 to 4294967295"
	case schema.Int64:
		return "a whole number"
	case schema.Uint64:
		return "a whole number from 0 up"
	case schema.Float, schema.Double:
		return "a number"
	case schema.Enum:
		return "a name such as " + f.Default
	case schema.Block:
		return "a block"
	}
	return "a string"
}
