package index

import (
	"slices"
	"strings"
)

// mostOffered is how many names a list for completion holds.
const mostOffered = 300

// Shortlist sorts names, each once. If they are too many to offer, it keeps the first of those that hold what has been typed.
func Shortlist(names []string, typed string) (kept []string, isCut bool) {
	if isCut = len(names) > mostOffered; isCut {
		typed = strings.ToLower(typed)
		names = slices.DeleteFunc(names, func(name string) bool { return !strings.Contains(strings.ToLower(name), typed) })
	}
	slices.Sort(names)
	names = slices.Compact(names)
	return names[:min(len(names), mostOffered)], isCut
}
