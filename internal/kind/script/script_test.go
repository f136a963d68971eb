package script

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/refold/refold/internal/base/text"
)

type memory map[string][]byte

func (m memory) Read(path string) *Parsed {
	if src, found := m[path]; found {
		return Parse(path, src)
	}
	return nil
}

func (m memory) Paths() []string { return slices.Sorted(maps.Keys(m)) }

const mainScript = "/main.script"

// archived reads a txtar archive, whose leading text is the main script.
func archived(archive string) memory {
	parsed := txtar.Parse([]byte(archive))
	m := memory{mainScript: parsed.Comment}
	for _, f := range parsed.Files {
		m["/"+f.Name] = f.Data
	}
	return m
}

func showAddress(a *Address) string {
	s := a.String()
	if a.Spawner != nil {
		s += "<" + showAddress(a.Spawner)
	}
	if a.AsIs {
		s += "!"
	}
	if a.Fault != "" {
		s = "fault"
	}
	return s
}

// show spells a use as "kind name @address in:within flags". An address that is taken as it is ends in "!".
func show(u *Use) string {
	s := string(u.Kind) + " " + u.Name.String()
	if u.Kind == KindAddress {
		s += showAddress(u.Address)
	} else if u.Address != nil {
		s += " @" + showAddress(u.Address)
	}
	if !u.Within.IsEmpty() {
		s += " in:" + u.Within.String()
	}
	if u.Mode != LookedUp && u.Mode != Posted && u.Mode != Object {
		s += " " + string(u.Mode)
	}
	if u.Guarded {
		s += " guarded"
	}
	if u.Indirect {
		s += " indirect"
	}
	return s
}

func showAll(uses []Use) string {
	var all []string
	for i := range uses {
		all = append(all, show(&uses[i]))
	}
	return strings.Join(all, "; ")
}

const places = "\n-- places.lua --\nlocal M = {ids = {door = 'door'}}\nM.GATE = 'gate'\nreturn M\n"

var useCases = []struct{ name, src, want string }{
	{"literal", `sprite.play_flipbook("#body", hash "run")`, "address #body; animation run @#body"},
	{"not a use", `print("#a") -- msg.post("#b", "c")`, ""},
	{"left out", `go.get_position() go.delete(true) go.set_parent(".", nil) render.set_camera(nil)`, "address ."},
	{"own script", `go.get(nil, "a") go.get(msg.url(), "b")`, "address #; property a @#; address #; property b @#"},
	{"hash as address", `go.delete({hash("/a"), "b"})`, "address /a!; address b"},
	{"url of one", `label.get_text(msg.url("w:/a#b"))`, "address w:/a#b!; address w:/a#b! built"},
	{"url of three", `msg.url(nil, "a", hash("b")) msg.url("w", "a", nil) msg.url(nil, nil, "c")`, "address a#b built; address w:a! built; address #c built"},
	{"url of an id", `msg.url(nil, go.get_id("a"), "b")`, "address a#b built; address a built"},
	{"url of an id elsewhere", `msg.url("w", go.get_id(), "b")`, "address w:*#b built"},
	{"changed url", `local u = msg.url() u.fragment = "a" label.get_text(u)`, "address *:*#*"},
	{"bad address", `label.get_text("a#b#c")`, "address fault"},
	{"spawned", `local id = factory.create("#f", nil, nil, {speed = 1}) msg.url(nil, id, "c")`, "address #f; factory-key speed @#f; address *#c<#f built"},
	{"spawned collection", `local p = {} p[hash("/a")] = {k = 1} local ids = collectionfactory.create("#f", nil, nil, p) go.delete(ids["/b"])`,
		"address #f; factory-object /a @#f; factory-key k @#f in:/a; address /b<#f; factory-object /b @#f"},
	{"pattern", `gui.get_node("row" .. i .. "/text") gui.get_node(a .. b) gui.get_node("n" .. 1)`, "node row*/text; node *; node n1"},
	{"address pattern", `label.get_text(id .. "#c") label.get_text("/e" .. n)`, "address *:*#c; address /e*"},
	{"format", `gui.get_node(("%s/a%02d%%"):format("t", 1)) gui.get_node(string.format("b%d", n))`, "node t/a*%; node b*"},
	{"constant", `local A = "a" local B = A .. "/b" gui.get_node((B))`, "node a/b"},
	{"reassigned", `local a = "a" function f() a = "b" end gui.get_node(a)`, "node *"},
	{"chosen", `local a = "a" if x then a = "b" elseif y then a = f() end gui.get_node(a)`, "node a indirect; node b indirect; node * indirect"},
	{"chosen from empty", `local a = "" if x then a = "b" else a = "c" end gui.get_node(a)`, "node b indirect; node c indirect"},
	{"reused", `local a = "a" gui.get_node(a) if x then a = "b" end f(a)`, "node *"},
	{"grown", `local a = "a" if x then a = a .. "b" end gui.get_node(a)`, "node *"},
	{"overwritten", `local a = "a" a = "b" gui.get_node(a)`, "node *"},
	{"constant of the engine", `gui.animate(n, gui.PROP_COLOR)`, ""},
	{"default", `function init(self) self.a = "a" end function final(self) gui.get_node(self.a or "b") end`, "node a indirect; node b indirect"},
	{"assigned once", `local n function init() n = gui.get_node("a") end gui.play_flipbook(n, "b")`, "node a; animation b in:a"},
	{"circular", `local a, b a = b b = a gui.get_node(a)`, "node *"},
	{"choice", `gui.get_node(x and "a" or "b") gui.get_node(x or "c")`, "node a indirect; node b indirect; node c indirect; node * indirect"},
	{"table", `local T = {a = {b = "x"}, "y"} T.c = "z" gui.get_node(T.a.b) gui.get_node(T["c"]) gui.get_node(T.d)`, "node x; node z; node *"},
	{"list", `local T = {"a", "b"} gui.get_node(T[2]) for _, n in ipairs(T) do gui.get_node(n) end`, "node b; node a indirect; node b indirect"},
	{"grown list", `local T = {"a"} table.insert(T, x) gui.get_node(T[i])`, "node *"},
	{"written field", `local T = {a = "x", b = "y"} function f() T.a = "z" end gui.get_node(T.a) gui.get_node(T.b)`, "node *; node y"},
	{"written by alias", `local T = {i = {a = "x"}} local u = T.i u.a = 1 gui.get_node(T.i.a)`, "node *"},
	{"written by loop", `local T = {i = {a = "x"}} for _, v in pairs(T) do v.a = 1 end gui.get_node(T.i.a)`, "node *"},
	{"written after unpack", `local T = {{a = "x"}} f(unpack(T)) gui.get_node(T[1].a)`, "node *"},
	{"written in a list", `local T = {{a = "x"}} T[i].a = 1 gui.get_node(T[1].a)`, "node *"},
	{"written by key", `local T = {a = "x"} T[k] = 1 gui.get_node(T.a)`, "node *"},
	{"written by function", `local T = {a = "x"} local function f(t) t.a = 1 end f(T) gui.get_node(T.a)`, "node *"},
	{"escaped", `local T = {a = "x"} change(T) gui.get_node(T.a)`, "node *"},
	{"only read", `local T = {a = "x"} T.__index = T pprint(T) setmetatable({}, T) gui.get_node(T.a)`, "node x"},
	{"module", `local p = require "places" gui.get_node(p.GATE) gui.get_node(require("places").ids.door)` + places, "node gate; node door"},
	{"module by pcall", `local ok, p = pcall(require, "places") gui.get_node(p.GATE)` + places, "node gate"},
	{"module written by another", `local p = require "places" gui.get_node(p.GATE) gui.get_node(p.ids.door)` + places + "-- b.script --\nrequire('places').ids.door = 1", "node gate; node *"},
	{"module written through another", `gui.get_node(require("places").GATE)` + places + "-- all.lua --\nreturn {p = require 'places'}\n-- b.script --\nrequire('all').p.GATE = 1", "node *"},
	{"module set at run time", "label.get_text(require('m').url)\n-- m.lua --\nlocal M = {} function M.f() M.url = '#a' end return M", "address *:*#*"},
	{"modules in a circle", "gui.get_node(require('a').x)\n-- a.lua --\nreturn require 'b'\n-- b.lua --\nreturn require 'a'", "node *"},
	{"global", "A = 'a' B = 'b' gui.get_node(A) gui.get_node(B) gui.get_node(C.d)\n-- o.lua --\n_G.B = 1 C = {d = 'd'}", "node a; node *; node d"},
	{"self", `function init(me) me.a = "a" me.b = "b" end function update(self) self.b = "c" gui.get_node(self.a) gui.get_node(self.b) end`, "node a; node *"},
	{"self table", `function init(self) self.t = {a = "a", b = "b"} f(self) end function update(self) self.t.b = 1 gui.get_node(self.t.a) gui.get_node(self.t.b) end`, "node a; node *"},
	{"self property", `go.property("a", hash("x")) function init(self) self.a = "y" gui.get_node(self.a) end`, "node *"},
	{"self by key", `function init(self) self.a = "a" self[k] = 1 gui.get_node(self.a) end`, "node *"},
	{"self in a module", "local m = require 'm' function init(self) self.a = 'a' m.f(self) gui.get_node(self.a) end\n-- m.lua --\nreturn {f = function(s) s.a = 1 end}", "node *"},
	{"alias", `local g, h = gui, hash local get = g.get_node get(h("a")) _G.gui.get_node("b")`, "node a; node b"},
	{"shadowed", `local msg = {} msg.post("#a", "b") function f(go) go.delete("c") end gui = x gui.get_node("d")`, ""},
	{"shadowed hash", `local hash = md5 gui.get_node(hash("a"))`, "node *"},
	{"parameters", `local function play(u, a) sprite.play_flipbook(u, a) end play("#a", "x") play("#b", y)`,
		"address *:*#*; animation * @*:*#*; address #a indirect; animation x @#a indirect; address #b indirect"},
	{"parameters of a module", "require('m').show('a')\n-- m.lua --\nlocal function get(n) gui.get_node('own') return gui.get_node(n .. '/b') end return {show = function(n) get(n) end}", "node a/b indirect"},
	{"recursion", `local function f(n) gui.get_node(n) f(n .. "x") end f("a")`, "node *; node *x indirect; node a indirect"},
	{"returned", `local function id(n) return hash("t/" .. n) end gui.get_node(id("a"))`, "node t/a"},
	{"pcall", `pcall(gui.get_node, "a") pcall(function() gui.get_node("b") end) gui.get_node("c")`, "node a guarded; node b guarded; node c"},
	{"exists", `if not go.exists("/a") then return end label.get_text("/a#b") label.get_text("/c#b")`, "address /a asked guarded; address /a#b guarded; address /c#b"},
	{"exists around", `if go.exists(x) then go.delete("a") else go.delete("b") end`, "address *:*#* asked; address a guarded; address b"},
	{"message", `msg.post("#s", "play_animation", {id = hash("a")})`,
		"address #s; message play_animation @#s; message-field id @#s in:play_animation; animation a @#s"},
	{"parent", `msg.post(".", "set_parent", {parent_id = hash("/p")})`, "address .; message set_parent @.; message-field parent_id @. in:set_parent; address /p!"},
	{"node", `local n = gui.clone(gui.get_node("a")) gui.animate(n, "color.w") gui.set_texture(x, "t")`, "node a; node-property color.w in:a; texture t in:*"},
	{"cloned tree", `local t = gui.clone_tree(x) gui.set_font(t[hash("a")], "f") f(t.b)`, "font f in:a; node a; node b"},
	{"emitter", `particlefx.set_constant("#p", "e", "tint")`, "address #p; emitter e @#p; constant tint @#p in:e"},
	{"options", `go.get("#g", "fonts", {key = "f"})`, "address #g; property fonts @#g; font f @#g"},
	{"resource", `go.property("a", resource.atlas("/a.atlas")) sys.load_resource("/b.json")`, "resource /a.atlas; custom-resource /b.json"},
	{"ray", `local hit = physics.raycast(a, b, {hash("g")}) if hit.group == hash("h") then end`, "group g; group h compared"},
	{"handlers", `function on_message(self, id, m) if id == hash("a") then end end function on_input(self, id) if hash("b") ~= id or id == nil then end end`,
		"message a compared; action b compared"},
	{"dispatch", `local on = {[hash("a")] = f} on[hash("b")] = g function on_message(self, id) on[id]() end`, "message a compared; message b compared"},
	{"handler by its names", `local function f(action_id) return action_id == hash("a") end`, "action a compared indirect"},
	{"received fields", `function on_message(self, id, m)
		if id == hash("trigger_response") then f(m.group == hash("a"), m.other_id == hash("/b"))
		elseif id == hash("join") then f(m.group == hash("c"), m.id == hash("d"))
		elseif id == hash("animation_done") and m.id == hash("e") then f(m.own_group == hash("g")) end end`,
		"message trigger_response compared; group a compared; address /b! compared; message join compared; message animation_done compared; animation e @*:*#* compared; group g compared"},
	{"results", `f(gui.get_flipbook(gui.get_node("n")) == hash("a"), go.get_id() == hash("/b"))`, "animation a in:n compared; node n; address /b! compared"},
	{"unfinished", "function init(self)\n gui.get_node('a')\n gui.get_node(", "node a; node *"},
}

func TestUses(t *testing.T) {
	for _, c := range useCases {
		if got := showAll(NewAnalyzer(archived(c.src)).File(mainScript).Uses); got != c.want {
			t.Errorf("%s:\n got %s\nwant %s", c.name, got, c.want)
		}
	}
}

func TestDetailsOfAUse(t *testing.T) {
	m := archived("local m = require 'm'\nfunction init()\n if a then m.hide('#b') end\n msg.post('.', 'hit', {by = 1})\n msg.post('.', 'hit', x) end\n" +
		"-- m.lua --\nreturn {hide = function(url) sprite.set_hflip(url) end}")
	f := NewAnalyzer(m).File(mainScript)
	source := func(p Place) string { return string(m[p.File][p.Start:p.End]) }
	u := f.Uses[0]
	if got := fmt.Sprintln(source(u.At), source(u.Through), u.By, u.Types, u.Mode, u.Conditional, f.Functions[u.Function].Name); got != "m.hide('#b') url sprite.set_hflip [sprite] posted true init\n" {
		t.Errorf("got %s", got)
	}
	if sent, open := f.Uses[2], f.Uses[5]; !sent.AllFields || !slices.Equal(sent.Fields, []string{"by"}) || sent.Conditional || open.Kind != KindMessage || open.AllFields {
		t.Errorf("got %+v and %+v", sent, open)
	}
	if len(f.Calls) != 2 || f.Calls[0].Name != "msg.post" || source(f.Calls[1].At) != "msg.post('.', 'hit', x)" {
		t.Errorf("calls: %+v", f.Calls)
	}
}

func TestMade(t *testing.T) {
	f := NewAnalyzer(archived(`gui.set_id(n, "a" .. i) gui.new_texture("b") physics.create_joint(0, "#c", "j") go.set("#g", "textures", x, {key = "k"})`)).File(mainScript)
	if got, want := showAll(f.Made), "node a*; texture b; joint j @#c; texture k @#g"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestMatches(t *testing.T) {
	pattern := Text{Pieces: []Piece{{Value: "a"}, {Unknown: true}, {Value: "b"}, {Unknown: true}, {Value: "ba"}}}
	for name, want := range map[string]bool{"abba": true, "a1b2ba": true, "aba": false, "xabba": false, "abbax": false} {
		if pattern.Matches(name) != want {
			t.Errorf("%s: want %v", name, want)
		}
	}
	if exact := pattern.Slice(0, 1); !exact.Matches("a") || exact.Matches("ab") {
		t.Error("a known text matches only itself")
	}
}

func TestParseAddress(t *testing.T) {
	for s, want := range map[string]string{
		"": "#", "#": "#", ".": ".", "a": "a", "a#": "a", ":a": "a", "@render:": "@render:!", "w:a#b": "w:a#b!",
		"a:b:c": "fault", "#a#": "fault", "a#b:c": "fault",
	} {
		if got := showAddress(ParseAddress(s)); got != want {
			t.Errorf("%q: got %s, want %s", s, got, want)
		}
	}
	a := ParseAddress("main:/å#c")
	if a.Path.Pieces[0].Offset != 5 || a.Component.Pieces[0].Offset != 9 || !a.IsKnown() {
		t.Errorf("got %+v", a)
	}
}

func TestProperties(t *testing.T) {
	for given, want := range map[string]string{
		`-0x10`: "number -16", `1.50`: "number 1.5", `false`: "boolean false", `'a'`: "text a", `hash "a"`: "hash a",
		`msg.url()`: "url ", `msg.url("w", "/a", "b")`: "url w:/a#b", `vmath.vector3(2)`: "vector3 2, 2, 2",
		`vmath.vector4(1, -2, 3, 4)`: "vector4 1, -2, 3, 4", `vmath.quat()`: "quat 0, 0, 0, 1", `resource.font("/a.font")`: "resource /a.font font",
		`nil`: "  fault", `1 + 2`: "  fault", `SPEED`: "  fault", `1LL`: "  fault", `hash(a)`: "hash  fault", `vmath.vector3(1, 2)`: "vector3  fault",
	} {
		p := NewAnalyzer(archived(`go.property("p", ` + given + ")")).File(mainScript).Properties()[0]
		got := string(p.Type) + " " + p.Default
		if p.ResourceKind != "" && p.Resource.String() == p.Default {
			got += " " + p.ResourceKind
		}
		if p.Fault != "" {
			got += " fault"
		}
		if got != want || p.Name.String() != "p" || p.Misplaced {
			t.Errorf("%s: got %q, want %q", given, got, want)
		}
	}
	all := NewAnalyzer(archived(`function init() go.property("a", 1) end go.property(name, 1) go.property("b") do local go = {} go.property("c", 1) end`)).File(mainScript).Properties()
	if len(all) != 3 || !all[0].Misplaced || all[1].Fault == "" || all[2].Fault == "" {
		t.Errorf("got %+v", all)
	}
}

func TestRequires(t *testing.T) {
	var got []string
	for _, r := range NewAnalyzer(archived(`require "a.b" _G.require("a/c") pcall(require, "d") require("l." .. n) require "math"`)).File(mainScript).Requires {
		got = append(got, fmt.Sprint(r.Name, " ", r.Path, " ", r.Bundled, r.Guarded))
	}
	if want := []string{"a.b /a/b.lua true false", "a/c /a/c.lua true false", "d /d.lua false true", "l.*  false false", "math  true false"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestComments(t *testing.T) {
	f := NewAnalyzer(archived(text.BOM + "-- refold:ignore a, b\r\nf() --refold:ignore c because, you see\r\n  --[[ refold:ignore d ]]\r\nf('-- refold:ignore e')")).File(mainScript)
	if got := fmt.Sprint(f.Ignored()); got != "map[2:[a b c] 4:[d]]" {
		t.Errorf("got %s", got)
	}
	if all := f.Strings(); len(all) != 1 || all[0].Value != "-- refold:ignore e" {
		t.Errorf("strings: %v", all)
	}
	for src, want := range map[string]bool{
		"--#IF DEBUG\nreturn 1\n--#ELSE\nreturn 2\n--#ENDIF": true, "--#IF DEBUG\nf()\n--#ELSE\nf(\n--#ENDIF": false, "--#IF DEBUG\nf()\n--#ENDIF": false,
	} {
		if NewAnalyzer(archived(src)).File(mainScript).NeedsPreprocessor() != want {
			t.Errorf("%q: want %v", src, want)
		}
	}
}
