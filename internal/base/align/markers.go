package align

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

// This file writes and reads Git's conflict markers.

// MarkerSize is the length of Git's markers, unless an attribute makes them longer.
const MarkerSize = 7

// A Hunk is the lines that differ between ours, as A, and theirs, as B.
type Hunk struct {
	Start, End Pair
	Marker     int // its first line in the marked text
}

// Mark joins two texts, with markers around the lines that differ.
func Mark(ours, theirs []string, markerSize int, ending string) (marked []byte, hunks []Hunk) {
	count, size := 0, 0
	for _, line := range ours {
		size += len(line)
	}
	marked = make([]byte, 0, size+size/8)
	write := func(lines ...string) {
		for _, line := range lines {
			if len(marked) > 0 && marked[len(marked)-1] != '\n' {
				marked = append(marked, ending...)
			}
			marked, count = append(marked, line...), count+1
		}
	}
	var from Pair
	for _, p := range append(Lines(ours, theirs), Pair{A: len(ours), B: len(theirs)}) {
		if from != p {
			hunks = append(hunks, Hunk{from, p, count + 1})
			write(strings.Repeat("<", markerSize) + " ours" + ending)
			write(ours[from.A:p.A]...)
			write(strings.Repeat("=", markerSize) + ending)
			write(theirs[from.B:p.B]...)
			write(strings.Repeat(">", markerSize) + " theirs" + ending)
		}
		if p.A < len(ours) {
			write(ours[p.A])
		}
		from = Pair{A: p.A + 1, B: p.B + 1}
	}
	return marked, hunks
}

// Unmark keeps ours or theirs of each marked conflict, and returns the first line of each.
// Everything outside the markers stays, so conflicts that were settled by hand are not lost.
func Unmark(content []byte, keepTheirs bool) (settled []byte, lines []int, err error) {
	const outside = 0
	kept := map[bool]byte{false: '<', true: '='}[keepTheirs]
	follows := map[byte]string{outside: "<", '<': "|=", '|': "=", '=': ">"}
	settled = append(settled, content[:text.BOMLength(content)]...)
	var part byte // the marker that began this part of a conflict
	for i, line := range Split(content[text.BOMLength(content):]) {
		switch mark := markerOf(line); {
		case mark == 0 || part == outside && mark != '<':
			if part == outside || part == kept {
				settled = append(settled, line...)
			}
		case strings.IndexByte(follows[part], mark) < 0:
			return nil, nil, fmt.Errorf("the marker on line %d is out of order in the conflict that starts on line %d", i+1, lines[len(lines)-1])
		case mark == '>':
			part = outside
		default:
			if part = mark; mark == '<' {
				lines = append(lines, i+1)
			}
		}
	}
	if part != outside {
		return nil, nil, fmt.Errorf("the conflict that starts on line %d has no end", lines[len(lines)-1])
	}
	return settled, lines, nil
}

// markerOf returns the character that a marker line repeats, or 0 for any other line.
func markerOf(line string) byte {
	run, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
	if len(run) < MarkerSize || !strings.ContainsAny(run[:1], "<|=>") || strings.Trim(run, run[:1]) != "" {
		return 0
	}
	return run[0]
}
