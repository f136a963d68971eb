package merge

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/feature/verb"
)

// SetupOps returns init git.
func SetupOps() []*verb.Op { return []*verb.Op{initGitOp()} }

func initGitOp() *verb.Op {
	return &verb.Op{
		Name: "init git", Group: verb.Setup, Effect: verb.Rewrites, New: func() verb.Handler { return initGit{} },
		Summary: "Make Git diff and merge the project's files by meaning",
		Details: "Adds Defold's file types to the project's .gitattributes, which you commit, and the commands to the repository's\n" +
			"own configuration, which Git does not share: run it once in each clone. Running it again changes nothing.",
		Examples: []string{"init git"},
	}
}

type initGit struct{}

func (initGit) Params() []verb.Param { return nil }

func (initGit) Run(c *verb.Call) (verb.Result, error) {
	return nil, SetUpGit(c.Context, c.Workspace, c.Top(), program(c))
}

// program returns how Git's shell can start refold.
func program(c *verb.Call) string {
	if _, err := exec.LookPath("refold"); err == nil {
		return "refold"
	}
	self, err := os.Executable()
	if err != nil || strings.Contains(self, "go-build") { // The command go run deletes what it built.
		c.Notef("refold is not on the PATH; git diff will fail for the project's files until it is")
		return "refold"
	}
	c.Notef("refold is not on the PATH, so Git is told to run %s; run this again if it moves", self)
	return verb.ShellWord(filepath.ToSlash(self))
}
