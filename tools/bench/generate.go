package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/feature/example"
)

// contents is files by their paths.
type contents map[string]string

// A generator makes the files that are added to the example game, for a size.
type generator func(n int) contents

func (b *bench) generate(g generator, n int) (string, error) {
	dir, err := os.MkdirTemp(b.work, "project")
	if err == nil {
		_, err = b.once(refoldJob(dir, "init example ."))
	}
	for name, content := range g(n) {
		path := filepath.Join(dir, name)
		if err == nil {
			err = os.MkdirAll(filepath.Dir(path), 0o750)
		}
		if err == nil {
			err = os.WriteFile(path, []byte(content), 0o600)
		}
	}
	return dir, err
}

func sizeOf(path string) int64 {
	info, err := os.Stat(path)
	if err != nil {
		return 0
	}
	return info.Size()
}

func repeat(n int, format func(i int) string) string {
	var out strings.Builder
	for i := range n {
		out.WriteString(format(i))
	}
	return out.String()
}

// versions gives a file, and two others that each change a different tenth of it.
func versions(extension string, version func(changed int) string) contents {
	return contents{"a." + extension: version(-1), "ours." + extension: version(2), "theirs." + extension: version(7)}
}

// position differs in the tenth of all things that a version changes.
func position(i, changed int) string {
	y := 1 + i/100*8
	if i%10 == changed {
		y++
	}
	return fmt.Sprintf("  position {\n    x: %d.0\n    y: %d.0\n  }\n", 1+i%100*8, y)
}

const embeddedSprite = `  data: "embedded_components {\n"
  "  id: \"sprite\"\n"
  "  type: \"sprite\"\n"
  "  data: \"default_animation: \\\"coin\\\"\\n"
  "material: \\\"/builtins/materials/sprite.material\\\"\\n"
  "textures {\\n"
  "  sampler: \\\"texture_sampler\\\"\\n"
  "  texture: \\\"/main/main.atlas\\\"\\n"
  "}\\n"
  "\"\n"
  "}\n"
  ""
`

// objects makes a collection of n referenced objects and n embedded ones, the latter under one parent.
func objects(n int) contents {
	all := versions("collection", func(changed int) string {
		return "name: \"a\"\n" + repeat(n, func(i int) string {
			return fmt.Sprintf("instances {\n  id: \"r%d\"\n  prototype: \"/main/player.go\"\n%s}\n", i, position(i, changed))
		}) + "scale_along_z: 0\nembedded_instances {\n  id: \"top\"\n" + repeat(n, func(i int) string {
			return fmt.Sprintf("  children: \"o%d\"\n", i)
		}) + "  data: \"\"\n}\n" + repeat(n, func(i int) string {
			return fmt.Sprintf("embedded_instances {\n  id: \"o%d\"\n%s%s}\n", i, embeddedSprite, position(i, changed))
		})
	})
	all["adds.json"] = repeat(n, func(i int) string {
		return fmt.Sprintf(`{"op": "add", "file": "a.collection", "kind": "object", "target": "new%d", "parent": "top"}`+"\n", i)
	})
	return all
}

// nodes makes a scene of n boxes under one parent.
func nodes(n int) contents {
	const material = "material: \"/builtins/materials/gui.material\"\n"
	all := versions("gui", func(changed int) string {
		return "nodes {\n  type: TYPE_BOX\n  id: \"top\"\n}\n" + repeat(n, func(i int) string {
			return fmt.Sprintf("nodes {\n%s  size {\n    x: 6.0\n    y: 6.0\n  }\n  type: TYPE_BOX\n  id: \"n%d\"\n  parent: \"top\"\n  inherit_alpha: true\n}\n", position(i, changed), i)
		}) + material + "layouts {\n  name: \"Portrait\"\n}\n"
	})
	all["user.gui"] = material
	return all
}

func tilemap(n, changed int) string {
	return "tile_set: \"/main/ground.tilesource\"\nlayers {\n  id: \"ground\"\n  z: 0.0\n" + repeat(n, func(i int) string {
		flip := ""
		if i%10 == changed {
			flip = "    v_flip: 1\n"
		}
		return fmt.Sprintf("  cell {\n    x: %d\n    y: %d\n    tile: 0\n%s  }\n", i%1000, i/1000, flip)
	}) + "}\nlayers {\n  id: \"spare\"\n  z: 0.0\n}\nmaterial: \"/builtins/materials/tile_map.material\"\n"
}

func tiles(n int) contents {
	all := versions("tilemap", func(changed int) string { return tilemap(n, changed) })
	all["grid.csv"] = strings.Repeat(strings.Repeat("0,", 19)+"0\n", n/20)
	return all
}

// files makes n files: game objects that one collection uses, and as many images.
func files(n int) contents {
	all, image := contents{}, ""
	for _, asset := range example.Assets() {
		if strings.HasSuffix(asset.Path, "coin.png") {
			image = string(asset.Content)
		}
	}
	all["a.collection"] = "name: \"a\"\n" + repeat(n/2, func(i int) string {
		name := fmt.Sprintf("many/%d/thing%d", i/50, i)
		all[name+".png"] = image
		all[name+".go"] = `embedded_components { id: "s" type: "sprite" data: "default_animation: 'coin' tile_set: '/main/main.atlas'" }`
		return fmt.Sprintf("instances {\n  id: \"r%d\"\n  prototype: \"/%s.go\"\n}\n", i, name)
	})
	return all
}
