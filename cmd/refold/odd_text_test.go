//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/feature/verb"
)

// odd would end a string, start a workflow command, and steer a terminal in several ways.
const odd = "q\"'\n::error::X\x1b[31m\r\a\u009b\u202e\x7f%0Az"

// oddCalls has a call of each verb that makes it say odd text, which @ stands for.
var oddCalls = []string{
	"tree @.collection --expand", "tree @.gui", "get @.collection * id", "get @.gui", "get game.project", "render @.collection -o @.png --ids",
	"refs images", "deps @.collection", "deps @.collection --format dot", "deps @.collection --format json", "unused", "explain @", "image size images/@.png",
	"new @new.go", "set @.collection name=@2", "unset @.collection @ @", "add @.collection object @", "rm @.collection @", "rename @.collection @ @2",
	"parent @.collection @ @", "copy @.collection @ c", "extract @.collection @ @new.go", "embed @.collection @", "override @.collection @ @=1",
	"mv images/@.png images/z.png", "apply @.json", "atlas sync main/main.atlas images", "tiles get main/ground.tilemap @",
	"tiles fill main/ground.tilemap @ --from=0,0 --tile=1", "tiles import main/ground.tilemap layer1 @.json",
	"atlas move main/main.atlas coin @.atlas", "tiles group main/ground.tilesource all @",
	"shape box images/@.png -o @new.go", "shape sphere images/@.png -o @new.go", "shape hull images/@.png -o @new.go", "shape chain images/@.png -o @new.go", "shape solid images/@.png -o @new.go",
	"render @.collection -o @.png --only @", "render @.collection -o @.png --camera @", "new @new.gui --from @.gui", "diff --rev @..@",
	"check", "check --format github", "check --format sarif", "check --format json", "check --fix", "fmt", "upgrade",
	"diff", "diff @.collection main/main.collection", "diff --textconv @.gui", "merge main/main.collection @.collection theirs.collection",
	"find text --show text", "find @", "cp @.gui @2.gui", "delete images/@.png", "import @.tmj -o @",
	"fetch", "init example @", "init project @", "init agents @", "init editor @", "init git @", "version @", "@", "get --@", "completion @", "help @",
}

func oddGame(t *testing.T) game {
	g := newGame(t)
	g.git("init -q")
	g.git("add .")
	g.git("commit -qm start")
	var escaped strings.Builder
	for _, c := range []byte(odd) {
		fmt.Fprintf(&escaped, `\%03o`, c)
	}
	spell := strings.NewReplacer("@", escaped.String()).Replace
	g.write(odd+".collection", spell(`name: "@" instances { id: "@" prototype: "/@.go" children: "@2" }
collection_instances { id: "sub" collection: "/@.collection" } # `+"\x1b[2J\x9b\n"))
	g.write("theirs.collection", spell(`name: "@ too"`))
	g.write(odd+".gui", spell(`nodes { type: TYPE_TEXT id: "@" text: "@" font: "@" } textures { name: "@" texture: "/images/@.png" }`))
	g.write("::error::X.go", "broken")
	g.write("images/"+odd+".png", g.read("images/coin.png"))
	g.write("game.project", g.read("game.project")+"[a\u009b]\nb\x1b = \x1b[2J\n")
	operation, err := json.Marshal(map[string]string{"op": odd})
	g.must(err)
	g.write(odd+".json", string(operation))
	return g
}

func TestOddTextStaysText(t *testing.T) {
	t.Parallel()
	g := oddGame(t)
	writes := map[string]bool{}
	for _, op := range ops.Table() {
		found := false
		for _, line := range oddCalls {
			if strings.HasPrefix(line+" ", op.Name+" ") {
				found, writes[line] = true, op.Effect != verb.Reads
			}
		}
		if !found {
			t.Errorf("there is no call of %s", op.Name)
		}
	}
	steers := regexp.MustCompile(`[\x00-\x08\x0b-\x1f\x7f-\x{9f}\x{202e}]`)
	expectPlain := func(how string, args []string, output string) {
		if steers.MatchString(output) || strings.ToValidUTF8(output, "") != output {
			t.Errorf("%q %s:\n%q", args, how, output)
		}
	}
	for _, line := range oddCalls {
		args := strings.Fields(line)
		for i := range args {
			args[i] = strings.ReplaceAll(args[i], "@", odd)
		}
		if writes[line] {
			args = append(args, "--dry-run")
		}
		screen := g.inTerminal(g.command("refold", args...), 80)
		screen.end()
		// A slow machine may have drawn a status line.
		shown := regexp.MustCompile(`\r[a-z ]+: [^\r]+ s\) *|\r +\r`).ReplaceAllString(string(screen.printed), "")
		expectPlain("on a terminal", args, strings.ReplaceAll(shown, "\r\n", "\n"))

		encoded, _ := g.command("refold", append([]string{"--json"}, args...)...).Output()
		if args[0] != "help" && !json.Valid(encoded) {
			t.Errorf("%q --json:\n%q", args, encoded)
		}
		expectPlain("as JSON", args, string(encoded))
	}
	for _, words := range [][]string{{"get", odd + ".collection", ""}, {"get", "game.project", ""}, {"get", odd + ".gui", ""}} {
		output, _ := g.finish(g.command("refold", append([]string{"__complete"}, words...)...))
		expectPlain("completed", words, output)
	}

	quoted := `"([^"\\]|\\.)*"`
	for line, pattern := range map[string]string{
		"check --format github": `::(error|warning) file=[^:,]+(,line=\d+,col=\d+)?,title=[a-z-]+::.+`,
		"deps . --format dot":   `digraph deps \{|  rankdir=LR;|  node \[shape=box\];|\}|  ` + quoted + `( -> ` + quoted + `( \[[a-z=]+\])?)?;`,
		"check":                 `([^:\s].*: (error|warning): | +\| | +note: ).*`,
	} {
		output, _ := g.refold(line).Output()
		lines, whole := strings.Split(strings.TrimSpace(string(output)), "\n"), regexp.MustCompile("^(?:"+pattern+")$")
		if i := slices.IndexFunc(lines, func(line string) bool { return !whole.MatchString(line) }); i >= 0 {
			t.Errorf("%s printed the line %q", line, lines[i])
		}
		if expectPlain("in a pipe", []string{line}, string(output)); !strings.Contains(string(output), "X\\") {
			t.Errorf("%s did not say the odd text:\n%s", line, output)
		}
	}

	var ids map[string]string
	encoded, _ := g.command("refold", "get", odd+".collection", "q*", "id", "--json").Output()
	if err := json.Unmarshal(encoded, &ids); err != nil || ids[odd] != odd {
		t.Errorf("%q does not read back: %v", encoded, err)
	}
	patch, _ := g.command("refold", "set", odd+".collection", "name=patched", "--dry-run").Output()
	g.write("patch", string(patch))
	if g.git("apply patch"); !strings.Contains(g.read(odd+".collection"), "patched") {
		t.Errorf("Git did not find the file in:\n%s", patch)
	}
}
