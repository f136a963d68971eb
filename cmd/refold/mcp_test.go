package main

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/refold/refold"
	"github.com/refold/refold/internal/feature/agents"
	"github.com/refold/refold/internal/testutil/corpus"
)

type agent struct {
	*mcp.ClientSession
	t   *testing.T
	dir string
}

// connect starts refold as a process of its own, in a folder below the top of a new example project.
func connect(t *testing.T) agent {
	dir := exampleShell(t).runner.Dir
	server := exec.Command("refold", "mcp", "-C", filepath.Join(dir, "main"))
	session, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), &mcp.CommandTransport{Command: server}, nil)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		if err := session.Close(); err != nil {
			t.Errorf("the server did not end cleanly: %v", err)
		}
	})
	return agent{session, t, dir}
}

func (a agent) call(tool, arguments string) (text string, result *mcp.CallToolResult) {
	a.t.Helper()
	result, err := a.CallTool(a.t.Context(), &mcp.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
	if err != nil {
		a.t.Fatal(err)
	}
	for _, content := range result.Content {
		if part, ok := content.(*mcp.TextContent); ok {
			text += part.Text
		}
	}
	return text, result
}

func (a agent) expect(tool, arguments string, refused bool, pattern string) {
	a.t.Helper()
	if text, result := a.call(tool, arguments); result.IsError != refused || !regexp.MustCompile("(?s)"+pattern).MatchString(text) {
		a.t.Errorf("%s %.200s: refused is %v, with:\n%.2000s\nwant %v and %s", tool, arguments, result.IsError, text, refused, pattern)
	}
}

func TestTheToolListIsSmallAndHinted(t *testing.T) {
	list, err := connect(t).ListTools(t.Context(), nil)
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, tool := range list.Tools {
		names = append(names, tool.Name)
		edits, downloads := tool.Name == "apply", tool.Name == "fetch"
		if hints := tool.Annotations; hints.ReadOnlyHint == (edits || downloads) || *hints.DestructiveHint != edits || *hints.OpenWorldHint != downloads {
			t.Errorf("%s has the hints %+v", tool.Name, tool.Annotations)
		}
	}
	encoded, _ := json.Marshal(list)
	if t.Logf("%d bytes", len(encoded)); len(encoded) >= 12_000 || strings.Join(names, " ") != "apply check deps diff explain fetch find get refs render tiles_get tree unused" {
		t.Errorf("%d bytes for %q", len(encoded), names)
	}
}

// level is the same work as command lines and as operations.
var level = [][2]string{
	{`new l/floor.tilemap tile_set=/main/ground.tilesource`, `{"op": "new", "file": "l/floor.tilemap", "fields": {"tile_set": "/main/ground.tilesource"}}`},
	{`tiles fill l/floor.tilemap layer1 --from=-2,0 --to=5,1 --tile 0`, `{"op": "tiles fill", "file": "l/floor.tilemap", "layer": "layer1", "from": [-2, 0], "to": [5, 1], "tile": 0}`},
	{`new l/hud.gui`, `{"op": "new", "file": "l/hud.gui"}`},
	{`add l/hud.gui text score✓ 'text="0"' font=/builtins/fonts/default.font`, `{"op": "add", "file": "l/hud.gui", "kind": "text", "target": "score✓", "fields": {"text": "\"0\"", "font": "/builtins/fonts/default.font"}}`},
	{`new l/a.collection`, `{"op": "new", "file": "l/a.collection"}`},
	{`add l/a.collection object player position=64,200`, `{"op": "add", "file": "l/a.collection", "kind": "object", "target": "player", "fields": {"position": [64, 200]}}`},
	{`add l/a.collection component player#script component=/main/player.script`, `{"op": "add", "file": "l/a.collection", "kind": "component", "target": "player#script", "fields": {"component": "/main/player.script"}}`},
	{`override l/a.collection player#script speed=90`, `{"op": "override", "file": "l/a.collection", "target": "player#script", "fields": {"speed": 90}}`},
	{`add l/a.collection sprite player#sprite texture=/main/main.atlas default_animation=player`, `{"op": "add", "file": "l/a.collection", "kind": "sprite", "target": "player#sprite", "fields": {"texture": "/main/main.atlas", "default_animation": "player"}}`},
	{`shape hull l/a.collection player#sprite -m 8 --mask floor`, `{"op": "shape hull", "file": "l/a.collection", "target": "player#sprite", "max_points": 8, "mask": ["floor"]}`},
	{`add l/a.collection object world`, `{"op": "add", "file": "l/a.collection", "kind": "object", "target": "world"}`},
	{`add l/a.collection component world#floor component=/l/floor.tilemap`, `{"op": "add", "file": "l/a.collection", "kind": "component", "target": "world#floor", "fields": {"component": "/l/floor.tilemap"}}`},
	{`add l/a.collection component world#hud component=/l/hud.gui`, `{"op": "add", "file": "l/a.collection", "kind": "component", "target": "world#hud", "fields": {"component": "/l/hud.gui"}}`},
	{`add l/a.collection collisionobject world#body type=static group=floor`, `{"op": "add", "file": "l/a.collection", "kind": "collisionobject", "target": "world#body", "fields": {"type": "static", "group": "floor"}}`},
	{`add l/a.collection box world#body/slab size=512,128`, `{"op": "add", "file": "l/a.collection", "kind": "box", "target": "world#body/slab", "fields": {"size": [512, 128]}}`},
	{`set game.project bootstrap.main_collection=/l/a.collection`, `{"op": "set", "file": "game.project", "fields": {"bootstrap.main_collection": "/l/a.collection"}}`},
}

func TestEveryFrontBuildsTheSameLevel(t *testing.T) {
	var commands, operations []string
	for _, step := range level {
		commands, operations = append(commands, "refold "+step[0]), append(operations, step[1])
	}
	batch := "[" + strings.Join(operations, ",") + "]"
	a := connect(t)
	a.expect("apply", `{"operations": `+batch+`}`, false, `^Changed 5 files, with 0 new findings.*\+\+\+ b/l/a.collection`)
	a.expect("check", `{"strict": true}`, false, `^0 errors and 0 warnings`)
	want := corpus.Snapshot(t, a.dir)

	inShell := func(script string) string {
		sh := exampleShell(t)
		if output, status := sh.run(script); status != 0 {
			t.Fatal(output)
		}
		return sh.runner.Dir
	}
	byLibrary := exampleShell(t).runner.Dir
	game, err := refold.Open(byLibrary)
	for i := 0; err == nil && i < len(operations); i++ {
		err = game.Apply([]byte(operations[i]))
	}
	if err == nil {
		_, err = game.Commit()
	}
	if err != nil {
		t.Fatal(err)
	}
	for front, dir := range map[string]string{
		"the command line": inShell(strings.Join(commands, " && ")), "apply": inShell("refold apply <<'END'\n" + batch + "\nEND"), "the library": byLibrary,
	} {
		if !maps.Equal(corpus.Snapshot(t, dir), want) {
			t.Errorf("%s and MCP wrote different files", front)
		}
	}
	_, drawn := a.call("render", `{"file": "l/a.collection", "size": "320x200"}`)
	picture, ok := drawn.Content[len(drawn.Content)-1].(*mcp.ImageContent)
	if !ok {
		t.Fatalf("render gave %+v", drawn.Content[0])
	}
	pixels := decodePicture(t, picture.Data)
	colours := map[[4]byte]bool{}
	for pixel := range slices.Chunk(pixels.Pix, 4) {
		colours[[4]byte(pixel)] = true
	}
	// The background and the display's outline need only a few.
	if pixels.Rect.Dx() != 320 || len(colours) < 20 {
		t.Errorf("render gave %v, in %d colours", pixels.Rect, len(colours))
	}
}

func TestErrorsSayHowToCorrectTheCall(t *testing.T) {
	a := connect(t)
	before := corpus.Snapshot(t, a.dir)
	a.expect("get", `{"file": "main/main.collection", "target": "playr"}`, true, `did you mean "player"`)
	a.expect("get", `{"path": "main/main.collection"}`, true, `Arguments: get\(file, target\?`)
	a.expect("get", `{"file": ["a"]}`, true, `file takes a string`)
	a.expect("check", `{"fix": true}`, true, `call apply`)
	a.expect("render", `{"file": "main/coin.go", "output": "a.png"}`, true, `call apply`)
	if _, err := a.CallTool(t.Context(), &mcp.CallToolParams{Name: "set"}); err == nil || !strings.Contains(err.Error(), `call apply with {"operations": [{"op": "set"`) {
		t.Errorf("an edit that is called as a tool got %v", err)
	}
	a.expect("apply", `{}`, true, `needs "operations"`)
	a.expect("apply", `{"op": "rm"}`, true, `in a list`)
	a.expect("apply", `{"operations": [{"op": "new", "file": "b.go"}, {"op": "add", "file": "b.go"}]}`, true, `operation 2 \(add\).*Arguments: add\(.*Nothing was written`)
	a.expect("apply", `{"operations": [{"op": "new", "file": "main/coin.go"}]}`, true, `--force.*is the argument`)
	a.expect("apply", `{"operations": [{"op": "new", "file": "b.factory"}], "strict": true}`, true, `empty-path`)
	a.expect("apply", `{"operations": "[{\"op\": \"new\", \"file\": \"b.factory\"}]", "dry_run": true}`, false, `^Dry run: 1 file would change, with 1 new finding.*empty-path.*\+prototype`)
	if !maps.Equal(corpus.Snapshot(t, a.dir), before) {
		t.Error("something was written")
	}
}

func TestFindAndTilesGetAreTools(t *testing.T) {
	a := connect(t)
	a.expect("find", `{"kind": "object", "where": ["prototype=/main/player.go"]}`, false, `^main/main.collection:2:1: player\n$`)
	a.expect("find", `{"kind": "sprit"}`, true, `did you mean "sprite"`)
	a.expect("tiles_get", `{"file": "main/ground.tilemap", "layer": "layer1"}`, false, `# size=`)
	a.expect("apply", `{"operations": [{"op": "set", "each": "sprite", "fields": {"blend_mode": "add"}}]}`, false, `changed 2 things in 2 files`)
}

func TestTheServerSeesTheDiskAsItIs(t *testing.T) {
	a := connect(t)
	for _, name := range []string{"first", "other"} {
		corpus.Write(t, filepath.Join(a.dir, "b.collection"), []byte(`name: "`+name+`"`))
		a.expect("get", `{"file": "/b.collection", "target": ".", "field": "name", "json": true}`, false, `^"`+name+`"`)
	}
}

func TestLongAnswersArePaged(t *testing.T) {
	a := connect(t)
	fill := `{"operations": [{"op": "tiles fill", "file": "main/ground.tilemap", "layer": "layer1", "from": "0,1", "to": "39,19", "tile": 0}]}`
	a.expect("apply", fill, false, `^Changed 1 file.*\[page 1 of \d+; for more, call apply with only \{"page": 2\}\]$`)
	a.expect("apply", `{"page": 2}`, false, `^\+.*\[page 2 of`)
	a.expect("apply", `{"page": 99}`, true, `no page 99`)
	var whole strings.Builder
	for page := 1; ; page++ {
		_, result := a.call("get", fmt.Sprintf(`{"file": "main/ground.tilemap", "json": true, "page": %d}`, page))
		if result.IsError {
			if page < 3 || !json.Valid([]byte(whole.String())) {
				t.Errorf("the %d pages do not make up the answer", page-1)
			}
			return
		}
		part, _ := result.Content[0].(*mcp.TextContent)
		whole.WriteString(part.Text)
	}
}

func TestTheServerStaysInItsProject(t *testing.T) {
	a := connect(t)
	outside := filepath.Join(filepath.Dir(a.dir), "outside")
	corpus.Write(t, filepath.Join(outside, "o.go"), []byte(`components { id: "private" component: "/none.script" }`))
	corpus.Write(t, filepath.Join(outside, "o.png"), corpus.Read(t, filepath.Join(a.dir, "images", "coin.png")))
	corpus.Write(t, filepath.Join(a.dir, "uses.collection"), []byte(`name: "u" instances { id: "a" prototype: "/door/o.go" } instances { id: "b" prototype: "/../outside/o.go" }`))
	for link, target := range map[string]string{"door": outside, "o.go": filepath.Join(outside, "o.go"), "new.go": filepath.Join(outside, "new.go")} {
		if err := os.Symlink(target, filepath.Join(a.dir, link)); err != nil {
			t.Skip(err)
		}
	}
	before := corpus.Snapshot(t, outside)
	absolute, _ := json.Marshal(filepath.Join(outside, "o.go"))
	for _, path := range []string{`"../outside/o.go"`, `"door/o.go"`, `"o.go"`, `"new.go"`, string(absolute)} {
		a.expect("get", `{"file": `+path+`}`, true, "outside the project")
		a.expect("check", `{"paths": [`+path+`]}`, true, "outside the project")
		for _, operation := range []string{`"new", "force": true, "file"`, `"mv", "old": "main/coin.go", "new"`, `"fmt", "paths"`, `"shape box", "file": "images/coin.png", "output"`, `"new", "file": "c.go", "from_json"`} {
			a.expect("apply", `{"operations": [{"op": `+operation+`: `+path+`}]}`, true, "outside the project")
		}
	}
	for _, pattern := range []string{"door", "door/*.png", "../outside/*.png", "*/o.png"} {
		a.expect("apply", `{"operations": [{"op": "atlas sync", "file": "o.atlas", "paths": ["`+pattern+`"]}]}`, true, "")
	}
	for tool, arguments := range map[string]string{"tree": `{"file": "uses.collection", "expand": true}`, "check": `{}`, "render": `{"file": "uses.collection", "json": true}`} {
		if text, _ := a.call(tool, arguments); strings.Contains(text, "private") {
			t.Errorf("%s read a file outside:\n%s", tool, text)
		}
	}
	if !maps.Equal(corpus.Snapshot(t, outside), before) {
		t.Error("something outside was written")
	}
}

func TestCallsThatArePipedInAreAnswered(t *testing.T) {
	output, status := exampleShell(t).run(`refold mcp <<'END'
{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "pipe", "version": "1"}}}
{"jsonrpc": "2.0", "method": "notifications/initialized"}
{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "check"}}
END`)
	if status != 0 || !strings.Contains(output, "0 errors and 0 warnings") {
		t.Errorf("exit %d:\n%s", status, output)
	}
}

func TestTheSkillsExamplesRun(t *testing.T) {
	sh, blocks := exampleShell(t), regexp.MustCompile("(?s)```sh\n(.*?)```").FindAllStringSubmatch(agents.Skill, -1)
	for _, block := range append(blocks, []string{"", "refold check --strict"}) {
		if output, status := sh.run("set -e\n" + block[1]); status != 0 {
			t.Fatalf("%s\nexit %d:\n%s", block[1], status, output)
		}
	}
	if len(blocks) == 0 {
		t.Fatal("the skill has no examples")
	}
}
