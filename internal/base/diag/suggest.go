package diag

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// NearMiss returns the candidate that name is most likely a slip of the keys for, or "".
func NearMiss(name string, candidates []string) string {
	allowed := 1
	if length(name) > 7 {
		allowed = 2
	} else if length(name) < 4 {
		allowed = 0
	}
	return closest(name, candidates, allowed)
}

// Nearest returns the candidate most like name, or "" when none is like it at all.
func Nearest(name string, candidates []string) string {
	if best := closest(name, candidates, max(1, (length(name)+1)/3)); best != "" {
		return best
	}
	lower, best := strings.ToLower(name), ""
	for _, c := range candidates {
		other := strings.ToLower(c)
		related := min(length(lower), length(other)) >= 3 && (strings.Contains(other, lower) || strings.Contains(lower, other))
		if related && (best == "" || lengthGap(c, name) < lengthGap(best, name)) {
			best = c
		}
	}
	if best != "" {
		return best
	}
	return closest(name, candidates, length(name)/2)
}

func length(s string) int { return utf8.RuneCountInString(s) }

func lengthGap(a, b string) int {
	gap := length(a) - length(b)
	return max(gap, -gap)
}

// Suggest ends a message about an unknown name with the nearest candidate, or else with the choices.
func Suggest(name string, candidates []string) string {
	if best := Nearest(name, candidates); best != "" {
		return DidYouMean(best)
	}
	if len(candidates) == 0 {
		return ""
	}
	return "; the choices are " + List(candidates)
}

// DidYouMean ends a message with a suggestion, if there is one.
func DidYouMean(name string) string {
	if name == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %q?", name)
}

// WithoutSuggestion returns a message without the ending that Suggest or DidYouMean gave it.
func WithoutSuggestion(message string) string {
	message, _, _ = strings.Cut(message, "; did you mean ")
	message, _, _ = strings.Cut(message, "; the choices are ")
	return message
}

// MostListed is the most names that List gives. A gamepad's inputs and the kinds of a collection fit.
const MostListed = 30

// List joins names for a message, and counts those that it leaves out.
func List(names []string) string {
	if len(names) > MostListed {
		return fmt.Sprintf("%s and %d more", strings.Join(names[:MostListed], ", "), len(names)-MostListed)
	}
	return strings.Join(names, ", ")
}

// Count gives a number with its noun, such as "1 file" or "2 files".
func Count(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}

func closest(name string, candidates []string, allowed int) string {
	const longest = 300 // the distance is quadratic
	if len(name) > longest {
		return ""
	}
	best, wanted := "", []rune(strings.ToLower(name))
	other, rows := []rune{}, make([]int, 3*(len(wanted)+1))
	for _, c := range candidates {
		if c == name || lengthGap(c, name) > allowed {
			continue
		}
		other = other[:0]
		for _, r := range c {
			other = append(other, unicode.ToLower(r))
		}
		if d := distance(other, wanted, allowed, rows); d <= allowed {
			best, allowed = c, d-1
		}
	}
	return best
}

// distance counts insertions, deletions, replacements and swaps of neighbours, and gives up above allowed.
// It works in rows, which has room for three of len(b)+1.
func distance(a, b []rune, allowed int, rows []int) int {
	width := len(b) + 1
	row, above, twoAbove := rows[:width], rows[width:2*width], rows[2*width:]
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		twoAbove, above, row = above, row, twoAbove
		row[0] = i
		for j := 1; j <= len(b); j++ {
			cost := 1
			if a[i-1] == b[j-1] {
				cost = 0
			}
			row[j] = min(above[j]+1, row[j-1]+1, above[j-1]+cost)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], twoAbove[j-2]+1)
			}
		}
		if slices.Min(row) > allowed {
			return allowed + 1
		}
	}
	return row[len(b)]
}
