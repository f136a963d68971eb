package atlas

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
)

// Report is what a sync did, and what it left for --prune.
type Report struct {
	Added             []Entry  `json:"added"`
	Moved             []Entry  `json:"moved"`
	Removed           []Entry  `json:"removed"`
	Kept              []Entry  `json:"kept"`
	AddedAnimations   []string `json:"added_animations"`
	RemovedAnimations []string `json:"removed_animations"`
}

// Entry is an image at the top level of an atlas, or a frame.
type Entry struct {
	Image     string `json:"image"`
	Animation string `json:"animation,omitempty"`
	From      string `json:"from,omitempty"`   // the path that a moved image had
	Reason    Reason `json:"reason,omitempty"` // why it was removed, or would be
}

// Reason is why an entry does not match the images.
type Reason string

// The reasons.
const (
	Missing   Reason = "missing"   // its file is gone
	Unmatched Reason = "unmatched" // its file is not among the images
	Grouped   Reason = "grouped"   // it stands at the top level, and is a frame of its series too
)

func newReport() *Report {
	return &Report{[]Entry{}, []Entry{}, []Entry{}, []Entry{}, []string{}, []string{}}
}

// Text gives a line for each change.
func (r *Report) Text() string {
	var lines []string
	list := func(verb, preposition string, entries []Entry) {
		for _, e := range entries {
			line := verb + " " + e.Image
			if e.From != "" {
				line = verb + " " + e.From + " to " + e.Image
			}
			if e.Animation != "" {
				line += " " + preposition + " " + e.Animation
			}
			if e.Reason != "" {
				line += " (" + string(e.Reason) + ")"
			}
			lines = append(lines, diag.Printable(line))
		}
	}
	for _, id := range r.AddedAnimations {
		lines = append(lines, "added animation "+diag.Printable(id))
	}
	list("added", "to", r.Added)
	list("moved", "in", r.Moved)
	list("removed", "from", r.Removed)
	for _, id := range r.RemovedAnimations {
		lines = append(lines, "removed animation "+diag.Printable(id))
	}
	if lines == nil {
		return "nothing to change\n"
	}
	return strings.Join(lines, "\n") + "\n"
}

// notes tells of the entries that were kept although they do not match.
func (r *Report) notes() []string {
	paths := map[Reason][]string{}
	for _, e := range r.Kept {
		paths[e.Reason] = append(paths[e.Reason], e.Image)
	}
	var notes []string
	for _, kind := range []struct {
		reason Reason
		words  string
	}{{Missing, "with no file"}, {Unmatched, "outside these paths"}, {Grouped, "both at the top level and in an animation"}} {
		if kept := paths[kind.reason]; len(kept) > 0 {
			notes = append(notes, fmt.Sprintf("kept %s %s, which --prune would remove: %s", diag.Count(len(kept), "image"), kind.words, diag.List(kept)))
		}
	}
	return notes
}
