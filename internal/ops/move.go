package ops

import "github.com/refold/refold/internal/move"

func moveOp() *Op {
	return &Op{
		Name: "mv", Group: Editing, Effect: Edits, new: func() handler { return new(moveFiles) },
		Summary: "Move or rename a file or folder, and rewrite every reference to it",
		Details: "If NEW is a folder, OLD goes into it. Nothing is overwritten. Animations that are named after an image\n" +
			"follow it. In Lua, resource properties and require change; other strings that may need to are listed.",
		Examples: []string{"mv images/coin.png images/gem.png", "mv main/player.script player/", "mv images art/sprites --dry-run"},
	}
}

type moveFiles struct{ from, to string }

func (o *moveFiles) params() []Param {
	return []Param{
		text("old", &o.from, "the file or folder to move").at("OLD").also("from", "file", "path"),
		text("new", &o.to, "its new path, or a folder to put it in").at("NEW").also("to"),
	}
}

func (o *moveFiles) run(c *call) (Result, error) {
	return nil, move.Move(c.ctx, c.Workspace, o.from, o.to)
}
