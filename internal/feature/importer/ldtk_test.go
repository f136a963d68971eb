package importer_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/asefile"
)

const (
	importWorld = "import ../art/w.ldtk -o out"

	// The level is 48 x 40, so its lowest row of cells hangs 8 pixels below it.
	ldtkDefinitions = `{"jsonVersion": "1.5.3", "defs": {
"layers": [{"uid": 1}, {"uid": 2, "intGridValues": [{"value": 1, "identifier": "wall", "color": "#102030"}, {"value": 3, "color": "#ff0000"}]}, {"uid": 3}],
"entities": [{"uid": 4, "tileRenderMode": "FitInside"}, {"uid": 5, "resizableX": true}],
"tilesets": [{"uid": 6, "identifier": "Rock", "relPath": "tiles.png", "tileGridSize": 16}, {"uid": 7, "identifier": "Icons", "tileGridSize": 16}]},
`
	ldtkLevel = `{"identifier": "Cave", "iid": "cave", "pxWid": 48, "pxHei": 40, "layerInstances": [
{"__identifier": "Things", "__type": "Entities", "layerDefUid": 1, "__gridSize": 16, "entityInstances": [
{"__identifier": "Mob", "iid": "m1", "defUid": 4, "px": [8, 32], "__pivot": [0.5, 1], "width": 32, "height": 48, "__tile": {"tilesetUid": 6, "x": 16, "y": 0, "w": 16, "h": 16}},
{"__identifier": "Mob", "iid": "m2", "defUid": 4, "px": [24, 32], "width": 16, "height": 16, "__tile": {"tilesetUid": 7, "w": 16, "h": 16}, "fieldInstances": [
 {"__identifier": "Life", "__type": "Int", "__value": 3}, {"__identifier": "angry", "__type": "Bool", "__value": true},
 {"__identifier": "loot", "__type": "LocalEnum.Item", "__value": "Key"}, {"__identifier": "glow", "__type": "Color", "__value": "#FF0000"},
 {"__identifier": "home", "__type": "Array<Point>", "__value": [{"cx": 2, "cy": 0}]}, {"__identifier": "opens", "__type": "EntityRef", "__value": {"entityIid": "d"}},
 {"__identifier": "says", "__type": "Array<String>", "__value": ["a", "b"]}, {"__identifier": "speed", "__type": "Float", "__value": null}]},
{"__identifier": "Door", "iid": "d", "defUid": 5, "px": [32, 0], "width": 16, "height": 32}]},
{"__identifier": "Walls", "__type": "IntGrid", "layerDefUid": 2, "__gridSize": 16, "__cWid": 3, "__cHei": 3, "intGridCsv": [0,0,0,0,0,3,1,1,0]},
{"__identifier": "Ground", "__type": "Tiles", "layerDefUid": 3, "__gridSize": 16, "__tilesetDefUid": 6, "gridTiles": [
{"px": [0, 32], "src": [16, 16]}, {"px": [16, 32], "src": [0, 0], "f": 1}, {"px": [0, 32], "src": [32, 0]}, {"px": [35, 2], "src": [0, 0]}]}]}`

	mobScript = `go.property("life", 1)
go.property("angry", false)
go.property("loot", hash(""))
go.property("glow", vmath.vector4())
go.property("home", vmath.vector3())
go.property("opens", msg.url())
go.property("says", hash(""))
go.property("speed", 2)
`
)

func ldtkStudio(t *testing.T) *studio {
	g := newStudio(t)
	g.write("../art/w.ldtk", ldtkDefinitions+`"levels": [`+ldtkLevel+`]}`)
	return g
}

func TestLDtkLayersAndEntities(t *testing.T) {
	g := ldtkStudio(t)
	g.expectIn(g.do(importWorld), "w.ldtk:8:25: an entity whose tile has no image file", "custom properties are left out (Life, angry, loot, glow, home, opens, says)")
	const cave = "get out/Cave.collection "
	g.expect(cave+"Ground position", "0.0,8.0,0.0", cave+"Walls position", "0.0,8.0,0.01",
		"tiles get out/Cave_Ground.tilemap Ground", "# at=0,-1\n# size=2x1\n5,0h", "tiles get out/Cave_Ground.tilemap Ground_2", "# at=0,-1\n# size=1x1\n2",
		cave+"Ground_2_0 position", "43.0,22.0,0.0",
		"tiles get out/Cave_Walls.tilemap Walls", "# at=0,-1\n# size=3x2\n,,2\n0,0,", "get out/Walls_values.tilesource . collision_groups", "Walls_3\nwall",
		cave+"Walls#collision collision_shape", "/out/Cave_Walls.tilemap", cave+"Walls#tilemap component", "/out/Cave_Walls.tilemap",
		cave+"Mob position", "8.0,8.0,0.0", cave+"Mob#sprite position", "0.0,16.0,0.0", cave+"Mob#sprite scale", "2.0,2.0,1.0",
		cave+"Door#collision group", "Door", cave+"Door#collision/0 position", "8.0,-16.0,0.0")
	g.expectSound()
	g.expectNoChange(importWorld)
}

func TestLDtkFieldsBecomeOverrides(t *testing.T) {
	g := ldtkStudio(t)
	g.write("main/mob.script", mobScript)
	g.do("new main/mob.go", "add main/mob.go component script component=/main/mob.script")
	g.expectIn(g.do(importWorld+" --prototype Mob=/main/mob.go"), `the property "says" is left out`)
	const mob = "get out/Cave.collection Mob_2#script "
	g.expect(mob+"life", "3.0", mob+"angry", "true", mob+"loot", "Key", mob+"glow", "1.0,0.0,0.0,1.0", mob+"home", "40.0,32.0,0.0", mob+"opens", "Door",
		"get out/Cave.collection Mob scale", "1.0,1.0,1.0")
	g.expectSound()
}

func TestEditsSurviveARedrawnLDtkLevel(t *testing.T) {
	g := ldtkStudio(t)
	g.do(importWorld, "add out/Cave.collection component Mob_2#script component=/main/player.script", "set out/Cave.collection Walls#collision mask=player",
		"tiles fill out/Cave_Ground.tilemap Ground --from=2,-1 --tile 7")
	g.replace("../art/w.ldtk", `"Mob", "iid": "m1"`, `"Bat", "iid": "b"`)
	g.replace("../art/w.ldtk", `[24, 32]`, `[40, 16]`)
	g.replace("../art/w.ldtk", `"src": [16, 16]`, `"src": [0, 16]`)
	g.replace("../art/w.ldtk", `3,1,1,0`, `0,1,1,1`)
	g.do(importWorld)
	g.expect("get out/Cave.collection Mob_2#script component", "/main/player.script", "get out/Cave.collection Mob_2 position", "40.0,24.0,0.0",
		"get out/Cave.collection Walls#collision mask", "player", "tiles get out/Cave_Walls.tilemap Walls", "# at=0,-1\n# size=3x1\n0,0,0",
		"tiles get out/Cave_Ground.tilemap Ground", "# at=0,-1\n# size=3x1\n4,0h,7")
	g.expectSound()
	g.expectNoChange(importWorld)
}

func TestEditsStayWithARenumberedLDtkLevel(t *testing.T) {
	g := newStudio(t)
	draw := func(ids ...string) string {
		var levels []string
		for i, id := range ids {
			levels = append(levels, strings.NewReplacer(`"Cave", "iid": "cave"`, fmt.Sprintf(`"L_%d", "iid": %q`, i, id), `"Door"`, `"Door_`+id+`"`).Replace(ldtkLevel))
		}
		g.write("../art/w.ldtk", ldtkDefinitions+`"levels": [`+strings.Join(levels, ",")+`]}`)
		said := g.do(importWorld)
		g.expectNoChange(importWorld)
		return said
	}
	draw("a", "b")
	g.do("add out/L_0.collection object extra")
	g.expectIn(draw("new", "a", "b"), `the level "L_1" becomes L_0.collection, as it was edited under that name`)
	g.expect("get out/L_0.collection extra id", "extra", "get out/L_0.collection Door_a id", "Door_a",
		"get out/L_0_2.collection Door_new id", "Door_new", "get out/L_2.collection Door_b id", "Door_b")
	draw("new", "b")
	g.expect("get out/L_0.collection Door_a id", "Door_a", "get out/L_1.collection Door_b id", "Door_b")
	g.expectSound()
}

func TestLDtkWorldsAndLevelFiles(t *testing.T) {
	g := newStudio(t)
	g.write("../art/tiles.ase", string(asefile.File{Width: 40, Height: 32, Frames: []asefile.Frame{{}}}.Bytes()))
	g.write("../art/w/cave.ldtkl", "\ufeff"+strings.ReplaceAll(ldtkLevel, "\n", "\r\n"))
	g.write("../art/w.ldtk", strings.Replace(ldtkDefinitions, "tiles.png", "tiles.ase", 1)+`"worlds": [
{"identifier": "Up", "levels": [{"externalRelPath": "w/cave.ldtkl"}, `+strings.ReplaceAll(ldtkLevel, `"Cave", "iid": "cave"`, `"../../x"`)+`]},
{"identifier": "Down", "levels": [`+strings.ReplaceAll(ldtkLevel, `"cave"`, `"deep"`)+`]}]}`)
	g.expectIn(g.do(importWorld), "cave.ldtkl:4:25: an entity whose tile", `the level "../../x" becomes x.collection`, "where a level lies in its world is left out")
	// The image's edge cuts the third column of tiles, which the level uses.
	for _, name := range []string{"Up_Cave", "Down_Cave", "x"} {
		g.expect("get out/"+name+"_Ground.tilemap . tile_set", "/out/Rock.tilesource", "tiles get out/"+name+"_Ground.tilemap Ground_2", "# at=0,-1\n# size=1x1\n2")
	}
	g.expectSound()
	g.expectNoChange(importWorld)
	g.replace("../art/w/cave.ldtkl", `"pxWid": 48`, `"pxWid": 48x`)
	g.refuses("cave.ldtkl:1:50: the JSON is cut off or corrupt", strings.Fields(importWorld)...)
}

func TestLDtkBackgrounds(t *testing.T) {
	g := ldtkStudio(t)
	g.replace("../art/w.ldtk", `"pxWid"`, `"bgRelPath": "tiles.png", "bgPos": "Cover", "__bgPos": {"cropRect": [8, 0, 24, 20], "scale": [2, 2], "topLeftPx": [0, 0]}, "pxWid"`)
	g.do(importWorld)
	const sprite = "get out/Cave.collection background#sprite"
	g.expect(sprite+" position", "24.0,20.0,0.0", sprite+" scale", "2.0,2.0,1.0", sprite+" default_animation", "tiles_8_0")
	g.replace("../art/w.ldtk", `"Cover", "__bgPos": {"cropRect": [8, 0, 24, 20]`, `"Repeat", "__bgPos": {"cropRect": [0, 0, 48, 32]`)
	g.do(importWorld)
	g.expect(sprite+" position", "24.0,24.0,0.0", sprite+"_2 position", "24.0,4.0,0.0")
	g.expectSound()
}

func TestLDtkValuesUnderTiles(t *testing.T) {
	g := ldtkStudio(t)
	values := ""
	for number := 4; number < 20; number++ {
		values += fmt.Sprintf(`, {"value": %d}`, number)
	}
	g.replace("../art/w.ldtk", `"#ff0000"}`, `"#ff0000"}`+values)
	g.replace("../art/w.ldtk", `"intGridCsv": [0,`, `"__tilesetDefUid": 6, "autoLayerTiles": [{"px": [0, 0], "src": [0, 0], "a": 0.5}], "intGridCsv": [2,`)
	g.expectIn(g.do(importWorld), "Walls_17 does not collide, as Defold has only 16 collision groups", `layer "Walls" has values that it does not define`)
	g.expect("get out/Cave.collection Walls_values#collision collision_shape", "/out/Cave_Walls_values.tilemap", "get out/Cave_Walls.tilemap . material", "/out/tint_ffffff80.material")
	if strings.Contains(g.do("tree out/Cave.collection"), "Walls_values#tilemap") {
		t.Error("the values are drawn")
	}
	g.expectSound()
}
