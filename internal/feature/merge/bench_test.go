package merge_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refold/refold/internal/feature/diff/tree"
	"github.com/refold/refold/internal/feature/merge"
)

// A maker writes version 0 (the base), 1 or 2 of a file with that many things. Each side changes one in ten,
// and removes, renames or adds one in a hundred. With clash, one in a hundred is in conflict.
type maker func(out *strings.Builder, count, version int, clash bool)

// eachThing gives each thing of a version its id and a number.
func eachThing(count, version int, clash bool, write func(i int, id string, number int)) {
	for i := range count {
		id, number := fmt.Sprint("thing", i), i
		switch own := version > 0; {
		case own && (i%10 == version || clash && i%100 == 9):
			number += version
		case own && i%100 == 2+version:
			continue
		case own && i%100 == 4+version:
			id = fmt.Sprint("renamed", i)
		case own && i%100 == 7:
			write(i, fmt.Sprint("new", version, "_", i), -i)
		}
		write(i, id, number)
	}
}

func manyObjects(out *strings.Builder, count, version int, clash bool) {
	out.WriteString("name: \"big\"\nscale_along_z: 0\n")
	eachThing(count, version, clash, func(i int, id string, number int) {
		fmt.Fprintf(out, `embedded_instances {
  id: "%s"
  data: "embedded_components {\n"
  "  id: \"sound\"\n"
  "  type: \"sound\"\n"
  "  data: \"sound: \\\"/a.wav\\\"\\n"
  "gain: %d.5\\n"
  "\"\n"
  "}\n"
  ""
  position {
    x: %d.5
  }
}
`, id, number, i)
	})
}

func manyNodes(out *strings.Builder, count, version int, clash bool) {
	eachThing(count, version, clash, func(i int, id string, number int) {
		fmt.Fprintf(out, "nodes {\n  position {\n    x: %d.5\n  }\n  type: TYPE_BOX\n  id: %q\n", number, id)
		if i%50 != 0 {
			fmt.Fprintf(out, "  parent: \"thing%d\"\n", i-i%50)
		}
		out.WriteString("}\n")
	})
	out.WriteString("material: \"/builtins/materials/gui.material\"\nmax_nodes: 1000000\n")
}

func manyTiles(out *strings.Builder, count, version int, clash bool) {
	out.WriteString("tile_set: \"/a.tilesource\"\nlayers {\n  id: \"ground\"\n  z: 0.0\n")
	eachThing(count, version, clash, func(i int, id string, number int) {
		if !strings.HasPrefix(id, "new") {
			fmt.Fprintf(out, "  cell {\n    x: %d\n    y: %d\n    tile: %d\n  }\n", i%100, i/100, number%64)
		}
	})
	out.WriteString("}\nmaterial: \"/builtins/materials/tile_map.material\"\n")
}

// scaling runs a benchmark on each kind of file at two sizes, one ten times the other.
func scaling(b *testing.B, clash bool, run func(b *testing.B, versions [3]tree.File)) {
	for _, c := range []struct {
		name, file string
		make       maker
		count      int
	}{{"objects", "a.collection", manyObjects, 1000}, {"nodes", "a.gui", manyNodes, 1000}, {"tiles", "a.tilemap", manyTiles, 10_000}} {
		for _, count := range []int{c.count, 10 * c.count} {
			b.Run(fmt.Sprint(c.name, "=", count), func(b *testing.B) {
				var versions [3]tree.File
				for v := range versions {
					var out strings.Builder
					c.make(&out, count, v, clash)
					versions[v] = tree.File{Name: c.file, Content: []byte(out.String())}
				}
				b.ReportAllocs()
				for b.Loop() {
					run(b, versions)
				}
			})
		}
	}
}

func BenchmarkDiff(b *testing.B) {
	scaling(b, false, func(b *testing.B, v [3]tree.File) {
		if len(changesOf(b, v[0].Name, v[0].Content, v[1].Content)) == 0 {
			b.Fatal("no changes")
		}
	})
}

func benchmarkMerge(b *testing.B, clash bool) {
	scaling(b, clash, func(b *testing.B, v [3]tree.File) {
		result, err := merge.Bytes(v[0].Content, v[1].Content, v[2].Content, merge.Options{Name: v[0].Name})
		if err != nil {
			b.Fatal(err)
		} else if (len(result.Conflicts) > 0) != clash {
			b.Fatalf("%d conflicts", len(result.Conflicts))
		}
	})
}

func BenchmarkMerge(b *testing.B)          { benchmarkMerge(b, false) }
func BenchmarkMergeConflicts(b *testing.B) { benchmarkMerge(b, true) }
