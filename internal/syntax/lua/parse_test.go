package lua

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	gopher "github.com/yuin/gopher-lua/parse"

	"github.com/refold/refold/internal/base/text"
)

var kindNames = strings.Fields(`none bad nil true false ... number string word name index call method function table pair unary binary
	paren list block local assign if while repeat count each return break goto label`)

func show(n Node) string {
	head := kindNames[n.Kind()]
	switch n.Kind() {
	case String:
		return fmt.Sprintf("%q", n.Text())
	case Number, Word, Name, Unary, Binary:
		head = n.Text()
	}
	for _, child := range n.Children() {
		head += " " + show(child)
	}
	if n.Len() == 0 {
		return head
	}
	return "(" + head + ")"
}

var trees = [][2]string{
	{"return 1 + 2 * -3 ^ 4 .. 'a' .. b < 5 and not c or #d", `(return (or (and (< (.. (+ 1 (* 2 (- (^ 3 4)))) (.. "a" b)) 5) (not c)) (# d)))`},
	{"a.b[1]:c'x'{}(...)", `(call (call (method (index (index a b) 1) c "x") table) ...)`},
	{"local a, b = {1; x = 2, [y] = 3, z == 4,}", "(local (list a b) (list (table 1 (pair x 2) (pair y 3) (== z 4))))"},
	{"t = {x --[[ ]] -- c\n = 1}", "(assign (list t) (list (table (pair x 1))))"},
	{"local function f(...) end", "(local (list f) (list (function (list ...) block)))"},
	{"function a.b:c(d) return end", "(assign (list (index (index a b) c)) (list (function (list self d) (block return))))"},
	{"if a then elseif b then else c() end", "(if a block b block (block (call c)))"},
	{"for i = 1, 2 do break end for k in t do end", "(count (list i) (list 1 2) (block break)) (each (list k) (list t) block)"},
	{"while a do goto on local b ::on:: end repeat until (a)", "(while a (block (goto on) (local (list b) list) (label on))) (repeat block (paren a))"},
	{"goto = goto.goto", "(assign (list goto) (list (index goto goto)))"},
	{"return 1LL, 0xFFull, 2.5i, 0x1.8p-2, 0b101, .5e+3, 3., 0xE+1", "(return 1LL 0xFFull 2.5i 0x1.8p-2 0b101 .5e+3 3. (+ 0xE 1))"},
	{`return "\x41\u{e5}\65\z  ` + "\n" + ` \t\` + "\r\n" + `\""`, `(return "AåA\t\n\"")`},
	{"return [==[\r\na]]\r\nb]==]", `(return "a]]\nb")`},
	{text.BOM + "#!/bin/lua\r\nblåbär()\r\n", "(call blåbär)"},
}

func showFile(f *File) string {
	return strings.TrimSuffix(strings.TrimPrefix(show(f.Root()), "(block "), ")")
}

func TestTrees(t *testing.T) {
	for _, c := range trees {
		f := Parse([]byte(c[0]))
		if got := showFile(f); got != c[1] || len(f.Errors)+len(f.Quirks) > 0 {
			t.Errorf("%q:\n got %s %v %v\nwant %s", c[0], got, f.Errors, f.Quirks, c[1])
		}
	}
}

var faults = [][2]string{
	{"function f()\n  g()\n", `2:6 expected "end" to close the "function" of line 1, but found the end of the file`},
	{"function f()\n  if a then\n    g()\nend\nfunction h()\nend", `6:4 expected "end" to close the "if" of line 2`},
	{"f(1,\n2\nx = 1", `3:1 expected ")" to close the "(" of line 1, but found "x"`},
	{"a.b += 1", `1:5 expected "=" or a call, but found "+"; Lua has no +=`},
	{"if a != b then end", "Lua has no !=, so write ~="},
	{"if a = b then end", "write == to compare"},
	{"x = a // b", "Lua has no //"},
	{"x = 'a\ny = 1", "1:5 this string is not closed"},
	{"x = [=[a]]", "1:5 this long string is never closed by ]=]"},
	{"--[[a", "1:3 this long comment"},
	{`x = "\256"`, "1:6 the escape"},
	{"x = 1..2", `1:5 "1..2" is not a number`},
	{"x = 1.5LL", "not a number"},
	{"x = 0x", "not a number"},
	{"x = 1e", "not a number"},
	{"f()\nend", `2:1 "end" belongs to no open block`},
	{"self.x\n\nf()", `1:1 expected "=" or a call`},
	{"f() = 1", "1:1 only a variable"},
	{"t = {a = 1\nb = 2}", `2:1 expected "," or "}"`},
	{"return 1 f()", `1:10 nothing may follow "return"`},
	{"while a do f(function() break end) end", "not inside a loop"},
	{"function f() return ... end", `has no "..."`},
	{"for i = 1 do end", "a start, an end"},
	{"do ::a:: end goto a", `1:14 no label "a"`},
	{"::a:: ::a::", "already has the label"},
	{"goto a local b ::a:: f(b)", `into the scope of the local "b"`},
	{"\xff\xfex\x00=\x001\x00", "UTF-16"},
	{"x = " + strings.Repeat("(", 1e5), "limit of 200"},
	{strings.Repeat("do ", 1e5), "limit of 200"},
	{"x = 1" + strings.Repeat("+1", 1e5), "limit of 5000"},
	{"x = a" + strings.Repeat(".b()", 1e5), "limit of 5000"},
}

func TestErrors(t *testing.T) {
	for _, c := range faults {
		for _, src := range []string{c[0], strings.ReplaceAll(c[0], "\n", "\r\n")} {
			f := Parse([]byte(src))
			if len(f.Errors) != 1 {
				t.Errorf("%.40q: got %v, want one error", src, f.Errors)
				continue
			}
			line, column := text.NewLines([]byte(src)).Position(f.Errors[0].Start)
			if got := fmt.Sprintf("%d:%d %s", line, column, f.Errors[0].Message); !strings.Contains(got, c[1]) {
				t.Errorf("%.40q:\n got %s\nwant %s", src, got, c[1])
			}
		}
	}
	if f := Parse(bytes.Repeat([]byte("?\n"), 1000)); len(f.Errors) != MaxErrors {
		t.Errorf("got %d errors", len(f.Errors))
	}
}

func TestQuirks(t *testing.T) {
	for _, src := range []string{`x = "\d"`, `x = "\xg"`, "f();;", "while a do break f() end", "f\n(1)"} {
		if f := Parse([]byte(src)); len(f.Errors) != 0 || len(f.Quirks) != 1 {
			t.Errorf("%q: errors %v, quirks %v", src, f.Errors, f.Quirks)
		}
	}
}

func TestUnfinishedTextKeepsItsTree(t *testing.T) {
	for _, c := range [][2]string{
		{"f(\"#spr\ng()", `(call f "#spr") (call g)`},
		{"function f() a. end g()", "(assign (list f) (list (function list (block (index a bad))))) (call g)"},
		{"local x =\nlocal y = 1", "(local (list x) (list bad)) (local (list y) (list 1))"},
		{"if a then f(1, ", "(if a (block (call f 1 bad)))"},
	} {
		if f := Parse([]byte(c[0])); showFile(f) != c[1] || len(f.Errors) == 0 {
			t.Errorf("%q: got %s, %v", c[0], showFile(f), f.Errors)
		}
	}
}

func TestScopes(t *testing.T) {
	// Each use of a is followed by the line that declares it, and 0 is the global.
	src := []byte(`f(a, 0) local a = f(a, 0) f(a, 1)
		do local function a() f(a, 2) end end f(a, 1)
		for a in f(a, 1) do f(a, 3) end
		repeat local a until f(a, 4)
		g = function(a) f(a, 5) end f(a, 1) -- note`)
	f, lines, uses := Parse(src), text.NewLines(src), 0
	f.Root().Walk(func(n Node) bool {
		if n.Kind() == Call {
			name, line := n.Child(1), 0
			if d := name.Variable().Declaration(); d.Kind() != None {
				line, _ = lines.Position(d.Span().Start)
			}
			if uses++; fmt.Sprint(line) != n.Child(2).Text() || !slices.Contains(slices.Collect(name.Variable().Uses()), name) {
				t.Errorf("the a at %d is declared on line %d", name.Span().Start, line)
			}
		}
		return true
	})
	var globals []string
	for v := range f.Variables() {
		if v.IsGlobal() {
			globals = append(globals, fmt.Sprint(v.Name(), " ", slices.Collect(v.Uses())[0].IsTarget()))
		}
	}
	if uses != 10 || !slices.Equal(globals, []string{"f false", "a false", "g true"}) {
		t.Errorf("%d uses, globals %v", uses, globals)
	}
	if len(f.Comments) != 1 || string(src[f.Comments[0].Start:f.Comments[0].End]) != "-- note" {
		t.Errorf("comments: %v", f.Comments)
	}
}

func checkTree(t *testing.T, src []byte, f *File) {
	f.Root().Walk(func(n Node) bool {
		offset := n.Span().Start
		for i, child := range n.Children() {
			if child.Parent() != n || child.Position() != i || child.Span().Start < offset || child.Span().End < child.Span().Start || child.Span().End > n.Span().End {
				t.Fatalf("%s at %v has a child at %v", kindNames[n.Kind()], n.Span(), child.Span())
			}
			offset = child.Span().End
		}
		if n.Kind() == Name && n.Variable().Name() != n.Text() {
			t.Fatalf("the name at %v has no variable", n.Span())
		}
		return true
	})
	for _, e := range f.Errors {
		if e.Start > e.End || e.End > len(src) {
			t.Fatalf("error out of range: %v", e)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, c := range slices.Concat(trees, faults) {
		f.Add([]byte(c[0][:min(len(c[0]), 500)]))
	}
	f.Fuzz(func(t *testing.T, src []byte) { checkTree(t, src, Parse(src)) })
}

const sample = `-- Moves the hero.
local keys = require "main.keys"
local SPEEDS = { walk = 120, run = 260.5, [hash("crawl")] = 0x20 }

local function turn(self, direction, ...)
	if direction.x ~= 0 and not self.frozen then
		sprite.set_hflip("#body", direction.x < 0)
	elseif #self.path > 1 then
		self.path[#self.path] = nil
	else
		return select("#", ...)
	end
end

function update(self, dt)
	for index, point in ipairs(self.path) do
		-- The nearest point comes first.
		local distance = vmath.length(point - go.get_position()) * dt
		while distance > SPEEDS.walk do distance = distance / 2 end
		self.log:add(('step %d'):format(index) .. [[ done]], function() turn(self, point) end)
	end
end
`

func gopherAccepts(src []byte) bool {
	_, err := gopher.Parse(bytes.NewReader(src), "")
	return err == nil
}

// Dropping each word of a program in turn gives many texts on both sides of the line.
func TestAgreesWithGopherLua(t *testing.T) {
	valid, invalid := 0, 0
	for i := range len(sample) {
		end := max(skip(sample, i, isNamePart), i+1)
		src := []byte(sample[:i] + " " + sample[end:])
		f := Parse(src)
		checkTree(t, src, f)
		// gopher-lua's parser leaves the check of "..." to its compiler.
		if len(f.Quirks) > 0 || len(f.Errors) > 0 && strings.Contains(f.Errors[0].Message, `has no "..."`) {
			continue
		}
		if gopherAccepts(src) != (len(f.Errors) == 0) {
			t.Errorf("without %q at %d: we say %v", sample[i:end], i, f.Errors)
		}
		if len(f.Errors) == 0 {
			valid++
		} else {
			invalid++
		}
	}
	if valid < 100 || invalid < 100 {
		t.Errorf("only %d valid and %d invalid texts", valid, invalid)
	}
}

// realFiles reads the Lua under the folder that REFOLD_LUA names.
func realFiles(t testing.TB) map[string][]byte {
	root := os.Getenv("REFOLD_LUA")
	if root == "" {
		t.Skip("REFOLD_LUA is not set")
	}
	files := map[string][]byte{}
	err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
		if ext := filepath.Ext(path); err == nil && entry.Type().IsRegular() && (ext == ".lua" || strings.HasSuffix(ext, "script") && ext != ".applescript") {
			files[path], err = os.ReadFile(path)
		}
		return err
	})
	if err != nil || len(files) == 0 {
		t.Fatalf("found %d files: %v", len(files), err)
	}
	return files
}

func TestRealFiles(t *testing.T) {
	files, size, invalid := realFiles(t), 0, 0
	for path, src := range files {
		f := Parse(src)
		checkTree(t, src, f)
		if size += len(src); len(f.Errors)+len(f.Quirks) > 0 {
			invalid++
			t.Logf("%s: %v", path, slices.Concat(f.Errors, f.Quirks)[0])
		}
		if gopherAccepts(src[text.BOMLength(src):]) != (len(f.Errors) == 0) {
			t.Errorf("%s: gopher-lua disagrees with %v", path, f.Errors)
		}
	}
	t.Logf("%d files, %d bytes, %d with errors or quirks", len(files), size, invalid)
}

func benchmarkBoth(b *testing.B, files map[string][]byte) {
	run := func(name string, parse func([]byte)) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				size := 0
				for _, src := range files {
					parse(src)
					size += len(src)
				}
				b.SetBytes(int64(size))
			}
		})
	}
	run("refold", func(src []byte) { Parse(src) })
	run("gopher-lua", func(src []byte) { gopherAccepts(src) })
}

func BenchmarkParse(b *testing.B) {
	benchmarkBoth(b, map[string][]byte{"": []byte(strings.Repeat(sample, 10))})
}

func BenchmarkRealFiles(b *testing.B) { benchmarkBoth(b, realFiles(b)) }
