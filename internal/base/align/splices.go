package align

import "github.com/refold/refold/internal/base/text"

// Splices returns the edits that turn one text into another, in order. Each replaces whole lines.
func Splices(before, after []byte) (splices []text.Splice) {
	a, b := Split(before), Split(after)
	startsA, startsB := lineStarts(a), lineStarts(b)
	var from Pair
	for _, p := range append(Lines(a, b), Pair{len(a), len(b)}) {
		if p.A < len(a) && a[p.A] != b[p.B] { // Lines pairs them though their endings differ.
			continue
		}
		if from != p {
			splices = append(splices, text.Splice{Start: startsA[from.A], End: startsA[p.A], Text: after[startsB[from.B]:startsB[p.B]]})
		}
		from = Pair{p.A + 1, p.B + 1}
	}
	return splices
}

// lineStarts returns the offset of each line, and then that of the end.
func lineStarts(lines []string) []int {
	starts := make([]int, len(lines)+1)
	for i, line := range lines {
		starts[i+1] = starts[i] + len(line)
	}
	return starts
}
