package align

import (
	"bytes"
	"hash/maphash"
	"slices"
	"strings"
)

// Split cuts a text into lines, which keep their endings.
func Split(text []byte) []string {
	return slices.AppendSeq(make([]string, 0, bytes.Count(text, []byte("\n"))+1), strings.Lines(string(text)))
}

// Lines returns the pairs of equal lines, whatever their endings. It follows braces, in strings too:
// lines are paired only within blocks that are paired, so what lies between two pairs is whole blocks on both sides.
func Lines(a, b []string) []Pair {
	x := aligner{a: study(a), b: study(b), pairs: make([]Pair, 0, min(len(a), len(b))+1)}
	x.stretch(chunk{0, len(a)}, chunk{0, len(b)})
	return x.pairs
}

// A chunk is a run of lines.
type chunk struct{ start, end int }

type outline struct {
	lines []string
	next  []int // for each line, the one after the block that it opens, or after itself
}

// maxDepth bounds the work, as each level of blocks reads its lines again.
const maxDepth = 100

func study(lines []string) outline {
	o := outline{make([]string, len(lines)), make([]int, len(lines))}
	var open []int
	for i, line := range lines {
		o.lines[i], o.next[i] = strings.TrimRight(line, "\r\n"), i+1
		for k := range len(line) {
			if line[k] == '{' {
				open = append(open, i)
			} else if line[k] == '}' && len(open) > 0 {
				if len(open) <= maxDepth {
					o.next[open[len(open)-1]] = i + 1
				}
				open = open[:len(open)-1]
			}
		}
	}
	return o
}

func (o outline) chunks(within chunk) (all []chunk) {
	for at := within.start; at < within.end; at = all[len(all)-1].end {
		end := o.next[at]
		for end < within.end && o.next[end-1] > end { // one line closes a block and opens the next
			end = o.next[end-1]
		}
		all = append(all, chunk{at, min(end, within.end)})
	}
	return all
}

// digests gives a number for the text that pick takes from each chunk.
func digests(seed maphash.Seed, chunks []chunk, pick func(chunk) []string) []uint64 {
	sums := make([]uint64, len(chunks))
	for i, c := range chunks {
		for _, line := range pick(c) {
			sums[i] = maphash.Comparable(seed, [2]uint64{sums[i], maphash.String(seed, line)})
		}
	}
	return sums
}

func (o outline) whole(c chunk) []string { return o.lines[c.start:c.end] }

// heading returns the lines that say which block this is: its first, and its id or a cell's place.
func (o outline) heading(c chunk) []string {
	if strings.Contains(o.lines[c.start], "cell {") {
		return o.lines[c.start:min(c.start+3, c.end)]
	}
	for at := c.start + 1; at < c.end; at = o.next[at] {
		if field := strings.TrimLeft(o.lines[at], " \t\"\\"); strings.HasPrefix(field, "id:") || strings.HasPrefix(field, "name:") {
			return []string{o.lines[c.start], o.lines[at]}
		}
	}
	return o.lines[c.start : c.start+1]
}

type aligner struct {
	a, b  outline
	pairs []Pair
}

func (x *aligner) stretch(a, b chunk) {
	left, right := x.a.chunks(a), x.b.chunks(b)
	seed := maphash.MakeSeed()
	between(left, right, Common(digests(seed, left, x.a.whole), digests(seed, right, x.b.whole)), x.ends, func(left, right []chunk) {
		between(left, right, Common(digests(seed, left, x.a.heading), digests(seed, right, x.b.heading)), x.block, func(left, right []chunk) {
			if len(left) == 1 && len(right) == 1 { // the same block under another id, perhaps
				x.ends(left[0], right[0])
			}
		})
	})
}

// between calls paired on each pair, and gap on what lies between them when both sides have something there.
func between(left, right []chunk, pairs []Pair, paired func(a, b chunk), gap func(left, right []chunk)) {
	var from Pair
	for _, p := range append(pairs, Pair{len(left), len(right)}) {
		if from.A < p.A && from.B < p.B {
			gap(left[from.A:p.A], right[from.B:p.B])
		}
		if p.A < len(left) {
			paired(left[p.A], right[p.B])
		}
		from = Pair{p.A + 1, p.B + 1}
	}
}

func (x *aligner) block(a, b chunk) {
	if a.end-a.start < 2 || b.end-b.start < 2 || x.a.lines[a.end-1] != x.b.lines[b.end-1] {
		x.ends(a, b)
		return
	}
	x.pairs = append(x.pairs, Pair{a.start, b.start})
	x.stretch(chunk{a.start + 1, a.end - 1}, chunk{b.start + 1, b.end - 1})
	x.pairs = append(x.pairs, Pair{a.end - 1, b.end - 1})
}

// ends pairs the lines that two chunks start and end with.
func (x *aligner) ends(a, b chunk) {
	for ; a.start < a.end && b.start < b.end && x.a.lines[a.start] == x.b.lines[b.start]; a.start, b.start = a.start+1, b.start+1 {
		x.pairs = append(x.pairs, Pair{a.start, b.start})
	}
	tail := 0
	for tail < min(a.end-a.start, b.end-b.start) && x.a.lines[a.end-1-tail] == x.b.lines[b.end-1-tail] {
		tail++
	}
	for ; tail > 0; tail-- {
		x.pairs = append(x.pairs, Pair{a.end - tail, b.end - tail})
	}
}
