package ldtk

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/testutil/corpus"
)

const cave = `{"identifier": "Cave", "pxWid": 32, "pxHei": 20, "layerInstances": [
{"__identifier": "Things", "__type": "Entities", "__gridSize": 16, "layerDefUid": 1, "entityInstances": [
 {"__identifier": "Dörr", "iid": "a", "defUid": 2, "px": [8, 16], "__tile": {"tilesetUid": 3, "x": 16, "y": 0, "w": 16, "h": 16}, "fieldInstances": [
  {"__identifier": "hp", "__type": "Int", "__value": 3},
  {"__identifier": "key", "__type": "LocalEnum.Key", "__value": null},
  {"__identifier": "to", "__type": "EntityRef", "__value": {"entityIid": "b"}},
  {"__identifier": "way", "__type": "Array<Point>", "__value": [{"cx": 1, "cy": 2}, null]}]}]},
{"__identifier": "Walls", "__type": "IntGrid", "__gridSize": 16, "__cWid": 2, "__cHei": 2, "__opacity": 0.5, "visible": false,
 "layerDefUid": 1, "__tilesetDefUid": 3, "intGridCsv": [0, 1, 1, 0],
 "autoLayerTiles": [{"px": [16, 0], "src": [0, 0], "f": 1}, {"px": [3, 0], "src": [16, 0], "a": 0.5}]}]}`

const definitions = `{"jsonVersion": "1.5.3", "defs": {"layers": [{"uid": 1}], "entities": [{"uid": 2}],
"tilesets": [{"uid": 3, "identifier": "Rock", "relPath": "rock.png", "tileGridSize": 16}]},
`

const (
	inline   = definitions + `"levels": [` + cave + `]}`
	external = definitions + `"levels": [], "worlds": [{"identifier": "Under", "levels": [{"identifier": "Cave", "externalRelPath": "cave.ldtkl", "layerInstances": null}]}]}`
)

func read(project, level string) (*Project, error) {
	return Read([]byte(project), func(path string) ([]byte, error) {
		if path != "cave.ldtkl" {
			return nil, fs.ErrNotExist
		}
		return []byte(level), nil
	})
}

func TestRead(t *testing.T) {
	saved := strings.NewReplacer("\n", "\r\n").Replace
	for name, files := range map[string][2]string{
		"one file": {inline}, "a world and a level file": {external, cave}, "BOM and CRLF": {"\ufeff" + saved(external), "\ufeff" + saved(cave)},
	} {
		p, err := read(files[0], files[1])
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		things, walls := p.Worlds[0].Levels[0].Layers[0], p.Worlds[0].Levels[0].Layers[1]
		door := things.Entities[0]
		got := []any{things.Hidden(), walls.Hidden(), walls.Values, walls.Tileset.Path, walls.AutoTiles[1].At,
			Opacity(walls.Opacity, walls.AutoTiles[0].Opacity), Opacity(walls.Opacity, walls.AutoTiles[1].Opacity), door.Class, door.Tile.Tileset.Name}
		want := []any{false, true, []int32{0, 1, 1, 0}, "rock.png", [2]int32{3, 0}, 0.5, 0.25, "Dörr", "Rock"}
		for _, f := range door.Fields {
			got = append(got, f.Kind, f.List, f.Values)
		}
		want = append(want, Number, false, []Value{{Number: 3}}, Enum, false, []Value(nil), Reference, false, []Value{{Text: "b"}}, Point, true, []Value{{Column: 1, Row: 2}})
		if !reflect.DeepEqual(got, want) {
			t.Errorf("%s:\n got %v\nwant %v", name, got, want)
		}
	}
}

func TestFaultsNameCauseAndPlace(t *testing.T) {
	for _, c := range []struct{ old, new, want string }{
		{`"jsonVersion"`, `"version"`, "not an LDtk project"},
		{`"cave.ldtkl"`, `"gone.ldtkl"`, `level "Cave": file does not exist`},
		{`"levels": []`, `"levels": [null]`, "a level is null"},
		{`"levels": []`, `"levels": [` + strings.Repeat("{},", MaxLevels) + "{}]", "more than 4096 levels"},
		{`"levels": []`, `"levels": [` + strings.Repeat("{},", MaxObjects) + "{}]", "over the limit of 4194304 JSON objects"},
		{`"levels": []`, `"x": ` + strings.Repeat("[", 20000), "exceeded max depth"},
		{`0.5}]}]}`, ``, "cave.ldtkl: line 10, column 96: the JSON is cut off"},
		{`"pxWid": 32`, `"pxWid": "a"`, "cave.ldtkl: line 1, column 35: pxWid cannot be a JSON string"},
		{`"pxWid": 32`, `"pxWid": 2000000`, `cave.ldtkl: line 1, column 1: level "Cave": it is 2000000x20`},
		{`[0, 1, 1, 0]`, `[0, 1]`, `level "Cave": layer "Walls": it has 2 values for 2x2 cells`},
		{`"intGridCsv"`, `"intGrid"`, "LDtk 1.0 or later"},
		{`"__cWid": 2`, `"__cWid": 2000000`, "each side must be 0 to 1048576 pixels"},
		{`"IntGrid"`, `"Hex"`, `unknown type "Hex"`},
		{`"__gridSize": 16`, `"__gridSize": 0`, "its grid size is 0"},
		{`"__tilesetDefUid": 3`, `"__tilesetDefUid": 9`, "its tile set, 9, is not in the project"},
		{`"tileGridSize": 16`, `"tileGridSize": 0`, `tile set "Rock" cannot have the size 0`},
		{`[3, 0]`, `[3, -2000000]`, "the tile at 3,-2000000 reaches past the limit"},
		{`"__value": 3`, `"__value": "3"`, `cave.ldtkl: line 3, column 27: level "Cave": layer "Things": entity Dörr at 8,16: field "hp" is of type Int, but holds a JSON string`},
	} {
		_, err := read(strings.Replace(external, c.old, c.new, 1), strings.Replace(cave, c.old, c.new, 1))
		fault, ok := errors.AsType[*Error](err)
		if !ok {
			t.Fatalf("got %v, want %q", err, c.want)
		}
		line, column := text.NewLines([]byte(strings.Replace(cave, c.old, c.new, 1))).Position(fault.Offset)
		if got := fmt.Sprintf("%s: line %d, column %d: %v", fault.File, line, column, err); !strings.Contains(got, c.want) {
			t.Errorf("got %s, want %q", got, c.want)
		}
	}
}

func TestCorpusIsRead(t *testing.T) {
	files, _ := filepath.Glob(corpus.Path(t, "corpus", "imports", "ldtk", "*", "*.ldtk"))
	if len(files) == 0 {
		t.Fatal("no samples")
	}
	for _, file := range files {
		p, err := Read(corpus.Read(t, file), func(path string) ([]byte, error) { return os.ReadFile(filepath.Join(filepath.Dir(file), path)) })
		if err != nil || len(p.Worlds[0].Levels[0].Layers) == 0 {
			t.Errorf("%s has no layers: %v", file, err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add(inline, "")
	f.Add(external, cave)
	f.Fuzz(func(t *testing.T, project, level string) {
		p, err := read(project, level)
		if err != nil {
			if fault := (*Error)(nil); !errors.As(err, &fault) {
				t.Fatalf("a fault of another type: %v", err)
			}
			return
		}
		for _, world := range p.Worlds {
			for _, level := range world.Levels {
				for _, l := range level.Layers {
					if l.Grid < 1 || l.Definition == nil || len(l.AutoTiles) > 0 && l.Tileset.Size < 1 || l.Type == IntGrid && len(l.Values) != l.Columns*l.Rows {
						t.Fatalf("layer %+v was accepted", l)
					}
				}
			}
		}
	})
}
