package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// A family is one thing that grows, with the command lines that meet it. Edits are dry runs, which do all but the last write.
type family struct {
	name     string
	generate generator
	size     int
	lines    []string
}

func families() []family {
	return []family{
		{"objects", objects, 2000, []string{
			"tree a.collection --expand", "get a.collection * position", "set a.collection o1 position.x=5", "set a.collection o* position.x=5",
			"unset a.collection o* position", "add a.collection object new", "rm a.collection o1", "rm a.collection o*", "rename a.collection o1 other",
			"parent a.collection r* o1 --keep-world", "copy a.collection top other", "extract a.collection o1 o.go", "embed a.collection r*",
			"override a.collection r*#script speed=2", "apply adds.json", "fmt", "upgrade", "check", "refs main/player.go", "deps a.collection",
			"unused", "mv main/main.atlas b.atlas", "shape box a.collection o*#sprite", "render a.collection --size 640x360 --json",
			"diff a.collection ours.collection", "merge a.collection ours.collection theirs.collection",
		}},
		{"nodes", nodes, 2000, []string{
			"tree a.gui", "get a.gui * position", "set a.gui n* position.x=5", "set a.gui n* position.x=5 --layout Portrait", "add a.gui box new --parent top",
			"add user.gui template other template=/a.gui", "rm a.gui n*", "rename a.gui top other", "parent a.gui n* .", "copy a.gui top other",
			"fmt", "upgrade", "check", "render a.gui --size 640x360 --json", "diff a.gui ours.gui", "merge a.gui ours.gui theirs.gui",
		}},
		{"tiles", tiles, 20000, append(tilemapLines(), "tiles fill a.tilemap ground --from=0,0 --to=999,9999 --tile none", "tiles import a.tilemap spare grid.csv",
			"copy a.tilemap ground other", "render a.tilemap --size 640x360 --json", "diff a.tilemap ours.tilemap", "merge a.tilemap ours.tilemap theirs.tilemap",
		)},
		{"files", files, 2000, []string{
			"check", "fmt", "upgrade", "refs main/player.go", "deps a.collection", "unused", "mv main/main.atlas b.atlas", "mv many moved",
			"rename main/player.go script control", "atlas sync b.atlas many", "cp many copied", "delete many --force",
		}},
		{"sprite files", spriteFiles, 2000, []string{
			"find sprite --where default_animation=coin", "set --each sprite blend_mode=add", "set --each sprite texture=/b.atlas", "rm --each sprite",
		}},
	}
}

// spriteFiles makes n game objects with a sprite each, all placed in one collection.
func spriteFiles(n int) contents {
	all := placed(n, "/many/o#.go")
	all["b.atlas"] = "images {\n  image: \"/images/coin.png\"\n}\n"
	for i := range n {
		all[fmt.Sprintf("many/o%d.go", i)] = `embedded_components { id: "s" type: "sprite" data: "default_animation: 'coin' tile_set: '/main/main.atlas'" }`
	}
	return all
}

func tilemapLines() []string {
	return []string{
		"tree a.tilemap", "get a.tilemap ground z", "tiles get a.tilemap ground", "set a.tilemap ground z=1",
		"tiles fill a.tilemap ground --from=3,3 --to=5,5 --tile 0 --flip h", "fmt a.tilemap", "upgrade a.tilemap", "check a.tilemap",
	}
}

func withoutWriting(line string) string {
	verb, _, _ := strings.Cut(line, " ")
	if slices.Contains(strings.Fields("tree get find check refs deps unused render diff"), verb) || strings.HasPrefix(line, "tiles get") {
		return line
	}
	return line + " --dry-run"
}

func (b *bench) growth() error {
	b.printf("\n| Ten times the | Command | Time | Ratio | Memory | Ratio |\n|---|---|---|---|---|---|\n")
	for _, f := range slices.Concat(families(), renameFamilies()) {
		var small, large string
		size := max(int(float64(f.size)*b.scale), 20)
		for _, line := range f.lines {
			if !b.only.MatchString(f.name + " " + line) {
				continue
			}
			var err error
			if small == "" {
				if small, err = b.generate(f.generate, size); err != nil {
					return err
				}
				if large, err = b.generate(f.generate, 10*size); err != nil {
					return err
				}
			}
			c, err := b.compare(b.runs, refoldJob(small, withoutWriting(line)), refoldJob(large, withoutWriting(line)))
			if err != nil {
				return err
			}
			b.printGrowth(size, f.name, line, c[0], c[1])
		}
	}
	return b.moves()
}

func (b *bench) printGrowth(size int, name, line string, small, large cost) {
	b.printf("| %d %s | `%s` | %.0f to %.0f ms | %.1f | %.0f to %.0f MB | %.1f |\n", size, name, line, small.milliseconds(), large.milliseconds(),
		large.milliseconds()/small.milliseconds(), small.megabytes(), large.megabytes(), large.megabytes()/small.megabytes())
}

// memory really writes, and each time from the same file.
func (b *bench) memory() error {
	b.printf("\n| Command | File | Time | Peak memory | Ratio |\n|---|---|---|---|---|\n")
	for _, line := range tilemapLines() {
		if !b.only.MatchString("memory " + line) {
			continue
		}
		dir, err := b.generate(func(n int) contents { return contents{"a.tilemap": tilemap(n, -1)} }, max(int(1_030_000*b.scale), 20))
		if err != nil {
			return err
		}
		size := float64(sizeOf(filepath.Join(dir, "a.tilemap"))) / 1e6
		c, err := b.once(refoldJob(dir, line))
		if err != nil {
			return err
		}
		b.printf("| `%s` | %.0f MB | %.0f ms | %.0f MB | %.1f |\n", line, size, c.milliseconds(), c.megabytes(), c.megabytes()/size)
	}
	return nil
}
