package lsp

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"go.lsp.dev/uri"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/store/snapshot"
)

var (
	seeds = flag.Int("seeds", 4, "how many sequences of edits to try")
	given = flag.String("project", "", "a project to try the sequences on a copy of, instead of the fixture")
)

func run(t testing.TB, options ops.Options, words ...string) (*ops.Outcome, error) {
	op, args, err := ops.Parse(words)
	must(t, err)
	return ops.Run(t.Context(), options, op, args)
}

// compareWithCheck runs a check that shares nothing with the server, on the same text.
func (e *editor) compareWithCheck() {
	e.Helper()
	e.settle()
	base := snapshot.New()
	for name, content := range e.buffers {
		base = base.WithText(e.path(name), []byte(content))
	}
	outcome, err := run(e, ops.Options{Dir: e.dir, Snapshot: base}, "check")
	must(e, err)
	var got, want []string
	for _, f := range outcome.Result.(*check.Findings).Findings {
		content, _ := base.Source(e.path(f.File)).Bytes()
		span, related := f.Span(text.NewLines(content)), ""
		if r := f.Related; r != nil {
			related = fmt.Sprint(r.File, max(r.Line, 1))
		}
		at := e.position(string(content), span.Start)
		want = append(want, fmt.Sprintln(f.File, at, f.Severity, f.Rule, diag.Printable(f.Message), related))
	}
	for name, diagnostics := range e.diagnostics {
		for _, d := range diagnostics {
			related := ""
			for _, r := range d.RelatedInformation {
				related = fmt.Sprint(e.name(r.Location.URI), r.Location.Range.Start.Line+1)
			}
			got = append(got, fmt.Sprintln(name, d.Range.Start, map[int]string{1: "error", 2: "warning"}[d.Severity], d.Code, d.Message, related))
		}
	}
	without := func(all, others []string) []string {
		return slices.DeleteFunc(slices.Clone(all), func(line string) bool { return slices.Contains(others, line) })
	}
	if same(e, without(got, want), without(want, got)); len(got) != len(want) {
		e.Errorf("%d diagnostics, and %d findings", len(got), len(want))
	}
}

var (
	aName    = regexp.MustCompile(`["/#.]([\w.]+)`)
	aLine    = regexp.MustCompile(`(?m)^.*\n`)
	snippets = []string{"\n", "é😀", "\"", "{", "}", "(", "1", " x", "-- refold:ignore lua-address, lua-animation\n",
		"names.RUN = 'idle'\n", "keep(names)\n", "SIGN = '/nowhere'\n",
		"keep(names.ids)\n", "names.ids.HERO = 1\n", "SHARED.names = names\n", "for _, v in pairs(names) do keep(v) end\n"}
)

// A session makes random changes, and often takes them back so that the project stays near one that works.
type session struct {
	*editor
	*rand.Rand
	originals    map[string]string
	names, words []string
	log          []string
}

func pick[T any](s *session, from []T) T { return from[s.IntN(len(from))] }

func (s *session) someOffset(content string) int {
	at := s.IntN(len(content) + 1)
	for at > 0 && at < len(content) && (!utf8.RuneStart(content[at]) || content[at-1] == '\r') {
		at--
	}
	return at
}

func (s *session) someSplice(content string) (start, end int, added string) {
	names, lines := aName.FindAllStringSubmatchIndex(content, -1), aLine.FindAllStringIndex(content, -1)
	switch choice := s.IntN(10); {
	case choice < 4 && names != nil:
		name := pick(s, names)
		return name[2], name[3], pick(s, s.words)
	case choice < 5 && lines != nil:
		line := pick(s, lines)
		return line[0], line[1], ""
	case choice < 6 && lines != nil:
		line, at := pick(s, lines), pick(s, lines)[0]
		return at, at, content[line[0]:line[1]]
	case choice < 9 && lines != nil:
		at := pick(s, lines)[0]
		return at, at, pick(s, snippets)
	}
	at := s.someOffset(content)
	return at, at, pick(s, snippets)
}

func (s *session) step() {
	name, choice := pick(s, s.names), s.IntN(20)
	changed := slices.DeleteFunc(slices.Clone(s.names), func(name string) bool { return s.text(name) == s.originals[name] })
	if s.IntN(5) < len(changed) {
		name, choice = pick(s, changed), -1
	}
	content := s.text(name)
	start, end, added := s.someSplice(content)
	s.log = append(s.log, fmt.Sprintf("%d %s %d: %q to %q", choice, name, start, content[start:end], added))
	switch _, isOpen := s.buffers[name]; {
	case choice < 0 && isOpen:
		s.splice(name, 0, len(content), s.originals[name])
	case choice < 0:
		s.write(name, s.originals[name])
	case choice < 12:
		s.splice(name, start, end, added)
	case choice < 14:
		s.write(name, content[:start]+added+content[end:])
	case choice < 15 && name != "game.project":
		_ = os.Remove(s.path(name)) // it may be gone already
		s.report(name)
	case choice < 17 && isOpen:
		writeAll(s, s.dir, map[string]string{name: content})
		s.notify("textDocument/didSave", s.document(name))
	case isOpen:
		s.close(name)
	}
	// Questions try other text out, and must leave no trace.
	at := s.atOffset(name, s.someOffset(s.text(name)))
	if names := aName.FindAllStringIndex(s.text(name), -1); names != nil && s.IntN(3) > 0 {
		at = s.atOffset(name, pick(s, names)[1])
	}
	at["range"], at["context"] = object{"start": object{"line": 0, "character": 0}, "end": at["position"]}, object{}
	if s.IntN(2) == 0 {
		s.ask("textDocument/"+pick(s, strings.Fields("completion completion completion hover references definition codeAction documentSymbol documentLink")), at, nil)
	}
}

func TestDiagnosticsEqualAFreshCheck(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			files, capabilities := fixture(t), plainClient
			if *given != "" {
				files = readAll(t, *given)
			} else if seed%2 == 1 {
				files, capabilities = withCRLF(files), richClient
			}
			s := &session{editor: start(t, newProject(t, files), capabilities), Rand: rand.New(rand.NewPCG(uint64(seed), 0)), originals: files}
			for _, name := range slices.Sorted(maps.Keys(files)) {
				if content := files[name]; name[0] != '.' && utf8.ValidString(content) && !strings.HasPrefix(content, text.BOM) && len(content) < 30_000 {
					s.names = append(s.names, name)
					for _, match := range aName.FindAllStringSubmatch(content, -1) {
						s.words = append(s.words, match[1])
					}
				}
			}
			for i := 0; i < 200 && !t.Failed(); i++ {
				if s.step(); s.IntN(3) > 0 {
					s.compareWithCheck()
				}
			}
			if t.Failed() {
				t.Log("after\n" + strings.Join(s.log[max(0, len(s.log)-8):], "\n"))
			}
		})
	}
}

func TestWhatAScriptDoesToAModuleReachesOtherFiles(t *testing.T) {
	e := start(t, newProject(t, fixture(t)), plainClient)
	e.replace("main/names.lua", "/hero#", "/nobody#")
	for _, code := range []string{"keep(names)", "keep(names.ids)", "names.ids.HERO = 1", "for _, v in pairs(names) do keep(v) end", "SHARED.a = names; keep(SHARED)"} {
		e.replace("main/hero.script", `names.show(`, `print(names.ids.HERO) names.show(`)
		e.expect("main/names.lua lua-address nobody")
		e.replace("main/hero.script", "function init(self)", "function init(self) "+code)
		e.expect() // the constant may now be anything
		e.replace("main/hero.script", code, "")
	}
	e.compareWithCheck()
}

func TestANameThatWorksIsOfferedInItsPlace(t *testing.T) {
	files, tried := fixture(t), 0
	if *given != "" {
		files = readAll(t, *given)
	}
	e := start(t, newProject(t, files), plainClient)
	for name := range files {
		content := e.text(name)
		if !utf8.ValidString(content) || len(content) > 30_000 || len(e.diagnostics[name]) > 0 {
			continue
		}
		for _, match := range aName.FindAllStringSubmatchIndex(content, -1) {
			at, isElsewhere := e.atOffset(name, match[2]+1), false
			var places []location
			e.ask("textDocument/definition", at, &places)
			for _, place := range places {
				isElsewhere = e.name(place.URI) != name
			}
			if !isElsewhere {
				continue
			}
			var list struct{ Items []struct{ TextEdit edit } }
			e.ask("textDocument/hover", at, nil)
			e.ask("textDocument/completion", at, &list)
			if tried++; !slices.ContainsFunc(list.Items, func(item struct{ TextEdit edit }) bool {
				return strings.HasPrefix(content[e.offset(content, item.TextEdit.Range.Start):], item.TextEdit.NewText)
			}) {
				t.Errorf("%s: %s is not among %d choices in %.150s", name, content[match[2]:match[3]], len(list.Items), strings.Split(content, "\n")[e.position(content, match[2]).Line])
			}
		}
	}
	if t.Logf("tried %d", tried); tried < 20 {
		t.Error("too few names have definitions")
	}
}

// sameFiles saves the buffers, and compares the folder with one in which a command was run on the same text.
func (e *editor) sameFiles(change func(), words ...string) {
	e.Helper()
	before := readAll(e, e.dir)
	maps.Copy(before, e.buffers)
	twin := newProject(e, before)
	_, err := run(e, ops.Options{Dir: twin}, words...)
	must(e, err)
	change()
	got, want := readAll(e, e.dir), readAll(e, twin)
	if maps.Copy(got, e.buffers); maps.Equal(before, want) || len(got) != len(want) {
		e.Errorf("%s changed nothing, or other files", words)
	}
	for name := range want {
		same(e, []string{got[name]}, []string{want[name]})
	}
}

func TestRenameGivesTheBytesOfTheCommand(t *testing.T) {
	eachEditor(t, func(e *editor) {
		e.write("main/door.script", text.BOM+"go.get('/hero#script', 'speed') "+e.text("main/door.script"))
		e.replace("main/hero.script", "function init", "--[[ 😀 unsaved ]] function init")
		for _, c := range [][4]string{
			{"main/hero.script", `"/si|gn"))`, "main/main.collection", "sign"},
			{"main/hero.script", "#pic|ture", "main/main.collection", "signé#picture"},
			{"main/main.collection", `"he|ro"`, "main/main.collection", "hero"},
			{"main/main.collection", "room/do|or", "main/room.collection", "door"},
			{"main/names.lua", `"r|un`, "main/art.atlas", "run"},
			{"main/hud.gui_script", "play/fa|ce", "main/button.gui", "face"},
			{"main/hud.gui", `"ar|t/`, "main/hud.gui", "texture:art"},
			{"main/hero.script", `"sp|eed`, "main/hero.script", "property:speed"},
			{"main/hero.script", "ju|mp", "game.project", "action:jump"},
			{"main/shot.script", "show_|score", "game.project", "message:show_score"},
		} {
			var prepared struct{ Placeholder string }
			params := e.at(c[0], c[1])
			e.ask("textDocument/prepareRename", params, &prepared)
			name := prepared.Placeholder + "é"
			if strings.HasPrefix(c[3], "property") {
				name = "pace"
			}
			e.sameFiles(func() {
				var edits workspaceEdit
				params["newName"] = name
				e.ask("textDocument/rename", params, &edits)
				e.apply(edits)
			}, "rename", c[2], c[3], name)
			e.expect()
		}
		params := e.at("main/hero.go", `"ma|ker`)
		params["newName"] = "sprite"
		if err := e.try("textDocument/rename", params, nil); codeOf(err) != requestFailed || !strings.Contains(err.Error(), "sprite") {
			e.Errorf("a taken id gave %v", err)
		}
	})
}

func TestMovingFilesGivesTheBytesOfTheCommand(t *testing.T) {
	eachEditor(t, func(e *editor) {
		e.replace("game.project", "[input]", "[display]\nwidth = 5\n[input]")
		for _, c := range [][2]string{{"main/names.lua", "main/words.lua"}, {"images/idle.png", "images/stand still.png"}, {"main", "logic"}} {
			e.sameFiles(func() {
				var edits workspaceEdit
				params := object{"files": []object{{"oldUri": uri.File(e.path(c[0])), "newUri": uri.File(e.path(c[1]))}}}
				e.ask("workspace/willRenameFiles", params, &edits)
				e.apply(edits)
				must(e, os.Rename(e.path(c[0]), e.path(c[1])))
				e.notify("workspace/didRenameFiles", params)
			}, "mv", c[0], c[1])
			e.expect()
		}
	})
}

func liveHeap() float64 {
	var stats runtime.MemStats
	runtime.GC()
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return float64(stats.HeapAlloc)
}

func TestOldVersionsAreLetGo(t *testing.T) {
	e := start(t, newProject(t, fixture(t)), plainClient)
	const size, rounds = 100_000, 30
	comments := map[string]string{"main/hero.script": "--", "main/names.lua": "--", "main/main.collection": "#", "main/art.atlas": "#"}
	var first float64
	for i := range rounds {
		for name, comment := range comments {
			if i == 0 {
				e.splice(name, 0, 0, comment+" \n"+comment+strings.Repeat(" ", size)+"\n")
			}
			e.splice(name, 2, 2, "x")
			e.ask("textDocument/references", e.at(name, `"|`), nil)
			e.settle()
		}
		if i == 2 {
			first = liveHeap()
		}
	}
	if grown := liveHeap() - first; grown > size*rounds/3 {
		t.Errorf("the heap grew by %.0f bytes", grown)
	}
}
