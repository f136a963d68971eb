package importer_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

const (
	importMap = "import ../art/a.tmx -o out"
	solidTile = `<tile id="0" type="wall"><objectgroup><object width="16" height="16"/></objectgroup></tile>`
)

func importedStudio(t *testing.T) *studio {
	g := newStudio(t)
	g.drawMap("a", fmt.Sprintf(plainSet, solidTile), tileLayer(1, "ground", "", "0,0,0,1,2,3"), tileLayer(2, "top", "", "4,0,0,0,0,0"), objectLayer(
		`<object id="1" name="sign" gid="2" x="0" y="16"/>`, `<object id="2" name="sign" gid="2" x="16" y="16"/>`, `<object id="3" name="sign" gid="3" x="32" y="16"/>`,
		`<object id="4" name="gate" x="4" y="4" width="8" height="8"/>`))
	g.do(importMap)
	return g
}

func (g *studio) expectNoChange(line string) {
	g.Helper()
	if changes := g.run(strings.Fields(line)...).Changes; len(changes) > 0 {
		g.Errorf("%s changed %v", line, changes)
	}
}

func TestEditsSurviveARedrawnLevel(t *testing.T) {
	for _, ending := range []string{"\n", "\r\n"} {
		g := importedStudio(t)
		g.do("add out/a.collection component sign_2#script component=/main/player.script", "set out/a.collection gate#collision group=door",
			"add out/a.collection object extra", "rm out/a.collection sign_3", "tiles fill out/a_ground.tilemap ground --from=2,1 --tile 7",
			"set out/tiles.tilesource convex_hulls[0].collision_group=ice collision_groups+=ice")
		for name, content := range corpus.Snapshot(t, g.path("out")) {
			if !strings.HasSuffix(name, ".png") {
				g.write("out/"+name, strings.ReplaceAll(content, "\n", ending))
			}
		}
		g.expectNoChange(importMap)
		g.replace("../art/a.tmx", "0,0,0,1,2,3", "5,0,0,1,2,0")
		g.replace("../art/a.tmx", "4,0,0,0,0,0", "0,4,0,0,0,0")
		g.replace("../art/a.tmx", `<object id="1" name="sign" gid="2" x="0" y="16"/>`, `<object id="5" name="lamp" gid="8" x="0" y="2"/>`)
		g.replace("../art/a.tmx", `x="16" y="16"`, `x="20" y="32"`)
		g.replace("../art/a.tmx", `width="8" height="8"`, `width="8" height="12"`)
		g.replace("../art/a.tmx", solidTile, solidTile+strings.Replace(solidTile, `id="0"`, `id="1"`, 1))
		g.do(importMap)
		g.expect("get out/a.collection sign_2#script component", "/main/player.script", "get out/a.collection sign_2 position", "28.0,8.0,0.0",
			"get out/a.collection gate#collision group", "door", "get out/a.collection gate#collision/0 size", "8.0,12.0,20.0",
			"get out/a.collection extra id", "extra", "get out/a.collection lamp#sprite default_animation", "tiles_7",
			"get out/a.collection things children", "gate\nlamp\nsign_2",
			"tiles get out/a_ground.tilemap ground", "# at=0,0\n# size=3x2\n4,,7\n0,1,",
			"get out/tiles.tilesource . convex_hulls[0].collision_group", "ice", "get out/tiles.tilesource . convex_hulls[1].collision_group", "wall")
		for _, name := range []string{"a.collection", "a_top.tilemap", ".refold-import.json"} {
			if content := g.read("out/" + name); strings.Count(content, ending) != strings.Count(content, "\n") {
				t.Errorf("%s lost its line endings", name)
			}
		}
		g.expectSound()
		g.expectNoChange(importMap)
	}
}

func TestEditsFollowWhatTheSourceRenames(t *testing.T) {
	g := importedStudio(t)
	g.do("add out/a.collection component gate#script component=/main/player.script", "set out/a.collection ground#collision mask=player",
		"tiles fill out/a_ground.tilemap ground --from=2,1 --tile 7")
	g.replace("../art/a.tmx", `name="gate" x="4" y="4" width="8"`, `name="portal" x="9" y="7" width="20"`)
	g.replace("../art/a.tmx", `name="ground"`, `name="floor"`)
	g.replace("../art/a.tmx", `name="top"`, `name="roof"`)
	g.write("main/opener.script", `function init(self) msg.post("gate#collision", "disable") end`)
	g.do("add out/a.collection component sign#script component=/main/opener.script", importMap)
	if g.expectIn(g.read("main/opener.script"), `"portal#collision"`); g.has("out/a_top.tilemap") || !g.has("out/a_roof.tilemap") {
		t.Error("an unchanged tilemap did not follow its layer's name")
	}
	g.expect("get out/a.collection portal#script component", "/main/player.script", "get out/a.collection floor#collision mask", "player",
		"tiles get "+g.do("get out/a.collection floor#tilemap component")+" floor", "# at=0,0\n# size=3x2\n,,7\n0,1,2")
	g.expectSound()
	g.expectNoChange(importMap)
}

func TestConflictsAreNamedAndSettled(t *testing.T) {
	for flag, want := range map[string]string{"--ours": "6", "--theirs": "4"} {
		g := importedStudio(t)
		g.do("tiles fill out/a_ground.tilemap ground --from=0,0 --tile 6", "set out/a.collection gate position.x=100")
		g.write("out/images/tiles.png", string(pngOf(t, stripes(64, 32, 1))))
		g.write("../art/tiles.png", string(pngOf(t, stripes(64, 32, 2))))
		g.replace("../art/a.tmx", "0,0,0,1,2,3", "0,0,0,5,1,3")
		g.replace("../art/a.tmx", `x="4"`, `x="6"`)
		for _, why := range []string{"out/a_ground.tilemap: conflict", "gate", "out/images/tiles.png: conflict"} {
			g.refuses(why, strings.Fields(importMap)...)
		}
		g.do(importMap + " " + flag)
		g.expect("tiles get out/a_ground.tilemap ground", "# at=0,0\n# size=3x1\n"+want+",0,2")
		if taken := g.read("out/images/tiles.png") == g.read("../art/tiles.png"); taken != (flag == "--theirs") {
			t.Errorf("%s left the wrong image", flag)
		}
		g.expectNoChange(importMap)
	}
}

func TestFilesThatAreNoLongerMade(t *testing.T) {
	g := importedStudio(t)
	g.do("set out/a_top.tilemap top z=0.5", "new main/a.sprite texture=/out/a_sprites.atlas default_animation=tiles_1")
	g.drawMap("a")
	g.expectIn(g.do(importMap), "a_top.tilemap is no longer made from the source, but stays because it was changed", "a_sprites.atlas is no longer made from the source, but stays because it is still used")
	if g.has("out/a_ground.tilemap") || !g.has("out/tiles.tilesource") {
		t.Error("the wrong files were removed")
	}
	g.expectSound()
	if err := os.Remove(g.path("out/a_top.tilemap")); err != nil {
		t.Fatal(err)
	}
	if g.do(importMap); g.has("out/tiles.tilesource") || g.has("out/images/tiles.png") || !g.has("out/images/tiles_1.png") {
		t.Error("the wrong files were removed later")
	}
}

func TestFilesThatTheUserMoved(t *testing.T) {
	g := importedStudio(t)
	g.do("mv out/a_top.tilemap main/top.tilemap")
	g.expectNoChange(importMap)
	if err := os.Remove(g.path("out/tiles.tilesource")); err != nil {
		t.Fatal(err)
	}
	g.do(importMap)
	g.expectSound()
	g.replace("../art/a.tmx", "4,0,0,0,0,0", "0,4,0,0,0,0")
	g.refuses("a_top.tilemap: conflict: the file was moved or removed", strings.Fields(importMap)...)
	g.do("mv main/top.tilemap out/a_top.tilemap", "mv out levels", "import ../art/a.tmx -o levels")
	g.expect("tiles get levels/a_top.tilemap top", "# at=1,1\n# size=1x1\n3")
	g.expectSound()
}

func TestOtherFilesAreNeverReplaced(t *testing.T) {
	g := newStudio(t)
	g.drawMap("a", fmt.Sprintf(plainSet, ""), tileLayer(1, "ground", "", "1,1,1,1,1,1"))
	g.do("new out/a.collection", "new out/tiles.tilesource image=/images/coin.png")
	g.refuses("out/a.collection: already exists, and no import made it", "import", "../art/a.tmx", "-o", "out", "--theirs")
	g.do("mv out/a.collection main/a.collection", importMap)
	g.expect("get out/tiles.tilesource . image", "/images/coin.png", "get out/a_ground.tilemap . tile_set", "/out/tiles_2.tilesource")
	g.expectNoChange(importMap)
}

func TestMapsShareOnlyWhatIsTheSame(t *testing.T) {
	g := newStudio(t)
	g.write("../art/cave/tiles.png", string(pngOf(t, stripes(64, 32, 9))))
	for _, folder := range []string{"", "cave/"} {
		g.write("../art/"+folder+"tiles.tsx", fmt.Sprintf(plainSet, ""))
	}
	for _, name := range []string{"a", "b", "cave/c"} {
		g.drawMap(name, `<tileset firstgid="1" source="tiles.tsx"/>`, tileLayer(1, "ground", "", "1,1,1,1,1,1"))
		g.do("import ../art/" + name + ".tmx -o out")
	}
	g.write("../art/tiles.tsx", fmt.Sprintf(plainSet, solidTile))
	g.do("set out/tiles.tilesource extrude_borders=1", importMap, "import ../art/b.tmx -o out")
	g.expect("get out/b_ground.tilemap . tile_set", "/out/tiles.tilesource", "get out/tiles.tilesource . collision_groups", "wall",
		"get out/tiles.tilesource . extrude_borders", "1", "get out/tiles_2.tilesource . image", "/out/images/tiles_2.png")
	g.drawMap("a")
	g.do(importMap)
	g.expectSound()
}

func TestRecordsThatCannotBeUsed(t *testing.T) {
	g := importedStudio(t)
	const name = "out/.refold-import.json"
	good := g.read(name)
	for content, why := range map[string]string{
		`{"version": 2, "files": 7}`: "a newer refold wrote this record",
		good[:len(good)/2]:           "is damaged",
		strings.ReplaceAll(good, `"a_top.tilemap"`, `"../main/ground.tilemap"`): "is no file of its folder",
		"<<<<<<< a\n" + good + "=======\n>>>>>>> b\n":                           "conflict markers",
	} {
		g.write(name, content)
		g.refuses(why, strings.Fields(importMap)...)
	}
}
