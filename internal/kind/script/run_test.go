package script

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

func TestReach(t *testing.T) {
	a := NewAnalyzer(archived(`local m = require "m"
		local unused = require "n"
		function init(self) m.open() timer.delay(1, false, m.tick) self.thing:poke() end
-- m.lua --
local M = {}
local function helper() gui.get_node("helper") M.open() end
local function aliased() gui.get_node("aliased") end
M.alias = aliased
function M.open() helper() require("n").deep() end
function M.tick() f(function() gui.get_node("tick") end) end
function M.close() gui.get_node("close") end
function M:poke() gui.get_node("poke") end
return M
-- n.lua --
require "m"
gui.get_node("loaded")
local steps = {a = function() gui.get_node("step") end}
return {deep = function() gui.get_node("deep") steps[x]() end, other = function() msg.post(".", "acquire_input_focus") end}
`))
	run := a.Run(mainScript)
	for least, want := range map[Reach]string{Called: "deep helper loaded step tick", Maybe: "deep helper loaded poke step tick"} {
		var got []string
		for use := range run.Uses(least) {
			got = append(got, use.Name.String())
		}
		if slices.Sort(got); strings.Join(got, " ") != want {
			t.Errorf("reach %d: got %v, want %s", least, got, want)
		}
	}
	if len(run.Files) != 3 || run.Reach(a.File("/m.lua"), 2) != Never || len(run.FocusTargets()) != 0 || a.Run("/none.script") != nil {
		t.Errorf("got %+v", run)
	}
}

func TestFocusAndMadeNamesInAModule(t *testing.T) {
	run := NewAnalyzer(archived("require('m').start()\n-- m.lua --\nreturn {start = function() msg.post('.', hash('acquire_input_focus')) gui.set_id(n, 'a') end}")).Run(mainScript)
	if targets := run.FocusTargets(); len(targets) != 1 || targets[0].String() != "." || len(slices.Collect(run.Made())) != 1 {
		t.Errorf("got %v", targets)
	}
}

func TestHandles(t *testing.T) {
	const module = "\n-- m.lua --\nreturn {on = function(message_id) if message_id == hash('a') then end end, all = function(message_id) keep(message_id) end}"
	for body, want := range map[string]string{
		``:        "",
		`count()`: "ab",
		`print(id) if id == hash("a") then f() end`:               "a",
		`if id == hash("a") then else f() end`:                    "ab",
		`if id ~= hash("a") then f() end`:                         "ab",
		`if id == self.wanted then f() end`:                       "ab",
		`if id == hash("a") then end f(id)`:                       "ab",
		`if id == hash("a") then end x:f(id)`:                     "ab",
		`local t = {[hash("b")] = f} t[id]()`:                     "b",
		`self.handlers[id]()`:                                     "ab",
		`require("m").on(id)`:                                     "a",
		`require("m").all(id)`:                                    "ab",
		`if id == hash("b") then require("m").all(hash("c")) end`: "b",
	} {
		run, got := NewAnalyzer(archived("function on_message(self, id) "+body+" end"+module)).Run(mainScript), ""
		for _, name := range []string{"a", "b"} {
			if run.Handles(KindMessage, name) {
				got += name
			}
		}
		if got != want || run.Handles(KindAction, "a") {
			t.Errorf("%s: handles %q, want %q", body, got, want)
		}
	}
	for _, src := range []string{"on_input = make()", "function on_input(...) f(...) end"} {
		if !NewAnalyzer(archived(src)).Run(mainScript).Handles(KindAction, "a") {
			t.Errorf("%s may handle anything", src)
		}
	}
}

type countingSource struct {
	memory
	sync.Mutex
	reads map[string]int
}

func (s *countingSource) Read(path string) *Parsed {
	s.Lock()
	defer s.Unlock()
	s.reads[path]++
	return s.memory.Read(path)
}

// ring is a project of modules that require one another in a circle, with a script for each.
func ring(size int) memory {
	m := memory{}
	for i := range size {
		m[fmt.Sprintf("/m%d.lua", i)] = fmt.Appendf(nil, "local n = require 'm%d' local M = {ID = 'n%d'} function M.f() gui.get_node(n.ID) end return M", (i+1)%size, i)
		m[fmt.Sprintf("/s%d.script", i)] = fmt.Appendf(nil, "local m = require 'm%d' function init() m.f() gui.get_node(m.ID) end", i)
	}
	return m
}

func TestParallelUseReadsEachFileOnce(t *testing.T) {
	source := &countingSource{memory: ring(20), reads: map[string]int{}}
	a, alone := NewAnalyzer(source), NewAnalyzer(source.memory)
	var group sync.WaitGroup
	for _, file := range source.Paths() {
		group.Go(func() { a.Run(file) })
	}
	group.Wait()
	for _, file := range source.Paths() {
		if uses := a.File(file).Uses; source.reads[file] != 1 || !reflect.DeepEqual(uses, alone.File(file).Uses) || uses[0].Name.IsUnknown() {
			t.Errorf("%s was read %d times, and gave %s", file, source.reads[file], showAll(uses))
		}
	}
}

func TestPlainScriptReadsNoOtherFile(t *testing.T) {
	source := &countingSource{memory: ring(2), reads: map[string]int{}}
	source.memory[mainScript] = []byte(`local T = {a = "a"} function init(self) self.u = msg.url("#b") gui.get_node(T.a) go.delete(self.u) end`)
	if NewAnalyzer(source).Run(mainScript); len(source.reads) != 1 {
		t.Errorf("read %v", source.reads)
	}
}

func TestValuesThatExplodeAreCutShort(t *testing.T) {
	tangle := "local T = {a = 'a'} "
	for i := range 100 {
		tangle += fmt.Sprintf("T.k%d = T ", i)
	}
	if got := showAll(NewAnalyzer(archived(tangle + "gui.get_node(T.a)")).File(mainScript).Uses); got != "node *" {
		t.Errorf("a table that holds itself: got %s", got)
	}
	for _, line := range []string{"local a = a .. a\n", "local a = x and a or a .. 1\n"} {
		uses := NewAnalyzer(archived("local a = 'a'\n" + strings.Repeat(line, 150) + "gui.get_node(a)")).File(mainScript).Uses
		if len(uses) > maxOptions+1 || !slices.ContainsFunc(uses, func(u Use) bool { return u.Name.IsUnknown() }) {
			t.Errorf("%q: got %.80s", line, showAll(uses))
		}
	}
}

// exercise checks that each piece of each name is what its literal holds there.
func exercise(t testing.TB, a *Analyzer, file string) {
	f := a.File(file)
	for _, use := range slices.Concat(f.Uses, f.Made) {
		pieces := slices.Concat(use.Name.Pieces, use.Within.Pieces)
		if use.Address != nil {
			pieces = slices.Concat(pieces, use.Address.Socket.Pieces, use.Address.Path.Pieces, use.Address.Component.Pieces)
		}
		for _, p := range pieces {
			if p.Literal.File == "" {
				continue
			}
			at := Place{p.Literal.File, a.unit(p.Literal.File).Locate(p)}
			if got := string(a.unit(at.File).src[at.Start:at.End]); got != p.Value && !strings.ContainsAny(string(a.unit(at.File).src[p.Literal.Start:p.Literal.End]), "\\\r") {
				t.Errorf("%s: %s has the piece %q, spelled %q", file, show(&use), p.Value, got)
			}
		}
	}
	a.Run(file).Handles(KindMessage, "a")
}

func FuzzFile(f *testing.F) {
	for _, c := range useCases {
		f.Add(c.src)
	}
	f.Fuzz(func(t *testing.T, archive string) { exercise(t, NewAnalyzer(archived(archive)), mainScript) })
}

func TestTableNamesOnlyKnownKinds(t *testing.T) {
	declared, err := os.ReadFile("script.go")
	if err != nil {
		t.Fatal(err)
	}
	special := []Kind{"", takesNothing, nodeHandle, takesFields, takesKeys, takesObjects, takesOptions, givesNodes, givesSpawned, givesCollection, givesHit}
	for name, s := range engine().functions {
		for _, a := range append(slices.Clone(s.arguments), argument{kind: s.result}) {
			if !slices.Contains(special, a.kind) && !strings.Contains(string(declared), fmt.Sprintf("Kind = %q", a.kind)) ||
				!strings.Contains(string(declared), fmt.Sprintf("Mode = %q", a.mode)) {
				t.Errorf("%s: %+v", name, a)
			}
		}
	}
	if m, _ := EngineMessage("play_animation"); m.To != "sprite" || m.Fields[0] != (MessageField{"id", false, KindAnimation}) || !m.Fields[1].Optional {
		t.Errorf("got %+v", m)
	}
}

func TestTableCoversTheSharedList(t *testing.T) {
	shared := os.Getenv("REFOLD_SHARED")
	if shared == "" {
		t.Skip("REFOLD_SHARED is not set")
	}
	list, err := os.ReadFile(filepath.Join(shared, "format", "lua-names.tsv"))
	if err != nil {
		t.Fatal(err)
	}
	for _, line := range strings.Split(strings.TrimSpace(string(list)), "\n")[1:] {
		row := strings.Split(line, "\t")
		if slices.Contains([]string{"require", "msg.url", "go.get_id", "go.property"}, row[0]) {
			continue
		}
		wanted, position := engine().functions[row[0]].arguments, int(row[1][0]-'1')
		if position >= len(wanted) || wanted[position].kind == takesNothing {
			t.Errorf("no kind for %s", line)
			continue
		}
		a := wanted[position]
		if component, typed := strings.CutPrefix(row[2], "url:"); typed && a.kind != nodeHandle && (a.types[0] != component || (a.mode == Posted) != strings.Contains(line, "posted")) {
			t.Errorf("%+v differs from %s", a, line)
		}
	}
}

// realProjects reads the Lua of each project under the folder that REFOLD_LUA names.
func realProjects(t testing.TB) map[string]memory {
	if os.Getenv("REFOLD_LUA") == "" {
		t.Skip("REFOLD_LUA is not set")
	}
	root, projects := os.DirFS(os.Getenv("REFOLD_LUA")), map[string]memory{}
	err := fs.WalkDir(root, ".", func(file string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.Type().IsRegular() || !IsScript(file) && path.Ext(file) != ".lua" {
			return err
		}
		for folder := path.Dir(file); folder != "."; folder = path.Dir(folder) {
			if _, missing := fs.Stat(root, folder+"/game.project"); missing == nil {
				if projects[folder] == nil {
					projects[folder] = memory{}
				}
				projects[folder][file[len(folder):]], err = fs.ReadFile(root, file)
				break
			}
		}
		return err
	})
	if err != nil || len(projects) == 0 {
		t.Fatalf("found %d projects: %v", len(projects), err)
	}
	return projects
}

func TestRealProjects(t *testing.T) {
	projects, files, uses, known := realProjects(t), 0, 0, 0
	for _, m := range projects {
		a := NewAnalyzer(m)
		for file := range m {
			exercise(t, a, file)
			files++
			for _, use := range a.File(file).Uses {
				_, named := use.Name.Known()
				if uses++; named && (use.Kind != KindAddress || use.Address.IsKnown()) {
					known++
				}
			}
		}
	}
	t.Logf("%d projects, %d files, %d uses, %d of them known", len(projects), files, uses, known)
}

// The time for each script should not grow with the project.
func BenchmarkScriptsThatShareAModule(b *testing.B) {
	for _, size := range []int{200, 2000} {
		m := memory{"/m.lua": []byte("local M = {} function M.hide(url) msg.post(url, 'disable') end\n")}
		for i := range size {
			m["/m.lua"] = fmt.Appendf(m["/m.lua"], "M.ids%d = {a = '#a'}\n", i)
			m[fmt.Sprintf("/s%d.script", i)] = fmt.Appendf(nil, "local m = require 'm' function init(self) self.url = msg.url(m.ids%d.a) m.hide(self.url) end", i)
		}
		m["/m.lua"] = append(m["/m.lua"], "return M"...)
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				a := NewAnalyzer(m)
				for file := range m {
					a.Run(file)
				}
			}
		})
	}
}

func BenchmarkRealProjects(b *testing.B) {
	projects := realProjects(b)
	for b.Loop() {
		size := 0
		for _, m := range projects {
			a := NewAnalyzer(m)
			for file, src := range m {
				if size += len(src); IsScript(file) {
					a.Run(file)
				}
				a.File(file)
			}
		}
		b.SetBytes(int64(size))
	}
}
