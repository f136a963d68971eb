// Package query holds the verbs that show what one file says.
package query

import (
	"github.com/refold/refold/internal/feature/verb"
)

// Ops returns tree and get.
func Ops() []*verb.Op { return []*verb.Op{treeOp(), getOp()} }
