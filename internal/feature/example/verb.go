package example

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns init project and init example.
func Ops() []*verb.Op {
	return []*verb.Op{{
		Name: "init project", Group: verb.Setup, Effect: verb.Edits, New: func() verb.Handler { return &start{plan: emptyPlan, joins: true} },
		Summary: "Start an empty project that builds",
		Details: "It has a game.project with the folder's name as its title, a main collection, an input binding and a .gitignore.\n" +
			"The folder may already hold other files, such as art, and none is replaced.",
		Examples: []string{"init project ../mine"},
	}, {
		Name: "init example", Group: verb.Setup, Effect: verb.Edits, New: func() verb.Handler { return &start{plan: examplePlan} },
		Summary:  "Build a small, complete game, and print the commands that did it",
		Examples: []string{"init example ../another"},
	}}
}

type start struct {
	plan  func() plan
	joins bool // the folder may hold other files
	dir   string
}

func (o *start) Params() []verb.Param {
	help := "a folder that is empty or does not exist yet"
	if o.joins {
		help = "the folder, which need not exist yet; . is this one"
	}
	return []verb.Param{verb.Text("dir", &o.dir, help).At("DIR")}
}

// Script is the result of both verbs: what was done, as lines for a shell.
type Script struct {
	Commands []string `json:"commands"`
}

// Text implements verb.Result.
func (s Script) Text() string { return strings.Join(s.Commands, "\n") + "\n" }

func (o *start) Run(c *verb.Call) (verb.Result, error) {
	dir, err := c.Locate(o.dir)
	if err != nil {
		return nil, err
	}
	if err := o.checkFolder(c, dir); err != nil {
		return nil, err
	}
	var script Script
	if dir != c.Dir {
		script.Commands = []string{"cd " + verb.ShellWord(o.dir)}
	}
	steps := o.plan()
	for _, asset := range steps.assets {
		f, err := c.File(filepath.Join(dir, asset.Path))
		if err != nil {
			return nil, err
		}
		if f.Exists() { // A fresh clone may have a .gitignore.
			c.Notef("%s is left as it is", f.Name)
			continue
		}
		f.Write(asset.Content)
		script.Commands = append(script.Commands, "# wrote "+asset.Path)
	}
	for _, line := range steps.commands {
		script.Commands = append(script.Commands, "refold "+line)
		if err := runIn(c, dir, strings.Fields(line)); err != nil {
			return nil, fmt.Errorf("%s: %w", line, err)
		}
	}
	return script, nil
}

func (o *start) checkFolder(c *verb.Call, dir string) error {
	visible := slices.ContainsFunc(c.Entries(dir), func(name string) bool { return !strings.HasPrefix(name, ".") })
	if visible && !o.joins || c.Exists(dir) && !c.IsFolder(dir) {
		return c.At(dir).Errorf("is not an empty folder; a new project needs one of its own")
	}
	for _, name := range append([]string{"."}, c.Entries(dir)...) {
		if settings := filepath.Join(dir, name, project.SettingsName); c.Exists(settings) {
			return c.At(dir).Errorf("already holds the project %s; a new one needs a folder of its own", c.Display(settings))
		}
	}
	return nil
}

// runIn runs a command line whose first argument is a file in the folder.
func runIn(c *verb.Call, dir string, words []string) error {
	op, args, err := c.Table.Parse(words)
	if err == nil {
		args[0].Value = value.Text(filepath.Join(dir, args[0].Value.Text))
		_, err = c.Do(op, args)
	}
	return err
}
