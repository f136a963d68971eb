package git

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
)

// End is one side of a comparison.
type End struct {
	Name   string // as messages give it
	Commit string // empty for the working files
}

// Ends reads REV, A..B or A...B as git diff does. A side that is left out is HEAD.
func (g Folder) Ends(revision string) (from, to End, err error) {
	first, second, isRange := strings.Cut(revision, "..")
	if isRange {
		if from, to, err = g.rangeEnds(first, second); err == nil {
			return from, to, nil
		}
	}
	// The dots may also be a part of the text in ":/text".
	commit, whole := g.Commit(revision)
	if whole != nil {
		return End{}, End{}, cmp.Or(err, whole)
	}
	return End{revision, commit}, End{}, nil
}

func (g Folder) rangeEnds(first, second string) (from, to End, err error) {
	second, sinceFork := strings.CutPrefix(second, ".")
	from.Name, to.Name = cmp.Or(first, "HEAD"), cmp.Or(second, "HEAD")
	if from.Commit, err = g.Commit(from.Name); err != nil {
		return from, to, err
	}
	if to.Commit, err = g.Commit(to.Name); err != nil || !sinceFork {
		return from, to, err
	}
	base, err := g.line("merge-base", from.Commit, to.Commit)
	if f, refused := errors.AsType[*failure](err); refused && f.status == 1 {
		err = fmt.Errorf("%s and %s have no commit in common; two dots compare them as they are", from.Name, to.Name)
	}
	return End{base[:min(len(base), 12)], base}, to, err
}

// Renames returns the files with these extensions that Git takes for renamed between two commits: each new name by the old.
// Git reads all that it might pair, so the extensions keep it from a project's images and sounds.
func (g Folder) Renames(from, to string, extensions []string) (map[string]string, error) {
	if len(extensions) == 0 {
		return nil, nil
	}
	args := []string{"--no-literal-pathspecs", "diff-tree", "-r", "-z", "--relative", "--name-status", "--find-renames", "--diff-filter=R", from, to, "--"}
	for _, extension := range extensions {
		args = append(args, "*"+extension)
	}
	out, err := g.run(nil, args...)
	renames := map[string]string{}
	for words := records(out); len(words) >= 3; words = words[3:] {
		renames[words[1]] = words[2]
	}
	return renames, err
}
