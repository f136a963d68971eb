package check

import (
	"context"
	"slices"

	"github.com/refold/refold/internal/base/align"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/store/project"
)

// A finding carries only the title of its fix, so that a plain check pays nothing for it. The text edits are worked
// out on demand: the file is checked again in a scratch workspace, the rule makes its repair there, and the texts are compared.

// Fix is the text edits that mend findings. It is plain data, which an editor can be sent.
type Fix struct {
	Title string
	Files []FileEdits
	Notes []string // what the user may still have to change by hand
}

// FileEdits is the part of a fix that is in one file.
type FileEdits struct {
	Path string // absolute
	// Splices are in order and replace whole lines. They count bytes of the text that the file had before any of them.
	Splices []text.Splice
}

// FixOf works out the fix of one finding, and changes nothing. The fix has no edits if the finding has none, or is out of date.
func FixOf(ctx context.Context, w *project.Workspace, finding diag.Finding) (Fix, error) {
	return tryOut(ctx, w, finding.FixTitle, func(x *index.Index) error {
		_, err := repairOnce(x, x.Workspace.At(w.Abs(finding.File)), func(other diag.Finding) bool {
			return other.Place == finding.Place && other.Identity() == finding.Identity()
		})
		return err
	})
}

// FixAll works out one fix for all that can be mended in the files, and changes nothing. It also returns the findings
// that the fix mends. It leaves out the rules that are given, and those that the project ignores.
func FixAll(ctx context.Context, w *project.Workspace, files []*project.File, ignore []string) (fix Fix, mended []diag.Finding, err error) {
	fix, err = tryOut(ctx, w, "Fix all that has one right answer", func(x *index.Index) error {
		for _, f := range files {
			ignored := slices.Concat(ignore, f.Project().Config().IgnoredIn(f.Resource()))
			found, err := repairFully(x, x.Workspace.At(f.Path), func(finding diag.Finding) bool { return !slices.Contains(ignored, finding.Rule) })
			if err != nil {
				return err
			}
			mended = append(mended, found...)
		}
		return nil
	})
	return fix, mended, err
}

// Stage makes the edits in the workspace that the fix was worked out for.
func (fix Fix) Stage(w *project.Workspace) error {
	for _, edits := range fix.Files {
		f := w.At(edits.Path)
		content, err := f.Bytes()
		if err == nil {
			content, err = text.Apply(content, edits.Splices)
		}
		if err != nil {
			return err
		}
		f.Write(content)
	}
	for _, note := range fix.Notes {
		w.Notef("%s", note)
	}
	return nil
}

// tryOut makes changes in a scratch workspace, and returns them as text edits.
func tryOut(ctx context.Context, w *project.Workspace, title string, change func(*index.Index) error) (Fix, error) {
	scratch, err := w.Scratch()
	if err != nil {
		return Fix{}, err
	}
	if err := change(all.Index(ctx, scratch)); err != nil {
		return Fix{}, err
	}
	changes, err := scratch.Changes()
	fix := Fix{Title: title, Notes: scratch.Notes()}
	for _, c := range changes {
		fix.Files = append(fix.Files, FileEdits{c.File.Path, align.Splices(c.Old, c.New)})
	}
	return fix, err
}

// A repair is how a rule mends one finding: by an edit to the document or, where there is none to edit, by a splice.
type repair struct {
	finding diag.Finding
	edit    func()
	splice  text.Splice
}

// mend offers the one right answer to the finding just reported. The title says what it does, as a command.
func (p *pass) mend(title string, edit func()) { p.offer(title, repair{edit: edit}) }

func (p *pass) mendBytes(title string, span text.Span, replacement string) {
	p.offer(title, repair{splice: text.Splice{Start: span.Start, End: span.End, Text: []byte(replacement)}})
}

func (p *pass) offer(title string, r repair) {
	last := &p.findings[len(p.findings)-1]
	last.FixTitle = title
	r.finding = *last
	p.repairs = append(p.repairs, r)
}

// repairFully repairs a file in rounds, as one repair can bring the next fault to light.
func repairFully(x *index.Index, f *project.File, wanted func(diag.Finding) bool) (mended []diag.Finding, err error) {
	for rounds := 0; ; rounds++ {
		if err := x.Context().Err(); err != nil {
			return nil, err
		}
		found, err := repairOnce(x, f, wanted)
		if mended = append(mended, found...); err != nil || len(found) == 0 {
			return mended, err
		}
		// Every round changes the text, so more rounds than bytes mean that two repairs undo each other.
		if content, err := f.Bytes(); err != nil || rounds > len(content) {
			return mended, err
		}
	}
}

// repairOnce checks a file, makes the wanted repairs together, and returns their findings.
func repairOnce(x *index.Index, f *project.File, wanted func(diag.Finding) bool) (mended []diag.Finding, err error) {
	repairs := slices.DeleteFunc((&Checker{index: x}).run(f, nil).repairs, func(r repair) bool { return !wanted(r.finding) })
	if len(repairs) == 0 {
		return nil, nil
	}
	before, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	var splices []text.Splice
	for _, r := range repairs {
		if r.edit == nil {
			splices, mended = append(splices, r.splice), append(mended, r.finding)
		}
	}
	var after []byte
	if len(splices) > 0 { // They move the document's text, so its edits wait for the next round.
		after, err = text.Apply(before, splices)
	} else {
		for _, r := range repairs {
			r.edit()
			mended = append(mended, r.finding)
		}
		after, err = f.Bytes()
	}
	if err != nil || string(after) == string(before) {
		return nil, err
	}
	f.Write(after)
	return mended, nil
}
