package main

import (
	"errors"
	"fmt"
	"image"
	"image/png"
	"os"
	"strings"
	"time"
)

// moves measures batches with a move for each of a project's things, all of which one file names. They really write.
func (b *bench) moves() error {
	const line = "apply moves.json"
	for _, f := range []family{
		{name: "moved images", generate: movedImages}, {name: "moved objects", generate: movedObjects},
		{name: "moved modules", generate: movedModules}, {name: "moved folders", generate: movedFolders},
	} {
		if !b.only.MatchString(f.name + " " + line) {
			continue
		}
		var previous cost
		for i, size := 0, max(int(200*b.scale), 2); i < 3; i, size = i+1, 10*size {
			c, err := b.afresh(f.generate, size, line)
			if err != nil {
				return err
			} else if i > 0 {
				b.printGrowth(size/10, f.name, line, previous, c)
			}
			previous = c
		}
	}
	return nil
}

// afresh returns the median cost of a command that gets a new project for each run.
func (b *bench) afresh(g generator, size int, line string) (cost, error) {
	var times []time.Duration
	var peaks []int64
	for range b.runs {
		dir, err := b.generate(g, size)
		if err != nil {
			return cost{}, err
		}
		c, err := b.once(refoldJob(dir, line))
		if err = errors.Join(err, os.RemoveAll(dir)); err != nil {
			return cost{}, err
		}
		times, peaks = append(times, c.time), append(peaks, c.memory)
	}
	return cost{median(times), median(peaks)}, nil
}

// numbered joins a text for each number, with that number in the place of each #.
func numbered(n int, text string) string {
	return repeat(n, func(i int) string { return strings.ReplaceAll(text, "#", fmt.Sprint(i)) })
}

// withMoves adds a file for each number, and the batch that moves each from one path to another.
func (c contents) withMoves(n int, name, content, from, to string) contents {
	for i := range n {
		c[strings.ReplaceAll(name, "#", fmt.Sprint(i))] = content
	}
	c["moves.json"] = numbered(n, fmt.Sprintf(`{"op": "mv", "old": %q, "new": %q}`+"\n", from, to))
	return c
}

func onePixel() string {
	var encoded strings.Builder
	_ = png.Encode(&encoded, image.NewGray(image.Rect(0, 0, 1, 1))) // a Builder never fails
	return encoded.String()
}

func movedImages(n int) contents {
	c := contents{"a.atlas": numbered(n, "images {\n  image: \"/art/old#.png\"\n}\n")}
	for i := range n {
		c[fmt.Sprintf("sprites/s%d.sprite", i)] = fmt.Sprintf("default_animation: \"old%d\"\nmaterial: \"/builtins/materials/sprite.material\"\n"+
			"textures {\n  sampler: \"texture_sampler\"\n  texture: \"/a.atlas\"\n}\n", i)
	}
	return c.withMoves(n, "art/old#.png", onePixel(), "art/old#.png", "art/new#.png")
}

func placed(n int, prototype string) contents {
	return contents{"a.collection": "name: \"a\"\n" + numbered(n, "instances {\n  id: \"o#\"\n  prototype: \""+prototype+"\"\n}\n")}
}

const scriptedObject = "components {\n  id: \"script\"\n  component: \"/main/player.script\"\n}\n"

func movedObjects(n int) contents {
	return placed(n, "/old/o#.go").withMoves(n, "old/o#.go", scriptedObject, "old/o#.go", "new/o#.go")
}

func movedModules(n int) contents {
	return contents{"a.script": numbered(n, "require \"old.m#\"\n")}.withMoves(n, "old/m#.lua", "return {name = \"module\"}\n", "old/m#.lua", "new/m#.lua")
}

func movedFolders(n int) contents {
	return placed(n, "/old/f#/o.go").withMoves(n, "old/f#/o.go", scriptedObject, "old/f#", "new/f#")
}
