package merge

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/git"
	"github.com/refold/refold/internal/store/project"
)

// SetUpGit stages the settings and attributes that make Git diff and merge a project's files with the program.
func SetUpGit(ctx context.Context, w *project.Workspace, dir, program string) error {
	repository := git.Folder{Ctx: ctx, Dir: dir}
	path, err := repository.ConfigPath()
	if err != nil {
		return err
	}
	config, err := w.File(path)
	if err != nil {
		return err
	}
	present, err := config.Bytes()
	if err != nil {
		return err
	}
	configured, err := repository.WithSettings(present, gitSettings(program))
	if err != nil {
		return err
	}
	config.Write(configured)
	attributes, err := w.Derived(filepath.Join(repository.Dir, ".gitattributes"))
	if err != nil {
		return err
	}
	if present, err = attributes.Bytes(); err != nil && attributes.Exists() {
		return err
	}
	attributes.Write(withAttributes(present, w.ProjectAt(dir).Schemas()))
	return nil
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
func withAttributes(present []byte, schemas *schema.Catalog) []byte {
	patterns := []string{project.SettingsName}
	for _, kind := range schemas.Types() {
		if !kind.FreeForm {
			patterns = append(patterns, "*."+kind.Extension)
		}
	}
	slices.Sort(patterns)
	for line := range strings.Lines(string(present[text.BOMLength(present):])) {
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
	out, ending := slices.Clone(present), text.LineEnding(present)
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
