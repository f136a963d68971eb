package atlas

import (
	"cmp"
	"path"
	"slices"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
)

// A frame is an image with its place in a series.
type frame struct {
	series
	image, number string
	node          document.Node // when an animation has it
}

func compareFrames(a, b frame) int {
	return cmp.Or(compareNumbers(a.number, b.number), compareNatural(a.image, b.image))
}

// frameOf returns an image's frame. Its series is zero when its name does not end in a number.
func (s *syncer) frameOf(image string) frame {
	stem, number := splitNumber(index.NameAfter(s.root, image))
	if in := (series{path.Dir(image), stem}); number != "" && in.id() != "" {
		return frame{series: in, image: image, number: number}
	}
	return frame{image: image}
}

// A grouper puts numbered images into animations.
type grouper struct {
	*syncer
	homes    map[series][]frame // the frames of the animations that play a series
	animated map[string]bool
	topLevel map[string][]document.Node
	plain    map[series]string // by the series that it would clash with, an image without a number
	rivals   map[string]int    // how many new series want each id
}

func (s *syncer) groupFrames() {
	g := grouper{s, map[series][]frame{}, map[string]bool{}, nil, map[series]string{}, map[string]int{}}
	g.topLevel = groupBy(s.root.List("images"), func(n document.Node) string { return n.String("image") })
	for animation := range s.root.Each("animations") {
		g.study(animation)
	}
	members := map[series][]frame{}
	var order []series
	for _, image := range s.images {
		if f := s.frameOf(image); f.number != "" {
			if members[f.series] == nil {
				order = append(order, f.series)
			}
			members[f.series] = append(members[f.series], f)
		} else {
			g.plain[series{path.Dir(image), index.NameAfter(s.root, image)}] = image
		}
	}
	order = slices.DeleteFunc(order, func(in series) bool { return g.homes[in] == nil && !g.needsAnimation(members[in]) })
	for _, in := range order {
		if g.homes[in] == nil {
			g.rivals[in.id()]++
		}
	}
	for _, in := range order {
		frames := members[in]
		slices.SortFunc(frames, compareFrames)
		if g.homes[in] != nil {
			g.extend(g.homes[in], frames)
		} else {
			animation := g.animationFor(in)
			for _, f := range frames {
				g.fill(animation.Append("images"), f)
			}
		}
		for _, f := range frames {
			for _, entry := range g.topLevel[f.image] {
				s.drop(entry, Grouped)
			}
		}
	}
}

// study finds the series that an animation plays: the one that it is named after, or under any
// name the one that all its frames are from. An idle that borrows run_1 is no home for run_2.
func (g *grouper) study(animation document.Node) {
	var frames []frame
	for n := range animation.Each("images") {
		f := g.frameOf(n.String("image"))
		f.node, g.animated[f.image] = n, true
		frames = append(frames, f)
	}
	id, bySeries := animation.String("id"), groupBy(frames, func(f frame) series { return f.series })
	for in, own := range bySeries {
		switch {
		case in == series{}:
		case in.id() == id:
			g.homes[in] = append(own, g.homes[in]...)
		case qualified(in) == id || len(bySeries) == 1 && slices.ContainsFunc(own, func(f frame) bool { return f.image != own[0].image }):
			g.homes[in] = append(g.homes[in], own...)
		}
	}
}

// needsAnimation is false for a lone level_1, for frames that all have other uses, and for
// button2 and button3 beside button, which are more likely variants than frames.
func (g *grouper) needsAnimation(frames []frame) bool {
	wanted := len(frames) > 1 || g.vacant(frames[0].id()).Exists()
	wanted = wanted && slices.ContainsFunc(frames, func(f frame) bool { return !g.animated[f.image] })
	if plain := g.plain[frames[0].series]; wanted && plain != "" && (!g.animated[plain] || g.topLevel[plain] != nil) {
		g.project.Workspace().Notef("%s and the rest of its series stay images, since %s has the name %q", frames[0].image, plain, frames[0].id())
		return false
	}
	return wanted
}

// vacant returns the animation with that id, if it has no frames.
func (g *grouper) vacant(id string) document.Node {
	if animation := g.root.Find("animations", id); !animation.Has("images") {
		return animation
	}
	return document.Node{}
}

// qualified is the id of a series whose own is taken: hero_run for hero/run_1.png, and for hero/run/1.png.
func qualified(in series) string {
	folder := in.folder
	if path.Base(folder) == in.id() {
		folder = path.Dir(folder)
	}
	if folder == "/" {
		return in.id()
	}
	return path.Base(folder) + "_" + in.id()
}

// animationFor returns an animation without frames for a series.
func (g *grouper) animationFor(in series) document.Node {
	id := in.id()
	if g.rivals[id] > 1 || g.root.Find("animations", id).Has("images") {
		if id = qualified(in); id != in.id() {
			g.project.Workspace().Notef("other frames are called %q too, so those in %s are the animation %q", in.id(), in.folder, id)
		}
	}
	if animation := g.vacant(id); animation.Exists() {
		return animation
	}
	animation := g.root.AppendKeyed("animations", id)
	g.added[animation], g.report.AddedAnimations = true, append(g.report.AddedAnimations, id)
	return animation
}

// extend puts each frame that the animations lack next to the one numbered before it, or else after it.
func (g *grouper) extend(home, frames []frame) {
	backwards := map[document.Node]bool{}
	for animation, own := range groupBy(home, func(f frame) document.Node { return f.node.Parent() }) {
		backwards[animation] = compareFrames(own[0], own[len(own)-1]) > 0 && slices.IsSortedFunc(own, func(a, b frame) int { return compareFrames(b, a) })
	}
	slices.SortStableFunc(home, compareFrames)
	home = slices.CompactFunc(home, func(a, b frame) bool { return a.image == b.image })
	var previous document.Node
	for _, f := range frames {
		present := false
		for len(home) > 0 && compareFrames(home[0], f) <= 0 {
			previous, present, home = home[0].node, home[0].image == f.image, home[1:]
		}
		if present {
			continue
		}
		neighbour, after := previous, true
		if !previous.Exists() {
			neighbour, after = home[0].node, false
		}
		if after != backwards[neighbour.Parent()] {
			previous = neighbour.InsertAfter()
		} else {
			previous = neighbour.InsertBefore()
		}
		g.fill(previous, f)
	}
}

// fill makes a new entry a frame, with the settings that the image has at the top level.
func (g *grouper) fill(entry document.Node, f frame) {
	if same := g.topLevel[f.image]; same != nil {
		entry.CopyFrom(same[0])
	}
	entry.Set("image", f.image)
	g.report.Added = append(g.report.Added, describe(entry))
}
