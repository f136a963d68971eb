package importer

import (
	"bytes"
	"maps"
	"path"
	"path/filepath"
	"slices"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/merge"
	"github.com/refold/refold/internal/store/project"
)

// This file brings what an import made into the project, and keeps what was done there since the last one.

const settleAdvice = "import with --ours to keep what the project has, or with --theirs to take what the source has"

func withLineEndingsOf(model, content []byte) []byte {
	if text.LineEnding(model) == "\r\n" {
		return bytes.ReplaceAll(content, []byte("\n"), []byte("\r\n"))
	}
	return content
}

// sumOf returns the checksum of a file as an import would have written it, which Git may since have given CRLF.
func sumOf(f *project.File, content []byte) string {
	if f.Type != nil {
		content = bytes.ReplaceAll(content[text.BOMLength(content):], []byte("\r\n"), []byte("\n"))
	}
	return checksum(content)
}

// stage stages the outputs. If there are conflicts, it reports each of them and stages nothing.
func (j *job) stage(choice merge.Choice) (staged bool, err error) {
	if err := j.mindOtherSource(choice); err != nil {
		return false, err
	}
	contents := map[*output][]byte{}
	var gone []*output
	var conflicts []error
	for _, o := range j.outputs {
		f, made := j.file(o.name), j.record.Files[o.name]
		switch {
		case j.call.IsFolder(f.Path):
			return false, f.Errorf("is a folder, and the import needs this name for a file")
		case !f.Exists() && made != nil && !o.main:
			gone = append(gone, o)
		case !f.Exists():
			contents[o] = o.content
		case made == nil:
			return false, f.Errorf("already exists, and no import made it; move it away, or import into another folder")
		case made.SHA256 != o.sum:
			content, found, err := j.merged(o, choice)
			if err != nil {
				return false, err
			}
			contents[o], conflicts = content, append(conflicts, found...)
		}
	}
	if len(conflicts) > 0 {
		for _, conflict := range conflicts {
			j.call.Report(conflict)
		}
		j.call.Notef("nothing was written; %s", settleAdvice)
		return false, nil
	}
	for _, o := range j.outputs {
		if _, changes := contents[o]; changes && j.fail(j.renameUses(o)) {
			return false, j.err
		}
	}
	for _, o := range j.outputs {
		if content, changes := contents[o]; changes {
			j.file(o.name).Write(content)
		}
	}
	if j.fail(j.restore(gone, choice)) || j.fail(j.dropStale()) || j.fail(j.saveRecord()) {
		return false, j.err
	}
	return true, nil
}

// sourceFolder returns the project path of the source's folder. For one outside, it is a checksum, which gives no path away.
func (j *job) sourceFolder() string {
	if resource := j.project.Resource(j.source.Path); resource != "" {
		return path.Dir(resource)
	}
	relative, _ := filepath.Rel(j.project.Root, filepath.Dir(j.source.Path)) // It is empty on another drive.
	return checksum([]byte(filepath.ToSlash(relative)))[:12]
}

// mindOtherSource keeps a source from replacing the import of another that has its name, as the record goes by names.
// Outside the project, another source cannot be told from one that has moved.
func (j *job) mindOtherSource(choice merge.Choice) error {
	changes := func(o *output) bool { return j.record.Files[o.name] == nil || j.record.Files[o.name].SHA256 != o.sum }
	if j.last.Folder == "" || j.last.Folder == j.now.Folder || !slices.ContainsFunc(j.outputs, changes) {
		return nil
	}
	other := path.Join(j.last.Folder, filepath.Base(j.source.Path))
	switch {
	case !path.IsAbs(other):
		j.call.Notef("the last import of this name came from another folder, and is replaced; if that was another source, import it again and give each its own output folder")
	case choice == merge.Mark && j.project.Resolve(other).Status == project.Found:
		return j.source.Errorf("would replace the import of %s, which has the same name; import into another folder, or with --ours or --theirs if this is a new version of that file", other)
	}
	return nil
}

// merged returns a file of the project with the changes that the source has made to it since the last import.
func (j *job) merged(o *output, choice merge.Choice) (content []byte, conflicts []error, err error) {
	f, made := j.file(o.name), j.record.Files[o.name]
	ours, err := f.Bytes()
	if err != nil {
		return nil, nil, err
	}
	theirs := o.content
	if f.Type != nil {
		theirs = withLineEndingsOf(ours, theirs)
	}
	switch sum := sumOf(f, ours); {
	case sum == made.SHA256, f.Type == nil && choice == merge.Theirs:
		return theirs, nil, nil
	case sum == o.sum, f.Type == nil && choice == merge.Ours:
		return ours, nil, nil
	case f.Type == nil:
		return nil, []error{f.Errorf("conflict: the image has changed both in the project and in the source")}, nil
	}
	if _, err := f.Root(); err != nil {
		return nil, nil, err
	}
	base, err := made.text()
	if err != nil {
		return nil, nil, j.recordFile.Errorf("%v", err)
	}
	base, ours = j.renamed(o, base), j.renamed(o, ours)
	if j.err != nil {
		return nil, nil, j.err
	}
	result, err := merge.Bytes(withLineEndingsOf(ours, base), ours, theirs, merge.Options{Name: f.Name, Choice: choice})
	if err != nil {
		return nil, nil, f.Errorf("cannot be merged with the source's changes: %v", err)
	}
	for _, conflict := range result.Conflicts {
		if choice == merge.Mark {
			conflicts = append(conflicts, f.Errorf("conflict between the project (ours) and the source (theirs): %s", conflict))
		} else {
			j.call.Notef("%s: settled %s", f.Name, conflict)
		}
	}
	for _, warning := range result.Warnings {
		j.call.Notef("%s: %s", f.Name, warning)
	}
	return result.Content, conflicts, nil
}

func (j *job) isUsed(f *project.File) bool {
	uses, err := j.call.Index.Referrers(f)
	return j.fail(err) || len(uses) > 0
}

// restore makes again those of the files that the user removed which something still names.
func (j *job) restore(gone []*output, choice merge.Choice) error {
	for _, o := range slices.Backward(gone) {
		f, changed := j.file(o.name), j.record.Files[o.name].SHA256 != o.sum
		switch {
		case j.isUsed(f), changed && choice == merge.Theirs:
			f.Write(o.content)
		case changed && choice == merge.Mark:
			return f.Errorf("conflict: the file was moved or removed in the project, and has changed in the source; move it back, or %s", settleAdvice)
		}
	}
	return nil
}

// dropStale removes the files that the source no longer makes, unless they were changed or are still used.
func (j *job) dropStale() error {
	var untouched []string
	keep := func(name, why string) {
		j.now.Files[name] = j.last.Files[name]
		j.call.Notef("%s is no longer made from the source, but stays because it %s", j.file(name).Name, why)
	}
	for _, name := range slices.Sorted(maps.Keys(j.last.Files)) {
		f := j.file(name)
		if _, made := j.now.Files[name]; made || j.otherOwner(name, "") != "" || !f.Exists() {
			continue
		}
		content, err := f.Bytes()
		if err != nil {
			return err
		}
		if sumOf(f, content) == j.record.Files[name].SHA256 {
			untouched = append(untouched, name)
		} else {
			keep(name, "was changed in the project")
		}
	}
	for before := 0; before != len(untouched); { // A file may be used only by another that goes.
		before = len(untouched)
		untouched = slices.DeleteFunc(untouched, func(name string) bool {
			unused := !j.isUsed(j.file(name))
			if unused {
				j.file(name).Delete()
			}
			return unused
		})
	}
	for _, name := range untouched {
		keep(name, "is still used")
	}
	return nil
}
