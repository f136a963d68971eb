package move

import (
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
)

// Ops returns mv, cp and delete.
func Ops() []*verb.Op { return []*verb.Op{moveOp(), copyOp(), deleteOp()} }

func moveOp() *verb.Op {
	return &verb.Op{
		Name: "mv", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(moveFiles) },
		Synonyms: []string{"move"},
		Summary:  "Move or rename a file or folder, and rewrite every reference to it",
		Details: "If NEW is a folder, OLD goes into it. Nothing is overwritten. Animations that are named after an image\n" +
			"follow it. In Lua, those names, paths and require change; other strings that may need to are listed.\n" +
			"If another program has already moved OLD to NEW, only the references change.",
		Examples: []string{"mv images/coin.png images/gem.png", "mv main/player.script player/", "mv images art/sprites --dry-run"},
	}
}

type moveFiles struct {
	from     []string
	to       string
	force    bool
	leaveLua bool
}

func (o *moveFiles) Params() []verb.Param {
	return []verb.Param{
		verb.Texts("old", &o.from, "the file or folder to move; several, if NEW is a folder").At("OLD").Alias("from", "file", "path"),
		verb.Text("new", &o.to, "its new path, or a folder to put it in").At("NEW").Alias("to"),
		verb.Switch("force", &o.force, "rename an image in Lua even where that breaks another owner of the script"),
		verb.Switch("no_lua", &o.leaveLua, "leave Lua as it is, and warn of what breaks there"),
	}
}

func (o *moveFiles) Run(c *verb.Call) (verb.Result, error) {
	if len(o.from) == 0 {
		return nil, diag.Usagef("mv needs OLD: the file or folder to move")
	}
	if len(o.from) > 1 && !strings.HasSuffix(o.to, "/") {
		if to, err := c.Locate(o.to); err != nil || !c.IsFolder(to) {
			return nil, diag.Usagef("%s is not a folder, so several things cannot move into it; end it with / to create one", o.to)
		}
	}
	defer c.Index.RenameIn(index.Manner{Force: o.force, LeaveLua: o.leaveLua})()
	for _, from := range o.from {
		if err := o.move(c.Index, from, c.Claim); err != nil {
			return nil, err
		}
	}
	return nil, nil
}
