// Package ops is the table of operations and their runner. The verbs themselves live with their features.
// Run gives one a workspace to stage changes in, judges those, and commits them under the project's lock.
package ops

import (
	"slices"
	"sync"

	"github.com/refold/refold/internal/app/version"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/agents"
	"github.com/refold/refold/internal/feature/atlassync"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/diff"
	"github.com/refold/refold/internal/feature/edit"
	"github.com/refold/refold/internal/feature/editorscript"
	"github.com/refold/refold/internal/feature/example"
	"github.com/refold/refold/internal/feature/explain"
	"github.com/refold/refold/internal/feature/fetch"
	"github.com/refold/refold/internal/feature/find"
	"github.com/refold/refold/internal/feature/imagesize"
	"github.com/refold/refold/internal/feature/importer"
	"github.com/refold/refold/internal/feature/merge"
	"github.com/refold/refold/internal/feature/move"
	"github.com/refold/refold/internal/feature/query"
	"github.com/refold/refold/internal/feature/render"
	"github.com/refold/refold/internal/feature/shape"
	"github.com/refold/refold/internal/feature/tilemap"
	"github.com/refold/refold/internal/feature/upgrade"
	"github.com/refold/refold/internal/feature/usage"
	"github.com/refold/refold/internal/feature/verb"
)

// Table returns every operation, in the order of the help page. Callers must not change it.
var Table = sync.OnceValue(func() verb.Table {
	return slices.Concat(
		query.Ops(),
		find.Ops(),
		render.Ops(),
		usage.Ops(),
		diff.Ops(),
		explain.Ops(),
		imagesize.Ops(),
		edit.Ops(),
		move.Ops(),
		[]*verb.Op{applyOp()},
		atlassync.Ops(),
		tilemap.Ops(),
		importer.Ops(),
		shape.Ops(),
		check.Ops(),
		upgrade.Ops(),
		merge.Ops(),
		fetch.Ops(),
		example.Ops(),
		merge.SetupOps(),
		agents.Ops(),
		editorscript.Ops(),
		version.Ops(),
	)
})

// Lookup finds an operation of the table by its name.
func Lookup(name string) (*verb.Op, error) { return Table().Lookup(name) }

// Parse reads a command line, from the verb on, as a call of an operation of the table.
func Parse(words []string) (*verb.Op, []value.Member, error) { return Table().Parse(words) }
