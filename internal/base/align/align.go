// Package align pairs up the items of two sequences, and the lines of two texts, in about linear time.
package align

import "sort"

// Rising marks a longest strictly increasing run of the values.
func Rising(values []int) []bool {
	marked := make([]bool, len(values))
	var tails []int // by length, where the run with the lowest end ends
	previous := make([]int, len(values))
	for i, v := range values {
		length := len(tails)
		if length > 0 && values[tails[length-1]] >= v {
			length = sort.Search(len(tails), func(k int) bool { return values[tails[k]] >= v })
		}
		if previous[i] = -1; length > 0 {
			previous[i] = tails[length-1]
		}
		if length == len(tails) {
			tails = append(tails, i)
		}
		tails[length] = i
	}
	if len(tails) > 0 {
		for i := tails[len(tails)-1]; i >= 0; i = previous[i] {
			marked[i] = true
		}
	}
	return marked
}

// Pair is an index into each of two sequences.
type Pair struct{ A, B int }

// Common returns pairs of equal items that keep the order of both sequences.
// Items that occur once in each are trusted first, as in a patience diff.
func Common[K comparable](a, b []K) []Pair { return appendCommon(nil, a, b, Pair{}) }

func appendCommon[K comparable](pairs []Pair, a, b []K, at Pair) []Pair {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		pairs, a, b, at = append(pairs, at), a[1:], b[1:], Pair{at.A + 1, at.B + 1}
	}
	tail := 0
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a, b, tail = a[:len(a)-1], b[:len(b)-1], tail+1
	}
	if found := anchors(a, b); len(found) > 0 {
		var from Pair
		for _, p := range found {
			pairs = appendCommon(pairs, a[from.A:p.A], b[from.B:p.B], Pair{at.A + from.A, at.B + from.B})
			pairs, from = append(pairs, Pair{at.A + p.A, at.B + p.B}), Pair{p.A + 1, p.B + 1}
		}
		pairs = appendCommon(pairs, a[from.A:], b[from.B:], Pair{at.A + from.A, at.B + from.B})
	}
	for i := range tail {
		pairs = append(pairs, Pair{at.A + len(a) + i, at.B + len(b) + i})
	}
	return pairs
}

// anchors pairs the unique items or, when there is none, each repeat with the same repeat on the other side.
func anchors[K comparable](a, b []K) []Pair {
	if len(a) == 0 || len(b) == 0 {
		return nil
	}
	places, counts := make(map[K][]int, len(a)), make(map[K]int, len(b))
	for i, item := range a {
		places[item] = append(places[item], i)
	}
	var all, unique []Pair
	for j, item := range b {
		if seen := counts[item]; seen < len(places[item]) {
			all = append(all, Pair{places[item][seen], j})
		}
		counts[item]++
	}
	for _, p := range all {
		if len(places[a[p.A]]) == 1 && counts[a[p.A]] == 1 {
			unique = append(unique, p)
		}
	}
	if len(unique) > 0 {
		all = unique
	}
	order := make([]int, len(all))
	for i, p := range all {
		order[i] = p.A
	}
	kept := all[:0]
	for i, rising := range Rising(order) {
		if rising {
			kept = append(kept, all[i])
		}
	}
	return kept
}
