package move

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

func copyOp() *verb.Op {
	return &verb.Op{
		Name: "cp", Group: verb.Editing, Effect: verb.Edits, ForThings: "copy", New: func() verb.Handler { return new(copyFiles) },
		Summary: "Copy files or folders; references between them point at the copies",
		Details: "If NEW is a folder, OLD goes into it. Nothing is overwritten. References to other files stay as they are,\n" +
			"and no other file changes. OLD may be a library's. To duplicate a thing in a file, use copy.",
		Examples: []string{"cp main/coin.go main/gem.go", "cp main/player.go main/player.script enemy/", "cp main level2 --dry-run"},
	}
}

type copyFiles struct {
	from []string
	to   string
}

func (o *copyFiles) Params() []verb.Param {
	return []verb.Param{
		verb.Texts("old", &o.from, "the file or folder to copy; several, if NEW is a folder").At("OLD").Alias("from", "file", "path"),
		verb.Text("new", &o.to, "the copy's path, or a folder to put it in").At("NEW").Alias("to"),
	}
}

func (o *copyFiles) Run(c *verb.Call) (verb.Result, error) {
	if len(o.from) == 0 {
		return nil, diag.Usagef("cp needs OLD: the file or folder to copy")
	}
	if err := settle(c); err != nil {
		return nil, err
	}
	if len(o.from) > 1 && namesThing(c, o.from[0], o.from[1]) {
		return nil, copyOp().NotForThings(shellWords(append(o.from, o.to)))
	}
	if len(o.from) > 1 && !strings.HasSuffix(filepath.ToSlash(o.to), "/") {
		if to, err := c.Locate(o.to); err != nil || !c.IsFolder(to) {
			return nil, diag.Usagef("%s is not a folder, so several things cannot be copied into it; end it with / to create one, or use \"copy\" for a thing in a file", o.to)
		}
	}
	return nil, copyAll(c, o.from, o.to)
}

func deleteOp() *verb.Op {
	return &verb.Op{
		Name: "delete", Group: verb.Editing, Effect: verb.Edits, ForThings: "rm", New: func() verb.Handler { return new(deleteFiles) },
		Summary: "Remove files and folders, unless something else uses them",
		Details: "Each use in a file, in Lua or in game.project is named, and then nothing is removed. The PATH - reads\n" +
			"paths from standard input, one on each line. To remove a thing from a file, use rm.",
		Examples: []string{"delete main/coin.go --force --dry-run", "delete main/player.script --force"},
	}
}

type deleteFiles struct {
	paths []string
	force bool
}

func (o *deleteFiles) Params() []verb.Param {
	return []verb.Param{
		verb.Texts("paths", &o.paths, "the files and folders; - for a list on standard input").At("PATH").Alias("path", "file", "files"),
		verb.Switch("force", &o.force, "go on although they are in use, and list the uses"),
	}
}

func (o *deleteFiles) Run(c *verb.Call) (verb.Result, error) {
	if err := settle(c); err != nil {
		return nil, err
	}
	if len(o.paths) == 2 && namesThing(c, o.paths[0], o.paths[1]) {
		err := deleteOp().NotForThings(shellWords(o.paths))
		if c.Exists(c.Abs(o.paths[1])) && o.paths[1] != "." {
			err = diag.Usagef("%v; for the path, write ./%s", err, o.paths[1])
		}
		return nil, err
	}
	paths := slices.DeleteFunc(slices.Clone(o.paths), func(path string) bool { return path == "-" })
	if len(paths) < len(o.paths) {
		list, _, err := c.ReadInput("-")
		if err != nil {
			return nil, err
		}
		paths = append(paths, strings.FieldsFunc(string(text.DecodeUnicode(list)), func(r rune) bool { return r == '\n' || r == '\r' || r == 0 })...)
	}
	if i := slices.IndexFunc(paths, func(path string) bool { return placeInFile().MatchString(path) && !c.Exists(c.Abs(path)) }); i >= 0 {
		return nil, fmt.Errorf("%q is a thing in a file, and delete takes files: rm removes a thing, and unused --sure lists only files", paths[i])
	}
	if len(paths) == 0 {
		c.Notef("the list is empty, so nothing was deleted")
	}
	return nil, deleteAll(c, paths, o.force)
}

// placeInFile matches the lines in which unused and find list things.
var placeInFile = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`:\d+:\d+: `) })

// namesThing reports whether two arguments are a file and a target in it, as rm and copy take, rather than two paths.
func namesThing(c *verb.Call, file, target string) bool {
	f, err := c.File(file)
	if err != nil || f.Type == nil || target == "-" || strings.HasPrefix(target, "./") {
		return false
	}
	if path, err := c.Locate(target); err == nil && schema.Extension(path) != "" && c.Exists(path) {
		return false // an atlas also knows its images by their paths
	}
	scope, err := c.Scope(&verb.Subject{File: file})
	if err == nil {
		_, err = model.Resolve(scope, target, false)
	}
	return err == nil
}

func shellWords(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = verb.ShellWord(word)
	}
	return strings.Join(quoted, " ")
}

// settle finishes the upkeep that earlier edits of a batch have left, which needs their files as they are now.
func settle(c *verb.Call) error {
	type settled bool
	if *verb.Carry[settled](c) {
		return nil
	}
	waiting := project.Later[deletions](c.Workspace)
	waiting.paused = true
	_, err := c.Changes()
	waiting.paused, *verb.Carry[settled](c) = false, true
	return err
}

// contents calls visit for a project path and all below it, dot-files included. It does not go through links.
func contents(p *project.Project, resource string, visit func(resource string, isFolder bool) error) error {
	w, path := p.Workspace(), p.Path(resource)
	isFolder := w.IsFolder(path)
	if err := visit(resource, isFolder); err != nil || !isFolder || w.IsLink(path) {
		return err
	}
	if err := w.ListFault(path); err != nil {
		return err
	}
	for _, name := range w.Entries(path) {
		if name == project.SettingsName || name == ".git" {
			return fmt.Errorf("%s is a project or a repository of its own, as it has a %s; use the system's own command", w.Display(path), name)
		}
		if err := contents(p, resource+"/"+name, visit); err != nil {
			return err
		}
	}
	return nil
}
