package ops

import (
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/move"
)

func moveOp() *Op {
	return &Op{
		Name: "mv", Group: Editing, Effect: Edits, new: func() handler { return new(moveFiles) },
		Summary: "Move or rename a file or folder, and rewrite every reference to it",
		Details: "If NEW is a folder, OLD goes into it. Nothing is overwritten. Animations that are named after an image\n" +
			"follow it. In Lua, resource properties and require change; other strings that may need to are listed.\n" +
			"If another program has already moved OLD to NEW, only the references change.",
		Examples: []string{"mv images/coin.png images/gem.png", "mv main/player.script player/", "mv images art/sprites --dry-run"},
	}
}

type moveFiles struct {
	from []string
	to   string
}

func (o *moveFiles) params() []Param {
	return []Param{
		texts("old", &o.from, "the file or folder to move; several, if NEW is a folder").at("OLD").also("from", "file", "path"),
		text("new", &o.to, "its new path, or a folder to put it in").at("NEW").also("to"),
	}
}

func (o *moveFiles) run(c *call) (Result, error) {
	if len(o.from) == 0 {
		return nil, diag.Usagef("mv needs OLD: the file or folder to move")
	}
	if len(o.from) > 1 && !strings.HasSuffix(o.to, "/") {
		if to, err := c.Locate(o.to); err != nil || !c.IsFolder(to) {
			return nil, diag.Usagef("%s is not a folder, so several things cannot move into it; end it with / to create one", o.to)
		}
	}
	for _, from := range o.from {
		if err := move.Move(c.index, from, o.to, len(o.from) > 1, c.claim); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
