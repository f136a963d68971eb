package diff

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

// Settle keeps one side of each conflict that stands between Git's markers, and returns the first line of each.
// Everything outside the markers stays, so conflicts that were settled by hand are not lost.
func Settle(content []byte, choice Choice) (settled []byte, lines []int, err error) {
	const outside = 0
	kept := map[Choice]byte{Ours: '<', Theirs: '='}[choice]
	follows := map[byte]string{outside: "<", '<': "|=", '|': "=", '=': ">"}
	settled = append(settled, content[:text.BOMLength(content)]...)
	var part byte // the marker that began this part of a conflict
	for i, line := range splitLines(content) {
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

const shortestMarker = 7

// markerOf returns the character that a marker line repeats, or 0 for any other line.
func markerOf(line string) byte {
	run, _, _ := strings.Cut(strings.TrimRight(line, "\r\n"), " ")
	if len(run) < shortestMarker || !strings.ContainsAny(run[:1], "<|=>") || strings.Trim(run, run[:1]) != "" {
		return 0
	}
	return run[0]
}
