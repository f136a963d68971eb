package ops

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/feature/merge"
)

func initGitOp() *Op {
	return &Op{
		Name: "init git", Group: Setup, Effect: Rewrites, new: func() handler { return initGit{} },
		Summary: "Make Git diff and merge the project's files by meaning",
		Details: "Adds Defold's file types to the project's .gitattributes, which you commit, and the commands to the repository's\n" +
			"own configuration, which Git does not share: run it once in each clone. Running it again changes nothing.",
		Examples: []string{"init git"},
	}
}

type initGit struct{}

func (initGit) params() []Param { return nil }

func (initGit) run(c *call) (Result, error) {
	return nil, merge.SetUpGit(c.ctx, c.Workspace, c.top(), c.program())
}

// program returns how Git's shell can start refold.
func (c *call) program() string {
	if _, err := exec.LookPath("refold"); err == nil {
		return "refold"
	}
	self, err := os.Executable()
	if err != nil || strings.Contains(self, "go-build") { // go run deletes what it built
		c.Notef("refold is not on the PATH; git diff will fail for the project's files until it is")
		return "refold"
	}
	c.Notef("refold is not on the PATH, so Git is told to run %s; run this again if it moves", self)
	return shellWord(filepath.ToSlash(self))
}
