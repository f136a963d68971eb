package atlas

import (
	"cmp"
	"path"
	"strings"
	"unicode"
	"unicode/utf8"
)

const digits = "0123456789"

// compareNatural orders names as people do: numbers by value, and letters whatever their case.
func compareNatural(a, b string) int {
	for restA, restB := a, b; ; {
		if restA == "" || restB == "" {
			return cmp.Or(cmp.Compare(len(restA), len(restB)), strings.Compare(a, b))
		}
		sizeA, sizeB := len(restA)-len(strings.TrimLeft(restA, digits)), len(restB)-len(strings.TrimLeft(restB, digits))
		var order int
		if sizeA > 0 && sizeB > 0 {
			order = compareNumbers(restA[:sizeA], restB[:sizeB])
		} else {
			var letterA, letterB rune
			letterA, sizeA = utf8.DecodeRuneInString(restA)
			letterB, sizeB = utf8.DecodeRuneInString(restB)
			order = cmp.Compare(unicode.ToLower(letterA), unicode.ToLower(letterB))
		}
		if order != 0 {
			return order
		}
		restA, restB = restA[sizeA:], restB[sizeB:]
	}
}

// compareNumbers compares runs of digits of any length.
func compareNumbers(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// A series is the images of one folder whose names differ only in the number at their end.
type series struct{ folder, stem string }

// id names a series' animation. Frames that are only numbers take their folder's name.
func (s series) id() string { return cmp.Or(s.stem, strings.Trim(path.Base(s.folder), "/")) }

// splitNumber takes the frame number off run_1, run1, run-01, run.001, "run 1" or "run (1)".
func splitNumber(name string) (stem, number string) {
	name = strings.TrimSuffix(name, ")")
	stem = strings.TrimRight(name, digits)
	return strings.TrimRight(stem, "_-. ("), name[len(stem):]
}
