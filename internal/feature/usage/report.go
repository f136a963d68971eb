package usage

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Report is the result of unused.
type Report struct {
	Files   []string      `json:"files"`
	Entries []EntryReport `json:"entries"`
	Details []FileReport  `json:"details"` // one for each of the files
	long    bool
}

// Verdict is what an unused thing costs, and whether it is safe to remove.
type Verdict struct {
	Bytes int64  `json:"bytes"`
	Sure  bool   `json:"sure"`
	Doubt string `json:"doubt,omitempty"`
}

// FileReport is an unused file, whose cost is its size.
type FileReport struct {
	File string `json:"file"`
	Verdict
}

// EntryReport is an unused entry, whose cost is the size of the files that only unused things keep in the game.
type EntryReport struct {
	Entry
	Verdict
}

// Text implements verb.Result.
func (r Report) Text() string {
	var out strings.Builder
	line := func(what string, v Verdict) {
		if r.long && v.Sure {
			what = fmt.Sprintf("sure   %9d  %s", v.Bytes, what)
		} else if r.long {
			what = fmt.Sprintf("unsure %9d  %s  (%s)", v.Bytes, what, v.Doubt)
		}
		out.WriteString(diag.Printable(what) + "\n")
	}
	for _, f := range r.Details {
		line(f.File, f.Verdict)
	}
	for _, entry := range r.Entries {
		line(fmt.Sprintf("%s: %s %s", entry.Place, entry.Kind, entry.Target), entry.Verdict)
	}
	return out.String()
}

// OnTerminal is the long form, since no script reads a terminal.
func (r Report) OnTerminal() string {
	r.long = true
	return r.Text()
}

// add weighs what Find gave for some of a project's files. With sureOnly, it takes only the files that can be deleted.
func (r *Report) add(x *index.Index, p *project.Project, among []*project.File, found Unused, sureOnly bool) error {
	if len(found.Files)+len(found.Entries) == 0 {
		return nil
	}
	byName := make(map[string]*project.File, len(among))
	for _, f := range among {
		byName[f.Name] = f
	}
	listed := make([]*project.File, len(found.Files))
	for i, name := range found.Files {
		listed[i] = byName[name]
	}
	g, err := newGraph(x, p, listed)
	if err != nil {
		return err
	}
	doubts, err := g.doubts()
	for _, f := range listed {
		if doubts[f] == "" || !sureOnly {
			r.Files, r.Details = append(r.Files, f.Name), append(r.Details, FileReport{f.Name, Verdict{sizeOf(f), doubts[f] == "", doubts[f]}})
		}
	}
	if sureOnly {
		return err
	}
	nodes := make([]document.Node, len(found.Entries))
	for i, entry := range found.Entries {
		d, _ := x.Entry(kindOf(entry), index.ScopeAt(p, byName[entry.File].Resource()), entry.Target)
		nodes[i] = d.Node
	}
	choosers := g.choosers()
	for i, cost := range g.costs(nodes) {
		doubt := choosers[kindOf(found.Entries[i])]
		r.Entries = append(r.Entries, EntryReport{found.Entries[i], Verdict{cost, doubt == "", doubt}})
	}
	return err
}

func kindOf(entry Entry) index.Kind {
	if entry.Kind == "image" {
		return index.Animation
	}
	return index.Kind(entry.Kind)
}

func sizeOf(f *project.File) (size int64) {
	_ = f.Source().Sample(func(contents *io.SectionReader) error { // one that cannot be opened counts as empty
		size = contents.Size()
		return nil
	})
	return size
}

// costs returns for each entry the size of the files that would be unused once all of the entries are gone.
func (g *graph) costs(entries []document.Node) []int64 {
	own := make(map[document.Node][]*project.File, len(entries))
	for _, entry := range entries {
		own[entry] = []*project.File{}
	}
	delete(own, document.Node{})
	users := map[*project.File]int{}
	for _, f := range g.staying {
		for _, u := range g.uses[f] {
			entry := u.Node
			for entry.Exists() && own[entry] == nil {
				entry = entry.Parent()
			}
			if target := u.Target(); target != nil && entry.Exists() {
				own[entry] = append(own[entry], target)
			} else if target != nil {
				users[target]++
			}
		}
	}
	isKept := func(f *project.File) bool { return users[f] > 0 || f.InLibrary() }
	var starts []*project.File
	for _, entry := range entries {
		own[entry] = slices.DeleteFunc(own[entry], isKept)
		starts = append(starts, own[entry]...)
	}
	_, freed := index.Reach(starts, func(f *project.File) []*project.File {
		targets := g.targets(f)
		for _, target := range targets {
			users[target]--
		}
		return slices.DeleteFunc(targets, isKept)
	})
	onlyFreed := func(files []*project.File) []*project.File {
		return slices.DeleteFunc(files, func(f *project.File) bool { return !freed[f] })
	}
	costs := make([]int64, len(entries))
	for i, entry := range entries {
		files, _ := index.Reach(own[entry], func(f *project.File) []*project.File { return onlyFreed(g.targets(f)) })
		for _, f := range files {
			costs[i] += sizeOf(f)
		}
	}
	return costs
}
