package project

import (
	"iter"
	"strings"
)

// Upwards yields a project path and then each folder above it, up to "/".
func Upwards(resource string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for at := resource; yield(at) && len(at) > 1; {
			at = at[:max(strings.LastIndexByte(at, '/'), 1)]
		}
	}
}
