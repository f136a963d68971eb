package project

import (
	"bytes"

	"github.com/refold/refold/internal/base/text"
)

// IsGoSource reports whether text opens with Go's package clause, after any comments.
func IsGoSource(src []byte) bool {
	for src = src[text.BOMLength(src):]; ; {
		switch src = bytes.TrimLeft(src, " \t\r\n"); {
		case bytes.HasPrefix(src, []byte("//")):
			_, src, _ = bytes.Cut(src, []byte("\n"))
		case bytes.HasPrefix(src, []byte("/*")):
			_, src, _ = bytes.Cut(src[2:], []byte("*/"))
		default:
			words := bytes.Fields(src[:min(len(src), 80)])
			return len(words) >= 2 && string(words[0]) == "package" && !bytes.ContainsAny(words[1][:1], ":{<")
		}
	}
}
