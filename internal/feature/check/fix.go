package check

import (
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
)

// A fix mends one finding, by an edit to the document or, where there is none to edit, by a splice.
type fix struct {
	finding diag.Finding
	edit    func()
	splice  text.Splice
}

// mend offers the one right answer to the finding just reported.
func (p *pass) mend(edit func()) {
	p.fixes = append(p.fixes, fix{finding: p.findings[len(p.findings)-1], edit: edit})
}

func (p *pass) mendBytes(span text.Span, replacement string) {
	p.fixes = append(p.fixes, fix{finding: p.findings[len(p.findings)-1], splice: text.Splice{Start: span.Start, End: span.End, Text: []byte(replacement)}})
}

// Fix stages every fix that a file's findings have, but for the ignored rules, and returns the findings that it mended.
func Fix(x *index.Index, f *project.File, ignore []string) ([]diag.Finding, error) {
	var fixed []diag.Finding
	// One fix can bring the next fault to light. No round is idle, so the size of the file bounds them.
	for rounds := 0; ; rounds++ {
		fixes := slices.DeleteFunc((&Checker{index: x}).run(f, nil).fixes, func(one fix) bool { return slices.Contains(ignore, one.finding.Rule) })
		if len(fixes) == 0 {
			return fixed, nil
		}
		before, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		after, applied, err := apply(f, before, fixes)
		if err != nil || string(after) == string(before) || rounds > len(before) {
			return fixed, err
		}
		f.Write(after)
		fixed = append(fixed, applied...)
	}
}

// apply makes the splices if there are any, since they would move the document's text; otherwise the edits.
func apply(f *project.File, source []byte, fixes []fix) (result []byte, applied []diag.Finding, err error) {
	var splices []text.Splice
	for _, x := range fixes {
		if x.edit == nil {
			splices, applied = append(splices, x.splice), append(applied, x.finding)
		}
	}
	if len(splices) > 0 {
		result, err = text.Apply(source, splices)
		return result, applied, err
	}
	for _, x := range fixes {
		x.edit()
		applied = append(applied, x.finding)
	}
	result, err = f.Bytes()
	return result, applied, err
}
