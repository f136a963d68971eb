package importer

import (
	"fmt"
	"image"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/aseprite"
)

// This file makes an atlas of an Aseprite file.

// maxAtlasImages bounds the entries of all animations, which repeats and uneven frames multiply.
const maxAtlasImages = 50_000

func readAseprite(f *project.File) (*aseprite.Sprite, error) {
	content, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	s, err := aseprite.Read(content)
	if err != nil {
		return nil, f.Errorf("%v", err)
	}
	return s, nil
}

// readAsepriteImage returns the first frame, which is what a level editor shows of such a file.
func readAsepriteImage(f *project.File) (image.Image, error) {
	s, err := readAseprite(f)
	if err != nil {
		return nil, err
	}
	return s.Frame(0), nil
}

func convertAseprite(j *job) error {
	s, err := readAseprite(j.source)
	if err != nil {
		return err
	}
	tags := s.Tags
	if len(tags) == 0 {
		tags = []aseprite.Tag{{Name: animationName(j.name), To: len(s.Durations) - 1}}
	}
	paths, names := make([]string, len(s.Durations)), j.newIDSet("")
	atlas := j.draft("atlas", "", nil)
	for i := range paths {
		if j.fail(nil) {
			return nil
		}
		name := j.name + "_" + strconv.Itoa(i+1)
		paths[i] = j.put(j.name+"/"+name+".png", j.encodePNG(s.Frame(i)))
		if !slices.ContainsFunc(tags, func(t aseprite.Tag) bool { return t.From <= i && i <= t.To }) {
			atlas.add("image", "", fields{}.text("image", paths[i]))
			names.taken[name] = true
		}
	}
	entries := 0
	animations := j.nameTags(tags, names)
	for i, name := range animations {
		tag := tags[i]
		fps, repeats, isClose := timing(s.Durations[tag.From : tag.To+1])
		if !isClose {
			j.omit(place{}, "tag %q: an animation has one whole rate, so the lengths of its frames are rounded to fit %d a second", tag.Name, fps)
		}
		playback, frames := playbackOf(tag, repeats, maxAtlasImages-entries)
		if entries += len(frames); entries > maxAtlasImages {
			return j.errorAt(place{}, "tag %q takes the animations past %d images, the most that refold imports", tag.Name, maxAtlasImages)
		}
		atlas.add("animation", name, fields{}.text("playback", playback).numbers("fps", float64(fps)))
		for _, number := range frames {
			atlas.addUnder(name, "image", "", fields{}.text("image", paths[number]))
		}
	}
	j.omitOfSprite(s)
	j.put(j.name+".atlas", atlas.bytes())
	j.outputs[len(j.outputs)-1].renames = j.renamedTags(tags, animations)
	return nil
}

// renamedTags records the animations' names. A tag has no id, so one counts as renamed if its frames have
// a name that is new, and their old one has gone.
func (j *job) renamedTags(tags []aseprite.Tag, names []string) (renames []rename) {
	was, is := map[string]bool{}, map[string]bool{}
	for _, name := range j.last.IDs {
		was[name] = true
	}
	for _, name := range names {
		is[name] = true
	}
	for i, t := range tags {
		frames := fmt.Sprintf("tag %d-%d", t.From+1, t.To+1)
		j.keys[frames]++
		key := numbered(frames, j.keys[frames])
		if old := j.last.IDs[key]; old != "" && !is[old] && !was[names[i]] {
			renames = append(renames, rename{from: old, to: names[i]})
		}
		j.now.IDs[key] = names[i]
	}
	return renames
}

// animationName keeps a name of plain words as it is, since scripts will play it by that name.
func animationName(name string) string {
	safe := safeName(name, "animation")
	if safe == strings.NewReplacer(" ", "_", ".", "_").Replace(name) {
		return name
	}
	return safe
}

// nameTags returns a distinct name for each tag. The first tag of each name keeps it.
func (j *job) nameTags(tags []aseprite.Tag, ids *idSet) []string {
	names := make([]string, len(tags))
	for i, t := range tags {
		if t.Name == animationName(t.Name) && !ids.taken[t.Name] {
			names[i], ids.taken[t.Name] = t.Name, true
		}
	}
	for i, t := range tags {
		if names[i] == "" {
			names[i] = ids.assign(wish{name: animationName(t.Name)})[0]
			j.omit(place{}, "tag %q at frame %d becomes the animation %q, as its own name is taken or unfit for an id", t.Name, t.From+1, names[i])
		}
	}
	return names
}

// playbackOf returns a playback and frames that play as a tag does, with each frame repeated as often as given.
// What no playback expresses is spelled out in the frames. It stops once there are more of those than the most.
func playbackOf(tag aseprite.Tag, repeats []int, most int) (playback string, frames []int) {
	var way []int
	for number := tag.From; number <= tag.To; number++ {
		way = append(way, number)
	}
	turns := tag.Direction >= aseprite.PingPong && len(way) > 1
	if tag.Direction == aseprite.PingPongReverse {
		slices.Reverse(way)
	}
	show := func(numbers []int) {
		for _, number := range numbers {
			frames = append(frames, slices.Repeat([]int{number}, repeats[number-tag.From])...)
		}
	}
	show(way)
	if playback = "loop_"; tag.Repeat > 0 {
		playback = "once_"
	}
	if turns && tag.Repeat == 0 {
		// Defold turns on one image, so a longer frame at either end would last almost twice its time.
		if repeats[0] == 1 && repeats[len(repeats)-1] == 1 {
			return "loop_pingpong", frames
		}
		slices.Reverse(way)
		show(way[1 : len(way)-1])
	}
	for pass := 1; pass < tag.Repeat && len(frames) <= most; pass++ {
		if turns {
			slices.Reverse(way)
			show(way[1:])
		} else {
			show(way)
		}
	}
	if tag.Direction == aseprite.Reverse {
		return playback + "backward", frames
	}
	return playback + "forward", frames
}

// omitOfSprite lists what is in the file and in no frame or animation.
func (j *job) omitOfSprite(s *aseprite.Sprite) {
	var hidden, references []string
	for _, l := range s.Layers {
		if l.Reference {
			references = append(references, strconv.Quote(l.Name))
		} else if l.Hidden && !l.Group {
			hidden = append(hidden, strconv.Quote(l.Name))
		}
	}
	list := func(format string, names []string) {
		if len(names) > 0 {
			j.omit(place{}, format, diag.List(names))
		}
	}
	list("hidden layers are left out (%s)", hidden)
	list("reference layers are left out (%s)", references)
	list("user data is left out (of %s)", s.UserData)
	var cuts []string
	for _, name := range s.Slices {
		cuts = append(cuts, strconv.Quote(name))
	}
	list("slices are left out, with their pivots and nine-patch centres (%s)", cuts)
	var inner []string
	for _, t := range s.Tags {
		if (t.Repeat > 1 || t.Direction != aseprite.Forward) && slices.ContainsFunc(s.Tags, func(outer aseprite.Tag) bool {
			return outer.From <= t.From && t.To <= outer.To && outer.To-outer.From > t.To-t.From
		}) {
			inner = append(inner, strconv.Quote(t.Name))
		}
	}
	list("a tag plays its frames in a row, without the directions and repeats of the tags inside it (%s)", inner)
	if s.PixelWidth != s.PixelHeight {
		j.omit(place{}, "the pixel ratio of %d:%d is left out; scale the sprite by it", s.PixelWidth, s.PixelHeight)
	}
	if s.ColourProfile {
		j.omit(place{}, "the colour profile is left out, so the colours are taken as sRGB")
	}
}
