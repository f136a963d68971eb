package importer_test

import (
	"fmt"
	"strings"
	"testing"
)

func (g *studio) drawPoints(names ...string) {
	var objects []string
	for i, name := range names {
		if name != "" {
			objects = append(objects, fmt.Sprintf(`<object id="%d" name="%s" x="%[1]d"><point/></object>`, i+1, name))
		}
	}
	g.drawMap("a", objectLayer(objects...))
}

func TestEditsFollowThingsThatTakeEachOthersNames(t *testing.T) {
	for _, names := range [][]string{{"b", "a", "c"}, {"b", "c", "a"}, {"b", "d", "c"}, {"c", "a", ""}} {
		g := newStudio(t)
		g.drawPoints("a", "b", "c")
		g.write("main/s.script", `function init(self) msg.post("a#mine", "enable") msg.post("b#mine", "disable") end`)
		g.do(importMap, "add out/a.collection label a#mine text=first", "add out/a.collection label b#mine text=second", "add out/a.collection component a#s component=/main/s.script")
		g.drawPoints(names...)
		g.do(importMap)
		const get = "get out/a.collection "
		g.expect(get+names[0]+"#mine text", "first", get+names[0]+" position.x", "1.0", get+names[1]+"#mine text", "second", get+names[1]+" position.x", "2.0")
		g.expectIn(g.read("main/s.script"), names[0]+`#mine", "enable"`, names[1]+`#mine", "disable"`)
		g.expectSound()
		g.expectNoChange(importMap)
	}
}

func TestRenamesOntoWhatTheUserMade(t *testing.T) {
	g := newStudio(t)
	g.drawPoints("a", "b")
	g.do(importMap, "add out/a.collection object c")
	g.drawPoints("c", "b")
	g.refuses(`the source renames "a" to "c", and the project has added another "c"`, strings.Fields(importMap)...)
	g.do("rm out/a.collection c", "rename out/a.collection b c", "rename out/a.collection a b")
	g.drawPoints("b", "c")
	g.do(importMap, "add out/a.collection label c#mine text=kept")
	g.expect("get out/a.collection b position.x", "1.0", "get out/a.collection c position.x", "2.0")
	g.drawPoints("c")
	g.refuses("c_old", strings.Fields(importMap)...)
	g.do(importMap + " --ours")
	g.expect("get out/a.collection c position.x", "1.0", "get out/a.collection c_old#mine text", "kept")
}

func TestPaintedCellsStayWithLayersThatSwapNames(t *testing.T) {
	g := newStudio(t)
	draw := func(lower, upper string) {
		g.drawMap("a", fmt.Sprintf(plainSet, ""), tileLayer(1, lower, "", "0,0,0,1,0,0"), tileLayer(2, upper, "", "0,0,0,2,0,0"))
		g.do(importMap)
	}
	draw("near", "far")
	g.do("tiles fill out/a_far.tilemap far --from=1,0 --tile 7")
	draw("far", "near")
	g.expect("tiles get "+g.do("get out/a.collection near#tilemap component")+" near", "# at=0,0\n# size=2x1\n1,7",
		"tiles get "+g.do("get out/a.collection far#tilemap component")+" far", "# at=0,0\n# size=1x1\n0")
	g.expectSound()
	g.expectNoChange(importMap)
}

func TestNamesThatDifferOnlyInCase(t *testing.T) {
	g := ldtkStudio(t)
	g.drawMap("a", fmt.Sprintf(plainSet, ""), tileLayer(1, "ground", "", "1,1,1,1,1,1"))
	g.write("out/Images/Tiles.png", g.read("../art/tiles.png"))
	g.do("new out/A.collection")
	g.refuses("out/a.collection: differs only in letter case from A.collection", strings.Fields(importMap)...)
	g.refuses("differs only in letter case from out", "import", "../art/a.tmx", "-o", "OUT/new")
	g.refuses("game.project: is a file, and the import needs this name for a folder", "import", "../art/a.tmx", "-o", "game.project/new")
	g.do("mv out/A.collection main/A.collection", importMap, importWorld)
	g.expect("get out/tiles.tilesource . image", "/out/Images/tiles_2.png")
	g.expectNoChange(importMap)
	g.replace("../art/w.ldtk", `"Cave"`, `"cave"`)
	g.expectNoChange(importWorld)
}

func TestTwoSourcesOfOneName(t *testing.T) {
	g := newStudio(t)
	for folder, name := range map[string]string{"east": "a", "west": "b", "../north": "c", "../south": "d"} {
		g.drawPoints(name)
		g.write(folder+"/a.tmx", g.read("../art/a.tmx"))
	}
	g.do("import east/a.tmx -o out")
	g.refuses("would replace the import of /east/a.tmx", "import", "west/a.tmx", "-o", "out")
	g.do("import west/a.tmx -o out --theirs", "mv west moved")
	g.replace("moved/a.tmx", `x="1"`, `x="5"`)
	g.expect("import moved/a.tmx -o out", "", "get out/a.collection b position.x", "5.0", "import ../north/a.tmx -o far", "")
	g.expectIn(g.do("import ../south/a.tmx -o far"), "came from another folder")
}

func TestMistypedClassesAreNotRemembered(t *testing.T) {
	g := newStudio(t)
	g.drawMap("a", objectLayer(`<object id="1" type="coin"><point/></object>`))
	g.do(importMap + " --prototype coin=/main/coin.go")
	g.expectNoChange(importMap + " --prototype coins=/main/coin.go")
	g.expectIn(g.do(importMap+" --prototype coins="), `"coins" has no prototype to forget; did you mean "coin"?`)
}

func TestColoursAndFilesAsOverrides(t *testing.T) {
	g := newStudio(t)
	g.write("main/e.script", `go.property("solid", vmath.vector3()) go.property("faint", vmath.vector3())
go.property("near", resource.texture()) go.property("far", resource.texture("/images/ground.png"))`)
	g.do("new main/e.go", "add main/e.go component s component=/main/e.script")
	g.drawMap("a", objectLayer(`<object id="1" type="e"><point/><properties><property name="solid" type="color" value="#ffff0000"/>
		<property name="faint" type="color" value="#800000ff"/><property name="near" type="file" value="../game/images/coin.png"/>
		<property name="far" type="file" value="images/coin.png"/></properties></object>`))
	g.expectIn(g.do(importMap+" --prototype e=/main/e.go"), `the alpha of the colour "faint" is left out`, "its file images/coin.png is not in the project")
	const get = "get out/a.collection e#s "
	g.expect(get+"solid", "1.0,0.0,0.0", get+"faint", "0.0,0.0,1.0", get+"near", "/images/coin.png", get+"far", "/images/ground.png")
}

func TestAnAnimationOfOneFrameShowsThatFrame(t *testing.T) {
	g := newStudio(t)
	g.drawMap("a", fmt.Sprintf(plainSet, `<tile id="0"><animation><frame tileid="3" duration="100"/></animation></tile>`), tileLayer(1, "ground", "", "0,0,0,1,2,0"))
	g.do(importMap)
	g.expect("get out/a.collection ground_0_0#sprite default_animation", "tiles_3")
}

func TestALayerOfNoKnownTypeIsRefused(t *testing.T) {
	g := newStudio(t)
	g.write("../art/a.tmj", `{"width": 1, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [{"type": "objects"}]}`)
	g.refuses(`a.tmj:1:71: the layer's type is "objects"`, "import", "../art/a.tmj", "-o", "out")
}
