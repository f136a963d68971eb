package importer_test

import (
	"fmt"
	"strings"
	"testing"
)

const (
	firstCoin  = `<object id="1" name="first" type="coin"><point/></object>`
	secondCoin = `<object id="2" name="second" type="coin" x="9"><point/></object>`
)

func TestPrototypeFollowsMoves(t *testing.T) {
	g := newStudio(t)
	g.drawMap("a", objectLayer(firstCoin, secondCoin))
	g.do(importMap + " --prototype coin=/main/coin.go")
	before := g.read("out/.refold-import.json")
	g.write("../moves.json", `[{"op": "mv", "old": "main/coin.go", "new": "items/gém.go"}, {"op": "mv", "old": "items", "new": "loot"}]`)
	g.do("apply ../moves.json")
	g.expectNoChange(importMap)
	g.do("mv loot/gém.go main/coin.go")
	if g.read("out/.refold-import.json") != before {
		t.Error("moving back did not restore the record")
	}

	// The move is no edit of the object, so the source may remove that.
	g.do("mv main/coin.go main/gem.go")
	g.drawMap("a", objectLayer(firstCoin))
	g.do(importMap)
	g.expect("get out/a.collection first prototype", "/main/gem.go")
	g.refuses("second", "get", "out/a.collection", "second")
	g.expectSound()
}

func TestOutputFolderMoves(t *testing.T) {
	g := newStudio(t)
	set, ground := fmt.Sprintf(plainSet, ""), tileLayer(1, "ground", "", "1,1,1,1,1,1")
	g.drawMap("a", set, ground, tileLayer(2, "top", "", "2,2,2,2,2,2"))
	g.do(importMap, "mv out levels/one", "mv levels/one/a_ground.tilemap levels/one/floor.tilemap")
	g.drawMap("a", set, ground)
	g.do("import ../art/a.tmx -o levels/one")
	if g.has("levels/one/a_top.tilemap") || !strings.Contains(g.read("levels/one/a.collection"), "/levels/one/floor.tilemap") {
		t.Errorf("the removed layer stayed, or the moved file was dropped:\n%s", g.read("levels/one/a.collection"))
	}
	g.expectSound()
}

func TestSourcesFollowMoves(t *testing.T) {
	g := newStudio(t)
	g.write("art/tiles.png", g.read("../art/tiles.png"))
	g.write("art/set.tsj", `{"name": "set", "tilewidth": 16, "tileheight": 16, "image": ".\/tiles.png"}`)
	g.drawMap("../game/art/a", `<tileset firstgid="1" source="set.tsj"/>`, tileLayer(1, "ground", "", "1,1,1,1,1,1"),
		`<imagelayer id="2" name="sky"><image source="../../art/tiles.png"/></imagelayer>`)
	g.write("art/w.ldtk", `{"relPath": "tiles.png", "bgRelPath": "lost.png", "externalRelPath": "w/one.ldtkl"}`)
	g.write("art/w/one.ldtkl", `{"__tilesetRelPath": "tiles.png"}`)
	const typeScript = `export const a = <image source="tiles.png"/>`
	g.write("art/view.tsx", typeScript)
	g.refuses("art/a.tmx:2:31", "delete", "art/set.tsj")

	g.write(".defignore", "/art/w.ldtk\n")
	g.do("import art/a.tmx -o out", "mv art/tiles.png images/r&d.png", "mv art/set.tsj art/r&d.tsj", "mv art/a.tmx maps/deep/a.tmx")
	g.expectIn(g.read("maps/deep/a.tmx"), `source="../../art/r&amp;d.tsj"`, `source="../../../art/tiles.png"`)
	g.expectIn(g.read("art/w.ldtk"), `"../images/r&d.png"`, `"lost.png"`, `"w/one.ldtkl"`)
	g.expectIn(g.read("art/w/one.ldtkl"), `"../images/r&d.png"`)
	g.expectIn(g.read("art/view.tsx"), typeScript)
	g.do("import maps/deep/a.tmx -o out")
	g.expectSound()
}
