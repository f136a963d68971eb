package importer_test

import (
	"fmt"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

func TestTiledLayers(t *testing.T) {
	g := newStudio(t)
	flips := []any{1 | 1<<31, 1 | 1<<30, 1 | 1<<29, 1 | 5<<29, 1 | 3<<29, 1 | 7<<29}
	g.drawMap("a", fmt.Sprintf(plainSet, solidTile), tileLayer(1, "walls", `visible="0"`, "1,0,0,0,0,0"),
		`<group offsetx="5" opacity="0.5" tintcolor="#ff0000">`+tileLayer(2, "../Flips!", `offsety="2" opacity="0.5" mode="add"`, fmt.Sprintf("%d,%d,%d,%d,%d,%d", flips...))+`</group>`,
		tileLayer(3, "con", `visible="0" parallaxx="2"`, "2,99,0,0,0,0"))
	g.expectIn(g.do(importMap), "a.tmx:5:1: parallax is left out", `a.tmx:5:1: the layer has tiles that the tile set "tiles" lacks`)
	g.expect("tiles get out/a_Flips.tilemap Flips", "# at=0,0\n# size=3x2\n0h,0v,0vr\n0r,0hvr,0hr", "get out/a.collection Flips position", "5.0,-2.0,0.01",
		"get out/a_Flips.tilemap . material", "/out/tint_ff000040.material", "get out/a_Flips.tilemap . blend_mode", "BLEND_MODE_ADD",
		"get out/a.collection walls#* id", "walls#collision\tcollision", "get out/a_walls.tilemap walls is_visible", "1", "get out/a_con_.tilemap con_ is_visible", "0")
	g.expectSound()
}

func TestTiledShapes(t *testing.T) {
	g := newStudio(t)
	g.drawMap("a", objectLayer(
		`<object id="1" name="bar" type="wall" x="10" y="2" width="8" height="4" rotation="90"/>`,
		`<object id="2" name="ball" x="0" y="0" width="10" height="10"><ellipse/></object>`,
		`<object id="3" name="hook"><polygon points="0,0 9,0 9,2 3,3 2,9 0,9"/></object>`,
		`<object id="4" name="knot"><polygon points="0,0 9,9 9,0 0,9"/></object>`,
		`<object id="5" name="pill" width="10" height="30"><capsule/></object>`,
		`<object id="6" name="rope"><polyline points="0,0 30,40"/></object>`,
		`<object id="7" name="note" width="50" height="20"><text>&lt;ul>a&lt;/ul> "b"</text></object>`))
	g.expectIn(g.do(importMap), "a.tmx:5:1: only the edges of this shape collide")
	g.expect("get out/a.collection bar position", "8.0,26.0,0.0", "get out/a.collection bar euler", "0.0,0.0,-90.0", "get out/a.collection bar#collision group", "wall",
		"get out/a.collection ball#collision/0 radius", "5.0", "get out/a.collection hook#collision_2 collision_shape", "/out/shapes/a_hook_2.convexshape",
		"get out/a.collection rope#collision/0 position", "15.0,-20.0,0.0", "get out/a.collection rope#collision/0 size", "2.0,50.0,20.0",
		"get out/a.collection note#label text", `&lt;ul>a&lt;/ul> "b"`)
	if corners := strings.Count(g.read("out/shapes/a_pill.convexshape"), "data") / 3; corners != 16 {
		t.Errorf("the capsule has %d corners", corners)
	}
	g.expectSound()
}

func TestPrototypesTakeProperties(t *testing.T) {
	g := newStudio(t)
	g.write("main/door.script", `go.property("max_speed", 1) go.property("open", false) go.property("glow", vmath.vector4()) go.property("to", msg.url()) go.property("width", 0) go.property("keys", 0)`)
	g.do("new main/door.go", "add main/door.go component script component=/main/door.script")
	g.drawMap("a", objectLayer(`<object id="1" type="door" width="20" height="10"><properties><property name="Max Speed" type="float" value="2.5"/>
		<property name="open" type="bool" value="true"/><property name="glow" type="color" value="#00ff0000"/><property name="to" type="object" value="2"/>
		<property name="keys" value="many"/><property name="other" value="1"/></properties></object>`, `<object id="2" name="far end"><point/></object>`))
	g.refuses("/main/dor.go", "import", "../art/a.tmx", "-o", "out", "--prototype", "door=/main/dor.go")
	g.expectIn(g.do(importMap+" --prototype door=/main/door.go --prototype dor=/main/door.go"), `no object has the class "dor"`, `the property "keys" is left out`, "left out (other)")
	g.expect("get out/a.collection door#script max_speed", "2.5", "get out/a.collection door#script open", "true", "get out/a.collection door#script glow", "1.0,0.0,0.0,0.0",
		"get out/a.collection door#script to", "far_end", "get out/a.collection door#script width", "20.0")
	g.expectNoChange(importMap)
	g.expectSound()
}

func TestLimitsAreRaised(t *testing.T) {
	g := importedStudio(t)
	g.do("add main/main.collection collection a collection=/out/a.collection", "set game.project sprite.max_count=4 tilemap.max_count=1 tilemap.max_tile_count=3")
	g.expectIn(g.do(importMap), "raised sprite.max_count from 4 to 16, to make room for 7 sprites", "raised tilemap.max_count from 1", "raised tilemap.max_tile_count from 3")
	g.expectSound()
}

func TestSourcesThatAreRefused(t *testing.T) {
	g := newStudio(t)
	g.drawMap("a", fmt.Sprintf(plainSet, ""), tileLayer(1, "ground", "", "1,1,1,1,1,1"))
	g.write("art/b.tmx", strings.Replace(g.read("../art/a.tmx"), "tiles.png", "../../art/tiles.png", 1))
	g.refuses("tells the format from the extension", "import", "../art/tiles.png", "-o", "out")
	g.refuses("is in no project", "import", "../art/a.tmx", "-o", "../art")
	g.options.Confine = g.options.Dir
	g.refuses("is outside the project", strings.Fields(importMap)...)
	g.refuses("is outside the project", "import", "art/b.tmx", "-o", "out")
	g.replace("art/b.tmx", "../../art/tiles.png", "../images/ground.png")
	g.do("import art/b.tmx -o out")
	g.expect("get out/tiles.tilesource . image", "/images/ground.png")
	g.options.Confine = ""
	g.write("../art/tiles.png", g.read("../art/tiles.png")[:60])
	g.refuses("a.tmx:2:67: the image cannot be used", strings.Fields(importMap)...)
}

// The samples have few tiles that overlap across sets, or that are not square.
func TestOddTilesLookAsInTiled(t *testing.T) {
	corpus.Path(t, "corpus")
	if _, err := exec.LookPath("tmxrasterizer"); err != nil {
		t.Skip("Tiled is not installed")
	}
	g := newStudio(t)
	var cells []string
	for i := range 144 {
		cells = append(cells, fmt.Sprint([]int{1, 2, 101, 201, 301, 0, 202}[i*i%11%7]|i%8<<29))
	}
	for _, order := range []string{"right-down", "right-up", "left-down", "left-up"} {
		g.write("../art/a.tmx", `<map orientation="orthogonal" renderorder="`+order+`" width="12" height="12" tilewidth="16" tileheight="16">`+fmt.Sprintf(plainSet, "")+`
			<tileset firstgid="101" name="tall" tilewidth="16" tileheight="32"><tileoffset x="3" y="-2"/><image source="tiles.png"/></tileset>
			<tileset firstgid="201" name="big" tilewidth="32" tileheight="32" objectalignment="right"><image source="tiles.png"/></tileset>
			<tileset firstgid="301" name="small" tilewidth="8" tileheight="8" margin="1" spacing="3"><image source="tiles.png"/></tileset>
			<layer name="a" width="12" height="12"><data encoding="csv">`+strings.Join(cells, ",")+`</data></layer>`+
			objectLayer(`<object gid="2147483749" x="40" y="90" width="32" height="64" rotation="90"/>`, `<object gid="201" x="90" y="100" width="32" height="32" rotation="180"/>`)+`</map>`)
		if share := likeTiled(t, g.path("../art/a.tmx"), g.path("../art/a.tmx")); share < 0.99 {
			t.Errorf("%s: %.1f%% of the pixels match", order, 100*share)
		}
	}
}

// Each number of a map is given odd values in turn. The import may refuse, but only for a reason in the source.
func TestOddNumbersNeverBreakTheResult(t *testing.T) {
	g := newStudio(t)
	g.drawMap("a", `<tileset firstgid="1" name="t" tilewidth="16" tileheight="16" margin="0" spacing="0" tilerendersize="grid"><tileoffset x="0"/><image source="tiles.png"/>
		<tile id="0"><objectgroup><object x="1" width="8" height="8" rotation="0"><ellipse/></object></objectgroup></tile>
		<tile id="1"><animation><frame tileid="0" duration="90"/><frame tileid="2" duration="40"/></animation></tile></tileset>
		<tileset firstgid="20" name="c"><tile id="0" x="1" width="16" height="16"><image source="tiles.png"/></tile></tileset>`,
		tileLayer(1, "a", `offsetx="0" opacity="1"`, "1,2,20,0,0,0"), `<imagelayer offsety="1" repeaty="1"><image source="tiles.png"/></imagelayer>`,
		objectLayer(`<object id="1" gid="1" x="0" width="9" height="9"/>`, `<object id="2" width="5" height="5"><text pixelsize="9">a</text></object>`,
			`<object id="3" rotation="0"><polygon points="0,0 9,0 4,4 0,9"/></object>`))
	whole := g.read("../art/a.tmx")
	g.options.DryRun = true
	for _, span := range regexp.MustCompile(`\d+`).FindAllStringIndex(whole, -1) {
		for _, odd := range []string{"0", "1", "-7", "0.001", "1000", "16000000"} {
			source := whole[:span[0]] + odd + whole[span[1]:]
			g.write("../art/a.tmx", source)
			outcome, err := g.try("import", "../art/a.tmx", "-o", "out")
			for line := range strings.Lines(said(outcome, err)) {
				if !strings.HasPrefix(line, "../art/a.tmx:") && !strings.HasPrefix(line, "game.project: raised") || strings.Contains(line, "cannot be made") {
					t.Errorf("%s‸%s: %.600s", whole[max(span[0]-30, 0):span[0]], odd, said(outcome, err))
					break
				}
			}
		}
	}
}
