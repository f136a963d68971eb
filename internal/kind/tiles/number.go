package tiles

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
)

// wholeNumber reads an integer, also with a zero fraction or an exponent that hides no digit, as spreadsheets write.
func wholeNumber(spelled string) (int64, error) {
	whole, fraction := strings.Replace(spelled, "\u2212", "-", 1), ""
	whole, exponent, scientific := strings.Cut(strings.ToLower(whole), "e+")
	if i := strings.IndexAny(whole, ".,"); i >= 0 {
		whole, fraction = whole[:i], whole[i+1:]
	}
	if scientific {
		shift, err := strconv.ParseUint(exponent, 10, 8)
		if err != nil || int(shift) > len(fraction) {
			return 0, errors.New("an exponent may hide digits, so format the cells as plain numbers")
		}
		whole, fraction = whole+fraction[:shift], fraction[shift:]
	}
	number, err := strconv.ParseInt(whole, 10, 64)
	switch {
	case errors.Is(err, strconv.ErrRange):
		return 0, errors.New("it has too many digits")
	case err != nil || strings.Trim(fraction, "0") != "":
		return 0, errors.New("it is not a whole number")
	case fraction == "000" && !scientific && number != 0:
		return 0, fmt.Errorf("it could be %d or %[1]d000", number)
	}
	return number, nil
}

// ParsePoint reads X,Y. What a spreadsheet puts around and between two cells is passed over.
func ParsePoint(spelled string) (Point, error) {
	parts := strings.FieldsFunc(spelled, func(r rune) bool { return strings.ContainsRune(padding, r) })
	if len(parts) != 2 {
		return Point{}, fmt.Errorf("%s is not a column and a row, such as 3,-2", quote(spelled))
	}
	var axes [2]int32
	for i, part := range parts {
		number, err := wholeNumber(part)
		if err != nil {
			return Point{}, fmt.Errorf("%s is not a column or row: %w", quote(part), err)
		}
		if number < math.MinInt32 || number > math.MaxInt32 {
			return Point{}, fmt.Errorf("%d is off the map, which runs from %d to %d", number, math.MinInt32, math.MaxInt32)
		}
		axes[i] = int32(number)
	}
	return Point{axes[0], axes[1]}, nil
}

// quote shortens what may be a whole line of the wrong kind of file.
func quote(spelled string) string {
	const longest = 30
	if len(spelled) > longest {
		spelled = strings.ToValidUTF8(spelled[:longest], "") + "…"
	}
	return strconv.Quote(spelled)
}
