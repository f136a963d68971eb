// Package edit holds the verbs that create a file and change the things in it. What an edit involves for
// each kind of file is up to that kind's family.
package edit

import (
	"github.com/refold/refold/internal/feature/verb"
)

// Ops returns the verbs that edit things and their fields.
func Ops() []*verb.Op {
	return []*verb.Op{newOp(), setOp(), unsetOp(), addOp(), removeOp(), renameOp(), parentOp(), copyOp(), extractOp(), embedOp(), overrideOp()}
}
