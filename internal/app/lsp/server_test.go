package lsp

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/jsonrpc2"
	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/refold/refold/internal/base/text"
)

// eachEditor runs a test in UTF-16 with LF, and in UTF-8 with CRLF.
func eachEditor(t *testing.T, test func(*editor)) {
	t.Run("plain", func(t *testing.T) { test(start(t, newProject(t, fixture(t)), plainClient)) })
	t.Run("rich", func(t *testing.T) { test(start(t, newProject(t, withCRLF(fixture(t))), richClient)) })
}

func withCRLF(files map[string]string) map[string]string {
	for name, content := range files {
		if !strings.HasSuffix(name, ".png") {
			files[name] = strings.ReplaceAll(content, "\n", "\r\n")
		}
	}
	return files
}

func TestDiagnosticsUnderlineTheNameAndFollowOtherFiles(t *testing.T) {
	eachEditor(t, func(e *editor) {
		e.expect()
		e.replace("main/hero.script", `"/sign"))`, `"/sing"))`)
		e.expect("main/hero.script lua-address sing")
		e.close("main/hero.script")
		e.replace("main/art.atlas", `"run"`, `"sprint"`)
		e.expect("main/hero.script lua-animation run", "main/hud.gui_script lua-animation run", "main/main.collection missing-animation run", "main/names.lua lua-animation run")
		e.replace("main/art.atlas", `"sprint"`, `"run"`)
		e.replace("main/hud.gui", "art/idle", "art/idol")
		e.replace("main/hero.go", "sampler:", "sampel:")
		e.replace("game.project", "game.input", "gone.input")
		e.expect("game.project missing-file /main/gone.input_bindingc", "main/hero.go missing-field textures", "main/hero.go unknown-field sampel", "main/hud.gui missing-animation idol")
	})
}

func TestChangesOnDiskAreNoticedWithoutBeingTold(t *testing.T) {
	e := start(t, newProject(t, fixture(t)), plainClient)
	until := func(want ...string) {
		for !slices.Equal(e.shown(), want) {
			e.receive()
		}
	}
	must(t, os.Rename(e.path("images"), e.path("pictures")))
	until("main/art.atlas missing-file /images/idle.png", "main/art.atlas missing-file /images/step.png")
	writeAll(t, e.dir, map[string]string{"images/idle.png": onePixel()})
	until("main/art.atlas missing-file /images/step.png")
	writeAll(t, e.dir, map[string]string{"images/step.png": onePixel()}) // in a folder that is new to the watcher
	until()
	e.replace("main/art.atlas", "images/step", "art/deep/step")
	writeAll(t, e.dir, map[string]string{"old/deep/step.png": onePixel()})
	until("main/art.atlas missing-file /art/deep/step.png")
	must(t, os.Remove(e.path("images/idle.png"))) // once this is seen, the folders before it are watched
	until("main/art.atlas missing-file /art/deep/step.png", "main/art.atlas missing-file /images/idle.png")
	must(t, os.Rename(e.path("old"), e.path("art")))
	until("main/art.atlas missing-file /images/idle.png")
	must(t, os.Remove(e.path("art/deep/step.png")))
	until("main/art.atlas missing-file /art/deep/step.png", "main/art.atlas missing-file /images/idle.png")
	if rich := start(t, e.dir, richClient); len(e.heard) > 0 || len(rich.heard) != 1 || !strings.Contains(rich.heard[0], "didChangeWatchedFiles") {
		t.Errorf("watchers were registered as %q and %q", e.heard, rich.heard)
	}
}

func TestSeveralProjectsAndFilesOfOthers(t *testing.T) {
	dir := t.TempDir()
	writeAll(t, dir+"/a", fixture(t))
	writeAll(t, dir+"/games/b", fixture(t))
	must(t, os.Remove(dir+"/games/b/main/shot.go"))
	e := start(t, dir, plainClient)
	e.open("tool/main.go", "packa")
	e.open("tool/new.lua", "local x <const> = 1 // 2")
	e.open("a/tool.go", "package main\n\nfunc main() {")
	e.open("a/build/copy.script", "if")
	e.open("loose.sprite", "default_animation: 1")
	e.replace("a/main/hero.script", "#sprite", "#spirit")
	e.expect("a/main/hero.script lua-address spirit", "games/b/main/hero.go missing-file /main/shot.go", "loose.sprite value-type 1")
	e.close("loose.sprite")
	must(t, os.Remove(dir+"/games/b/game.project"))
	e.report("games/b/game.project")
	e.write("a/.refold.ini", "[check]\nignor = lua-address\n")
	e.expect("a/.refold.ini  ignor", "a/main/hero.script lua-address spirit")
	e.write("a/.refold.ini", "[check]\nignore = lua-address\n")
	e.expect()
}

func TestBadMessagesDoNotEndIt(t *testing.T) {
	e := launch(t, newProject(t, fixture(t)))
	if code := codeOf(e.try("textDocument/hover", e.at("main/hero.go", "i|d"), nil)); code != jsonrpc2.ServerNotInitialized {
		t.Errorf("before initialize: %d", code)
	}
	e.ask("initialize", object{"capabilities": object{}}, nil)
	for _, raw := range []string{"Content-Length: 5\r\n\r\n{\"id\"", "Content-Length: 2\r\n\r\n[]", "no header\r\n", "Content-Length: 2\r\n\r\n{}"} {
		_, err := io.WriteString(e.raw, raw)
		must(t, err)
		if e.await(jsonrpc2.ID{}, nil) == nil {
			t.Errorf("%q got no error", raw)
		}
	}
	e.notify("textDocument/didOpen", 7)
	e.notify("textDocument/didChange", e.document("main/hero.go"))
	e.notify("$/cancelRequest", nil)
	e.notify("textDocument/didOpen", object{"textDocument": object{"uri": "untitled:1", "text": "x"}})
	if codeOf(e.try("textDocument/hover", object{"position": "here"}, nil)) != jsonrpc2.InvalidParams || codeOf(e.try("no/such", nil, nil)) != jsonrpc2.MethodNotFound {
		t.Error("a bad request got the wrong code")
	}
	e.replace("main/hero.script", "#sprite", "#spirit")
	beyond := e.document("main/hero.script")
	beyond["position"] = object{"line": 9999, "character": 9999}
	e.ask("textDocument/completion", beyond, nil)
	e.expect("main/hero.script lua-address spirit")
	e.ask("shutdown", nil, nil)
	e.notify("exit", nil)
	must(t, <-e.ended)
}

func TestAWaitingRequestCanBeCancelled(t *testing.T) {
	in, out := io.Pipe()
	c := connect(t.Context(), in, io.Discard)
	for _, body := range []string{`"id":"a","method":"x"`, `"id":2,"method":"x"`, `"method":"$/cancelRequest","params":{"id":"a"}`, `"method":"last"`} {
		body = `{"jsonrpc":"2.0",` + body + "}"
		fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(body), body)
	}
	first, second, _ := <-c.inbox, <-c.inbox, <-c.inbox
	if _, err := new(server).dispatch(first); codeOf(err) != protocol.CodeRequestCancelled || second.ctx.Err() != nil {
		t.Errorf("got %v and %v", err, second.ctx.Err())
	}
	must(t, out.Close())
}

func TestAPanicIsAnError(t *testing.T) {
	s := &server{projects: map[string]*game{"a": {}}}
	if err := s.guarded(func() error { panic("oh") }); codeOf(err) != jsonrpc2.InternalError || !s.projects["a"].isDamaged {
		t.Errorf("got %v", err)
	}
}

func TestURIsAreAnsweredAsTheyWereSpelled(t *testing.T) {
	s := &server{documents: map[string]*document{}}
	for _, spellings := range [][2]string{{"file:///C:/My%20Game/a+b.go", "file:///c%3A/My%20Game/a%2Bb.go"}, {"file:///d:/g%c3%a4me/a.go", "file:///D:/gäme/x/../a.go"}} {
		path := pathOf(spellings[0])
		if path != pathOf(spellings[1]) || strings.Contains(path, "%") {
			t.Errorf("%q are %q and %q", spellings, path, pathOf(spellings[1]))
		}
		s.documents[path] = &document{uri: uri.URI(spellings[0])}
		if encoded, _ := protocol.Marshal(&protocol.PublishDiagnosticsParams{URI: s.uriOf(path)}); !strings.Contains(string(encoded), spellings[0]) {
			t.Errorf("%s became %s", spellings[0], encoded)
		}
	}
}

func (e *editor) places(method string, params object) (all []string) {
	var found []location
	params["context"] = object{"includeDeclaration": true}
	e.ask(method, params, &found)
	for _, l := range found {
		all = append(all, fmt.Sprintf("%s:%d %s", strings.TrimPrefix(e.name(l.URI), "main/"), l.Range.Start.Line+1, e.covered(e.name(l.URI), l.Range)))
	}
	return all
}

func TestDefinitionsAndReferences(t *testing.T) {
	eachEditor(t, func(e *editor) {
		for _, c := range [][3]string{
			{"hero.script", `"/si|gn"))`, "main.collection:24 sign"},
			{"hero.script", "#pic|ture", "main.collection:30 picture"},
			{"hero.script", "room/do|or", "room.collection:3 door"},
			{"hero.script", "ju|mp", "game.input_binding:3 jump"},
			{"hero.script", "pow|er", "shot.script:1 power"},
			{"hero.script", "main.na|mes", "names.lua:1 "},
			{"shot.script", "show_|score", "hud.gui_script:2 show_score"},
			{"hud.gui_script", "play/fa|ce", "button.gui:3 face"},
			{"main.collection", `\"ru|n`, "art.atlas:5 run"},
			{"main.collection", "spe|ed", "hero.script:3 speed"},
			{"main.collection", "art.at|las", "art.atlas:1 "},
		} {
			same(e, e.places("textDocument/definition", e.at("main/"+c[0], c[1])), c[2:])
		}
		same(e, e.places("textDocument/definition", e.at("main/hero.script", "pri|nt")), nil)
		same(e, e.places("textDocument/references", e.at("main/art.atlas", `"r|un`)),
			[]string{"art.atlas:5 run", "hero.script:23 run", "hud.gui_script:3 run", "main.collection:32 run", "names.lua:3 run"})
		same(e, e.places("textDocument/references", e.at("main/hud.gui", "art.at|las")),
			[]string{"hero.go:11 /main/art.atlas", "hud.gui:4 /main/art.atlas", "main.collection:35 /main/art.atlas"})
	})
}

func TestHover(t *testing.T) {
	e := start(t, newProject(t, fixture(t)), plainClient)
	hover := func(e *editor, name, at string) string {
		var result struct{ Contents struct{ Value string } }
		e.ask("textDocument/hover", e.at(name, at), &result)
		return result.Contents.Value
	}
	for _, c := range [][3]string{
		{"main/hero.script", "#spr|ite", "sprite component \"sprite\" in /main/hero.go\n\n/main/hero.script is run by /main/hero.go in /main/main.collection."},
		{"main/door.script", "on_mes|sage", "is run by door in /main/room.collection"},
		{"main/main.collection", "spe|ed", `property "speed" (number, default 3) in /main/hero.script`},
		{"main/art.atlas", "play|back", "default PLAYBACK_ONCE_FORWARD"},
		{"main/main.collection", `"  da|ta`, "default_animation: \"run\"\ntextures {\n"},
		{"game.project", "main_col|lection", "default /logic/main.collectionc"},
	} {
		if got := hover(e, c[0], c[1]); !strings.Contains(got, c[2]) {
			t.Errorf("%s: got %q, want %q", c[1], got, c[2])
		}
	}
	rich := start(t, e.dir, richClient)
	rich.replace("main/art.atlas", `"run"`, `"[a](b)"`)
	if got := hover(rich, "main/art.atlas", "[|a]"); !strings.Contains(got, `\[a\](b)`) {
		t.Errorf("a name became markup: %s", got)
	}
}

func TestSymbolsLinksAndFormatting(t *testing.T) {
	eachEditor(t, func(e *editor) {
		type symbol struct {
			Name     string
			Children []struct{ Name string }
		}
		names := func(method string, params object) (all []string) {
			var symbols []symbol
			e.ask(method, params, &symbols)
			for _, s := range symbols {
				all = append(all, s.Name)
				for _, child := range s.Children {
					all = append(all, child.Name)
				}
			}
			return all
		}
		same(e, names("textDocument/documentSymbol", e.document("main/room.collection")), []string{"door", "door#script"})
		same(e, names("textDocument/documentSymbol", e.document("main/hero.script")), []string{"speed", "goal"})
		same(e, names("workspace/symbol", object{"query": "N#PIC"}), []string{"sign#picture"})
		var links []struct {
			Range  protocol.Range
			Target string
		}
		e.ask("textDocument/documentLink", e.document("main/room.collection"), &links)
		if len(links) != 1 || e.name(links[0].Target) != "main/door.script" || e.covered("main/room.collection", links[0].Range) != "/main/door.script" {
			e.Errorf("links: %v", links)
		}
		tidy, edits := e.text("main/art.atlas"), []edit(nil)
		e.replace("main/art.atlas", `  id: "run"`, "id:'run'")
		e.ask("textDocument/formatting", e.document("main/art.atlas"), &edits)
		same(e, []string{e.edited(e.text("main/art.atlas"), edits)}, []string{tidy})
		e.replace("main/art.atlas", "'run'", "'run")
		if e.ask("textDocument/formatting", e.document("main/art.atlas"), &edits); len(edits) > 0 {
			e.Error("half-typed text was formatted")
		}
	})
}

func TestQuickFixes(t *testing.T) {
	eachEditor(t, func(e *editor) {
		for _, c := range []struct{ file, old, now, title, want string }{
			{"main/hero.go", "/main/art.atlas", "/main/Art.atlas", "Change to /main/art.atlas", ""},
			{"main/hero.go", "/main/art.atlas", "/main/Art.atlas", "Fix all that has one right answer", ""},
			{"main/main.collection", `\"run`, `\"rnu`, "Change to run", ""},
			{"main/art.atlas", "playback", "playbak", "Change to playback", ""},
			{"main/art.atlas", "LOOP_FORWARD", "LOOP_FORWAD", "Change to PLAYBACK_LOOP_FORWARD", ""},
			{"game.project", "game.input", "gane.input", "Change to /main/game.input_binding", ""},
			{"game.project", "custom_resources", "custom_resorces", "Change to project.custom_resources", ""},
			{"main/hero.script", "main.names", "main.namez", "Change to /main/names.lua", ""},
			{"main/hero.script", `"/sign"))`, `"/sing"))`, "Change to sign", ""},
			{"main/hero.script", `"/sign"))`, `"/sing"))`, "Ignore lua-address on this line", "\t-- refold:ignore lua-address\n\tprint("},
			{"main/hero.script", `"/sign"))`, `"/sing")) -- refold:ignore lua-node`, "Ignore lua-address on this line", "ignore lua-address, lua-node"},
		} {
			original := e.text(c.file)
			e.replace(c.file, c.old, c.now)
			var actions []struct {
				Title string
				Edit  workspaceEdit
			}
			params := e.at(c.file, "|"+c.now)
			params["range"], params["context"] = object{"start": params["position"], "end": params["position"]}, object{"diagnostics": []object{}}
			e.ask("textDocument/codeAction", params, &actions)
			for _, action := range actions {
				if action.Title == c.title {
					e.apply(action.Edit)
				}
			}
			want := strings.ReplaceAll(c.want, "\n", text.LineEnding([]byte(original)))
			if got := e.text(c.file); want == "" && got != original || !strings.Contains(got, want) {
				e.Errorf("%s, of %v, gave\n%s", c.title, actions, got)
			}
			e.expect()
			e.close(c.file)
		}
	})
}

func TestCompletion(t *testing.T) {
	const hero, line = "main/hero.script", `names.show("idle")`
	eachEditor(t, func(e *editor) {
		for _, c := range [][4]string{
			{hero, line, `sprite.play_flipbook("#|`, "sprite"},
			{hero, line, `sprite.play_flipbook("|", "run")`, "#sprite /hero /room/ /sign hero main: room/ sign"},
			{hero, line, `factory.create("|")`, "#maker /hero#maker /room/ hero#maker room/"},
			{hero, line, `sprite.play_flipbook("#sprite", 'r|`, "idle run"},
			{hero, line, `names.show("|)`, "idle run"},
			{hero, line, `msg.post("/room/|`, "door"},
			{hero, line, `msg.post("main:/|#script", "enable")`, "hero room/"},
			{hero, line, `msg.post("/sign#hud", "|`, "acquire_input_focus disable enable release_input_focus set_parent show_score"},
			{hero, line, `go.get("#script", "|`, "goal speed"},
			{hero, line, `go.animate(".", "|`, "euler position rotation scale"},
			{hero, line, `factory.create("#maker", nil, nil, { p|`, "power"},
			{hero, line, `sys.load_resource("|`, "/data/levels.json"},
			{hero, line, `require("main.|`, "builtins.scripts.debugger builtins.scripts.edn builtins.scripts.mobdebug builtins.scripts.socket main.names"},
			{hero, line, `require "main/|`, "builtins/scripts/debugger builtins/scripts/edn builtins/scripts/mobdebug builtins/scripts/socket main/names"},
			{hero, line, `go.get_position("/sign#|`, "hud picture"},
			{hero, line, `factory.set_prototype("#maker", "|`, "/main/hero.goc /main/shot.goc"},
			{hero, line, `print("é😀|`, ""},
			{hero, line, `-- msg.post("|`, ""},
			{hero, line, `--[[ msg.post("| ]]`, ""},
			{hero, line, `--[[ it's 😀 ]] go.get("#script", "|`, "goal speed"},
			{hero, line, `print([=[it's ]] -- (]=]) go.get("#script", "|`, "goal speed"},
			{hero, `hash("jump") then`, `hash("jump") then end if action_id == hash("|`, "fire jump"},
			{hero, `"enemy"`, `"|"`, "enemy player"},
			{"main/names.lua", `"run"`, `"|"`, "idle run"},
			{"main/hud.gui_script", `"play/face"), true)`, `"play/|`, "panel play/face"},
			{"main/hud.gui", `"art/idle"`, `"|`, "art/idle art/run"},
			{"main/hud.gui", `parent: "panel"`, `parent: |`, "panel play/face"},
			{"main/hero.go", `\"idle\"\n"`, `\"i|`, "idle run"},
			{"main/main.collection", `\\\"run\\\"`, `\\\"|`, "idle run"},
			{"main/main.collection", `sampler: \\\"texture_sampler\\\"`, `sa|`, "sampler"},
			{"main/main.collection", `id: "speed"`, `id: "|"`, "goal speed"},
			{"main/main.collection", `"/room/door#script"`, `"/|`, "hero room/ sign"},
			{"main/main.collection", `"/main/hero.go"`, `"/main/h|`, "/main/hero.go /main/shot.go"},
			{"main/hero.collisionobject", "COLLISION_OBJECT_TYPE_KINEMATIC", "|", "COLLISION_OBJECT_TYPE_DYNAMIC COLLISION_OBJECT_TYPE_KINEMATIC COLLISION_OBJECT_TYPE_STATIC COLLISION_OBJECT_TYPE_TRIGGER"},
			{"main/game.input_binding", "key_trigger {", "key_trigger {\naction: \"open\ninp|\n} key_trigger {", "input action"},
			{"main/game.input_binding", "key_trigger {", "key_trigger { | key_trigger {", "input action"},
			{"game.project", "/main/main.collectionc", "/ma|", "/main/main.collectionc /main/room.collectionc"},
			{"game.project", "[input]", "[physics]\ntype = |", "2D 3D"},
			{"game.project", "[input]", "[library]\n|", "include_dirs defold_min_version"},
		} {
			at := e.find(c[0], c[1]) + strings.Index(c[2], "|")
			e.replace(c[0], c[1], strings.Replace(c[2], "|", "", 1))
			var list struct{ Items []struct{ Label string } }
			e.ask("textDocument/completion", e.atOffset(c[0], at), &list)
			var labels []string
			for _, item := range list.Items {
				labels = append(labels, item.Label)
			}
			if got := strings.Join(labels, " "); got != c[3] {
				e.Errorf("%s offers %q, want %q", c[2], got, c[3])
			}
			e.close(c[0])
		}
		e.expect()
	})
}

func TestCompletionInABlockThatIsNotClosed(t *testing.T) {
	const file = "main/hero.go"
	eachEditor(t, func(e *editor) {
		for typed, want := range map[string]string{
			"components {\n component: \"/main/h|\n":                  "/main/hero.script",
			"components {\n comp|\ncomponents {\n id: \"b\"\n}\n":     "component",
			"components {\n properties {\n  type: PROP|\n":            "PROPERTY_TYPE_HASH",
			"components {\nembedded_components {\n type: \"s|\"\n}\n": "sprite",
		} {
			e.replace(file, e.text(file), strings.Replace(typed, "|", "", 1))
			var list struct{ Items []struct{ Label string } }
			e.ask("textDocument/completion", e.atOffset(file, strings.Index(typed, "|")), &list)
			if !slices.Contains(list.Items, struct{ Label string }{want}) {
				e.Errorf("%q offers %v, which lacks %s", typed, list.Items, want)
			}
			e.close(file)
		}
	})
}

func TestRenameOptionsGoOnlyToAClientThatPrepares(t *testing.T) {
	for can, want := range map[string]string{
		plainClient: `"renameProvider":true`,
		`{"textDocument":{"rename":{"prepareSupport":true}}}`: `"renameProvider":{"prepareProvider":true}`,
	} {
		var params protocol.InitializeParams
		must(t, protocol.Unmarshal([]byte(`{"capabilities":`+can+`}`), &params))
		result, err := new(server).initialize(t.Context(), &params)
		must(t, err)
		if encoded, _ := protocol.Marshal(result); !strings.Contains(string(encoded), want) {
			t.Errorf("%s is told %s", can, encoded)
		}
	}
}

func TestACompletionReplacesTheWholeNameInItsOwnSpelling(t *testing.T) {
	eachEditor(t, func(e *editor) {
		e.replace("main/art.atlas", `"run"`, `"rü'n"`)
		for _, c := range [][4]string{
			{"main/main.collection", `\\\"run\\\"`, `\\\"r|un\\\"`, `animation: \\\"r\\\\303\\\\274\\\\\\\'n\\\"\\n`},
			{"main/hero.go", `\"idle\"`, `r|`, `animation: \"r\\303\\274\\\'n\"\n`},
			{"main/hero.script", `"run"`, `'r|un'`, `, 'rü\'n')`},
		} {
			e.replace(c[0], c[1], strings.Replace(c[2], "|", "", 1))
			var list struct{ Items []struct{ TextEdit edit } }
			e.ask("textDocument/completion", e.at(c[0], c[3][:strings.IndexByte(c[3], ' ')+1]+c[2]), &list)
			if len(list.Items) != 2 || !strings.Contains(e.edited(e.text(c[0]), []edit{list.Items[1].TextEdit}), c[3]) {
				e.Errorf("%s: %v", c[2], list)
			}
		}
	})
}
