package atlas

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// Options says how far a sync goes.
type Options struct {
	Animations bool // group numbered images
	Prune      bool // remove what does not match
}

type syncer struct {
	Options
	project *project.Project
	root    document.Node
	images  []string
	wanted  map[string]bool
	report  *Report
	added   map[document.Node]bool // top-level images and animations
}

// Sync makes an atlas hold the images. Entries that are there keep their settings and their order.
// It refuses to give two things one name.
func Sync(p *project.Project, root document.Node, images []string, options Options) (*Report, error) {
	s := &syncer{options, p, root, images, map[string]bool{}, newReport(), map[document.Node]bool{}}
	for _, image := range images {
		s.wanted[image] = true
	}
	s.followMoves()
	emptied := s.dropStrays()
	if s.Animations {
		s.groupFrames()
	}
	for _, animation := range emptied {
		if !animation.Has("images") {
			s.report.RemovedAnimations = append(s.report.RemovedAnimations, animation.String("id"))
			animation.Remove()
		}
	}
	for _, image := range s.absent() {
		entry := root.Append("images")
		entry.Set("image", image)
		s.added[entry], s.report.Added = true, append(s.report.Added, describe(entry))
	}
	for _, note := range s.report.notes() {
		p.Workspace().Notef("%s", note)
	}
	return s.report, s.checkNames()
}

// entries returns the top-level images and every frame.
func (s *syncer) entries() []document.Node {
	entries := s.root.List("images")
	for animation := range s.root.Each("animations") {
		entries = slices.AppendSeq(entries, animation.Each("images"))
	}
	return entries
}

func describe(entry document.Node) Entry {
	return Entry{Image: entry.String("image"), Animation: animationOf(entry).String("id")}
}

func animationOf(entry document.Node) document.Node {
	if parent := entry.Parent(); parent.Is("AtlasAnimation") {
		return parent
	}
	return document.Node{}
}

// absent returns the images that the atlas has nowhere.
func (s *syncer) absent() []string {
	present := map[string]bool{}
	for _, entry := range s.entries() {
		present[entry.String("image")] = true
	}
	return slices.DeleteFunc(slices.Clone(s.images), func(image string) bool { return present[image] })
}

func (s *syncer) stray(image string) Reason {
	if s.wanted[image] {
		return ""
	}
	if r := s.project.Resolve(image); r.Usable() || r.Status == project.Unjudged || r.Status == project.UnknownBuiltin {
		return Unmatched
	}
	return Missing
}

func groupBy[T any, K comparable](items []T, key func(T) K) map[K][]T {
	groups := map[K][]T{}
	for _, item := range items {
		k := key(item)
		groups[k] = append(groups[k], item)
	}
	return groups
}

// dropStrays deals with the entries that are not among the images. It returns the animations that
// pruning left without a frame; new frames may yet fill them.
func (s *syncer) dropStrays() (emptied []document.Node) {
	var touched []document.Node
	for _, entry := range s.entries() {
		if reason := s.stray(entry.String("image")); reason != "" {
			s.drop(entry, reason)
			touched = append(touched, animationOf(entry))
		}
	}
	return slices.DeleteFunc(slices.Compact(touched), func(animation document.Node) bool { return !animation.Exists() || animation.Has("images") })
}

// drop removes an entry when pruning, and otherwise reports that it stays.
func (s *syncer) drop(entry document.Node, reason Reason) {
	described := describe(entry)
	if described.Reason = reason; !s.Prune {
		s.report.Kept = append(s.report.Kept, described)
		return
	}
	s.report.Removed = append(s.report.Removed, described)
	entry.Remove()
}

// name is what sprites call a top-level image or an animation.
func (s *syncer) name(n document.Node) string {
	if n.Is("AtlasAnimation") {
		return n.String("id")
	}
	return index.NameAfter(s.root, n.String("image"))
}

func (s *syncer) named() []document.Node {
	return slices.Concat(s.root.List("images"), s.root.List("animations"))
}

// rival describes a top-level image, or an animation by its first frame.
func rival(n document.Node) string {
	for first := range n.Each("images") {
		return "the animation of " + first.String("image")
	}
	return cmp.Or(n.String("image"), "an animation without frames")
}

// checkNames refuses the clashes that this sync would bring about. Older ones are for check to report.
func (s *syncer) checkNames() error {
	var clashes []string
	var place document.Node
	owners := groupBy(s.named(), s.name)
	for _, name := range slices.SortedFunc(maps.Keys(owners), compareNatural) {
		if len(owners[name]) < 2 || !slices.ContainsFunc(owners[name], func(n document.Node) bool { return s.added[n] }) {
			continue
		}
		var rivals []string
		for _, n := range owners[name] {
			if !s.added[n] {
				place = place.Or(n)
			}
			rivals = append(rivals, rival(n))
		}
		clashes = append(clashes, fmt.Sprintf("%q for %s", name, diag.List(rivals)))
	}
	if clashes == nil {
		return nil
	}
	const shown = 5
	if more := len(clashes) - shown; more > 0 {
		clashes = append(clashes[:shown], fmt.Sprintf("and %d more", more))
	}
	remedy := "rename a file, or sync fewer paths"
	if !s.Animations {
		remedy += "; frames may share names, so --animations helps with numbered images"
	}
	f := &diag.Finding{Place: diag.Place{File: s.root.Document().Name}, Severity: diag.Error}
	if place.Exists() {
		f = place.Finding()
	}
	f.Rule, f.Message = "duplicate-id", fmt.Sprintf("an atlas names an image by its file's name, and would have one name twice: %s. To go on, %s", strings.Join(clashes, "; "), remedy)
	return f
}
