package verb

import (
	"cmp"
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/store/project"
)

// Call is what a handler works with. All the operations of one transaction share it.
type Call struct {
	*project.Workspace
	Index   *index.Index
	Context context.Context
	Table   Table
	Streams *Streams
	DryRun  bool // Only a verb that Downloads needs this, as the runner holds back what the others stage.
	// Claim keeps other refolds from writing in a project until the call ends. A verb needs it when it relies on
	// what files do not say, such as that no other file names a path. The verb must return any error that it gives.
	Claim func(*project.Project) error

	Findings []diag.Finding // faults that did not stop an operation
	// Leftovers is the warnings about what an edit was asked to do and did not, or did by force. --strict refuses them.
	Leftovers []diag.Finding
	Removed   []project.Change              // the files that went with a Workspace.Remove, for the judge
	Modes     map[*project.File]fs.FileMode // the permissions that new files ask for, if not the usual ones
	Steps     []Step                        // what a batch or a library user has run so far
	Edited    bool                          // Some operation changed what a file says.
	Forced    bool                          // Some operation was given --force.

	lastVerb         string // While a verb is repeated, it may hold edits back.
	carried, offered any    // what Carry keeps for the next edit, and what the last edit left for this one
}

// NewCall starts a call in a workspace in which nothing is staged yet. It has no standard input and takes no locks.
func NewCall(ctx context.Context, w *project.Workspace, table Table) *Call {
	return &Call{Workspace: w, Index: all.Index(ctx, w), Context: ctx, Table: table, Streams: new(Streams), Claim: func(*project.Project) error { return nil }}
}

// Do runs an operation on what is staged so far.
func (c *Call) Do(op *Op, args []value.Member) (Result, error) {
	if err := c.Context.Err(); err != nil {
		return nil, err
	}
	handler, err := op.bind(args)
	if err != nil {
		return nil, err
	}
	if op.Name != c.lastVerb {
		if err := c.Flush(); err != nil {
			return nil, err
		}
	}
	if c.lastVerb = op.Name; op.Effect != Reads {
		c.carried, c.offered = nil, c.carried
	}
	c.Edited = c.Edited || op.Effect == Edits
	return handler.Run(c)
}

// Step is one operation of a batch.
type Step struct {
	Op   *Op
	Args []value.Member
}

// DoStep runs and records one operation of a batch. A batch is all or nothing, so an error that the operation only reports fails it.
func (c *Call) DoStep(s Step) (Result, error) {
	if s.Op.Effect == Downloads {
		return nil, fmt.Errorf("%s uses the network and cannot be undone, so it is no part of a batch; call it by itself", s.Op.Name)
	}
	c.Steps = append(c.Steps, s)
	result, err := c.Do(s.Op, s.Args)
	if i := slices.IndexFunc(c.Findings, func(f diag.Finding) bool { return f.Severity == diag.Error }); err == nil && i >= 0 {
		err = &c.Findings[i]
	}
	return result, err
}

// Carry returns a value that lasts for as long as each edit in a row asks for it, and starts as the zero value.
// It lets a batch keep what would be slow to work out again, but that any other edit could make stale.
func Carry[T any](c *Call) *T {
	kept, found := cmp.Or(c.carried, c.offered).(*T)
	if !found {
		kept = new(T)
	}
	c.carried = kept
	return kept
}

// Changes writes the staged edits into the files' text and returns the files that changed.
// A verb that reports lines calls it first, so that earlier edits of a batch have their real lines.
func (c *Call) Changes() ([]project.Change, error) {
	c.carried, c.offered = nil, nil
	return c.Workspace.Changes()
}

// Report records a fault that does not stop the operation, such as one bad file among many.
func (c *Call) Report(err error) { c.Findings = append(c.Findings, FindingOf(err)) }

// Top returns the project's folder, or else the working folder.
func (c *Call) Top() string {
	if p := c.ProjectAt(c.Dir); p != nil {
		return p.Root
	}
	return c.Dir
}

// Files returns the files at or under the paths, each once. No path means the project, or else the working folder.
func (c *Call) Files(paths []string) ([]*project.File, error) {
	if len(paths) == 0 {
		paths = []string{c.Top()}
	}
	var files []*project.File
	seen := map[*project.File]bool{}
	for _, path := range paths {
		named, err := c.File(path)
		if err != nil {
			return nil, err
		}
		found, err := c.FilesUnder(named.Path)
		if err != nil {
			return nil, err
		}
		for _, f := range found {
			if !seen[f] {
				files, seen[f] = append(files, f), true
			}
		}
	}
	return files, nil
}
