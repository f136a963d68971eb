package move

import (
	"github.com/refold/refold/internal/feature/importer"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
)

// A batch is the work that the moves in one project share, so that it is done once for all of them.
type batch struct {
	index    *index.Index
	root     string
	lua      luaPaths
	routes   []route
	renames  []rename
	settings map[*project.File]*settingsFile

	memories      []*importer.Memory
	knowsMemories bool
}

// batchOf returns the transaction's batch, having finished that of another project.
func batchOf(x *index.Index, p *project.Project) (b *batch, err error) {
	// A move could carry the uses of what was deleted along, to where they would be overlooked.
	if err := project.Later[deletions](x.Workspace).Finish(); err != nil {
		return nil, err
	}
	if b = project.Later[batch](x.Workspace); b.root != p.Root {
		err = b.Finish()
	}
	b.index, b.root = x, p.Root
	return b, err
}

// Flush implements project.Backlog.
func (b *batch) Flush() error { return b.lua.write(b.index) }

// Finish implements project.Finisher. The notes come last, so that they give the new places.
func (b *batch) Finish() error {
	if len(b.routes) == 0 {
		return nil
	}
	defer func() { *b = batch{} }()
	if err := b.Flush(); err != nil {
		return err
	}
	if err := noteSkeletons(b.index, b.renames); err != nil {
		return err
	}
	p := b.index.Workspace.ProjectAt(b.root)
	if err := respellSources(b.index, p, b.routes); err != nil {
		return err
	}
	return noteMentions(b.index, p, b.routes)
}
