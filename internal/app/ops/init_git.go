package ops

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	spans "github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/git"
	"github.com/refold/refold/internal/store/project"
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
	repository := git.Folder{Ctx: c.ctx, Dir: c.top()}
	path, err := repository.ConfigPath()
	if err != nil {
		return nil, err
	}
	config, err := c.File(path)
	if err != nil {
		return nil, err
	}
	present, err := config.Bytes()
	if err != nil {
		return nil, err
	}
	configured, err := repository.WithSettings(present, gitSettings(c.program()))
	if err != nil {
		return nil, err
	}
	config.Write(configured)
	attributes, err := c.Derived(filepath.Join(repository.Dir, ".gitattributes"))
	if err != nil {
		return nil, err
	}
	if present, err = attributes.Bytes(); err != nil && attributes.Exists() {
		return nil, err
	}
	attributes.Write(withAttributes(present))
	return nil, nil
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

func gitSettings(program string) []git.Setting {
	// If refold cannot run, Git would report a conflict in a file with no markers and none of their changes.
	const orLines = "; s=$?; test $s -le 1 && exit $s; git merge-file --marker-size=%L -L ours -L base -L theirs -- %A %O %B"
	return []git.Setting{
		{Key: "merge.refold.name", Value: "Defold files, by meaning"},
		{Key: "merge.refold.driver", Value: strings.ReplaceAll(program, "%", "%%") + " merge --name=%P --marker-size=%L -- %O %A %B" + orLines},
		{Key: "diff.refold.textconv", Value: program + " diff --textconv --"},
	}
}

// withAttributes appends a line for each type that has none. One that the user has given another driver is left to it.
func withAttributes(present []byte) []byte {
	patterns := []string{project.SettingsName}
	for _, kind := range schema.Types() {
		if !kind.FreeForm {
			patterns = append(patterns, "*."+kind.Extension)
		}
	}
	slices.Sort(patterns)
	for line := range strings.Lines(string(present[spans.BOMLength(present):])) {
		words := strings.Fields(line)
		if slices.ContainsFunc(words, func(word string) bool {
			return strings.HasPrefix(word, "merge=") || word == "-merge" || word == "binary"
		}) {
			patterns = slices.DeleteFunc(patterns, func(pattern string) bool { return pattern == words[0] })
		}
	}
	if len(patterns) == 0 {
		return present
	}
	out, ending := slices.Clone(present), spans.LineEnding(present)
	if len(out) > 0 && out[len(out)-1] != '\n' {
		out = append(out, ending...)
	}
	if len(out) > 0 {
		out = append(out, ending...)
	}
	out = append(out, "# Diff and merge by meaning. Each clone turns it on with: refold init git"+ending...)
	for _, pattern := range patterns {
		out = fmt.Appendf(out, "%s diff=refold merge=refold%s", pattern, ending)
	}
	return out
}
