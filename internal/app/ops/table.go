// Package ops is the table of operations. The command line, apply, MCP and the
// reference page are all made from it. An operation neither prints nor touches
// the disk: it stages changes in a workspace, and Run judges and commits them.
package ops

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
)

// Effect is what an operation does to files.
type Effect uint8

// The effects.
const (
	Reads    Effect = iota
	Edits           // changes what files say, so the result is judged by the rules of check
	Rewrites        // writes files without changing what they mean, or writes no Defold file
)

// Op is one verb.
type Op struct {
	Name     string // one word, or two such as "tiles fill"
	Group    string
	Summary  string
	Details  string
	Examples []string // command lines without "refold", which run in order in the example project
	Effect   Effect
	Compares bool // status 1 is its answer, differences or conflicts, so a call that fails has 2
	new      func() handler
}

// A handler holds the arguments of one call.
type handler interface {
	params() []Param
	run(c *call) (Result, error)
}

// Params describes the operation's arguments.
func (o *Op) Params() []Param { return o.new().params() }

// Result is what an operation reports. It is also encoded as JSON.
type Result interface{ Text() string }

// A verdict is a Result that can make the exit status 1.
type verdict interface{ Failed() bool }

// The groups of the help page, in order.
const (
	Looking = "Look"
	Editing = "Edit"
	Tidying = "Check and tidy"
	Setup   = "Set up"
)

// Table returns every operation.
func Table() []*Op {
	return []*Op{
		treeOp(), getOp(), renderOp(), refsOp(), depsOp(), unusedOp(), diffOp(), explainOp(), imageSizeOp(),
		newOp(), setOp(), unsetOp(), addOp(), removeOp(), renameOp(), parentOp(), copyOp(), extractOp(), embedOp(), overrideOp(), moveOp(), applyOp(),
		atlasSyncOp(), tilesGetOp(), tilesFillOp(), tilesImportOp(),
		boxOp(), hullOp(), chainOp(), solidOp(),
		checkOp(), formatOp(), upgradeOp(), mergeOp(),
		initExampleOp(), initGitOp(), initAgentsOp(), versionOp(),
	}
}

// Lookup finds an operation. Its words may be joined by a space, "_", "-" or ".".
func Lookup(name string) (*Op, error) {
	table, wanted := Table(), strings.NewReplacer("_", " ", "-", " ", ".", " ").Replace(name)
	if i := slices.IndexFunc(table, func(o *Op) bool { return o.Name == wanted }); i >= 0 {
		return table[i], nil
	}
	names := make([]string, len(table))
	for i, o := range table {
		names[i] = o.Name
	}
	if meant := Synonyms[wanted]; meant != "" {
		return nil, diag.Usagef("no operation %q%s", name, diag.DidYouMean(meant))
	}
	return nil, diag.Usagef("no operation %q%s", name, diag.Suggest(wanted, names))
}

// Synonyms maps words that people try to the verb that they want.
var Synonyms = map[string]string{
	"remove": "rm", "delete": "rm", "create": "new", "move": "mv", "format": "fmt", "validate": "check", "lint": "check",
	"duplicate": "copy", "cp": "copy", "reparent": "parent", "ls": "tree", "list": "tree", "show": "get", "cat": "get", "edit": "set",
	"tiles set": "tiles fill", "tiles paint": "tiles fill", "tiles erase": "tiles fill", "preview": "render",
}
