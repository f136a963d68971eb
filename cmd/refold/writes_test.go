//go:build unix

package main

import (
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
	"time"
)

const workspace = ".refold-commit"

// untidy is a game object that fmt changes, and that names the example's atlas.
const untidy = `embedded_components { id: "s" type: "sprite" data: "default_animation: 'coin' textures { sampler: 'texture_sampler' texture: '/main/main.atlas' }" }`

func (g game) exists(name string) bool {
	_, err := os.Lstat(g.path(name))
	return err == nil
}

// killWhen kills the command as soon as the moment has come. It reports whether the kill is what ended it.
func (g game) killWhen(command *exec.Cmd, moment func() bool) (killed bool) {
	g.must(command.Start())
	ended := make(chan error, 1)
	go func() { ended <- command.Wait() }()
	for len(ended) == 0 && !moment() {
	}
	_ = command.Process.Kill()
	status := g.status(<-ended)
	if status > 0 {
		g.Fatalf("%q: exit %d", command.Args, status)
	}
	return status < 0
}

// untilAKillLands repeats a trial until its kill comes at the moment that it was meant for.
func (g game) untilAKillLands(trial func() (landed bool)) {
	g.Helper()
	for start, tries := time.Now(), 1; !trial(); tries++ {
		if time.Since(start) > patience {
			g.Fatalf("none of %d kills came at the right moment, so the command may never be in that state", tries)
		}
	}
}

// Every step is stopped at in package safefile. This shows the same of the whole program, at some moments that can be seen from outside.
func TestKills(t *testing.T) {
	staging := func(g game) bool { return g.exists(workspace) }
	journalled := func(g game) bool { return g.exists(workspace + "/journal") }
	firstChanged := func(g game) bool { return g.read("many/0.go") != untidy }
	for name, c := range map[string]struct {
		line   string
		moment func(game) bool
		undoes bool
	}{
		"one file":             {"fmt many/0.go", staging, false},
		"several, staging":     {"fmt", staging, false},
		"several, half done":   {"fmt", firstChanged, true},
		"deletion, half done":  {"delete many images --force", func(g game) bool { return !g.exists("many") }, true},
		"folder, before":       {"mv main new/level", journalled, true},
		"folder, once moved":   {"mv main new/level", func(g game) bool { return !g.exists("main") }, true},
		"folder, half renamed": {"mv main new/level", firstChanged, true},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newGame(t)
			for i := range 60 {
				g.write(fmt.Sprintf("many/%d.go", i), untidy)
			}
			g.git("init -q")
			g.git("add .")
			g.git("commit -qm start")
			restore := func() { g.git("clean -fdq"); g.git("checkout -q .") }
			before := g.state()
			g.expect(g.refold(c.line), 0, "")
			after := g.state()
			g.untilAKillLands(func() bool {
				restore()
				atMoment := g.killWhen(g.refold(c.line), func() bool { return c.moment(g) }) && c.moment(g)
				for name, got := range g.state() {
					moved := strings.Replace(name, "/new/level", "/main", 1)
					if !strings.HasPrefix(name, "/"+workspace) && got != before[moved] && got != after[name] {
						t.Fatalf("%s is neither old nor new: %q", name, got)
					}
				}
				cutShort, undoes := staging(g), journalled(g)
				// Even a command that fails settles the change, and says so.
				output, _ := g.finish(g.refold("get game.project no.such"))
				if undoes != strings.Contains(output, "note: undid a change that was interrupted\n") {
					t.Fatalf("there was a journal: %v, and the next command said:\n%s", undoes, output)
				}
				if undoes || !maps.Equal(g.state(), after) {
					g.expectState(before)
					if status := g.git("status --porcelain --ignored"); status != "" {
						t.Fatalf("git status:\n%s", status)
					}
				}
				return atMoment && cutShort && (undoes || !c.undoes)
			})
		})
	}
}

func TestAKillOutsideAnyOneProject(t *testing.T) {
	t.Parallel()
	g := game{t, t.TempDir()}
	g.write("a/game.project", "")
	g.write("c/game.project", "")
	g.untilAKillLands(func() bool {
		for i := range 90 {
			g.write(fmt.Sprintf("%c/%d.go", "abc"[i%3], i), untidy)
		}
		before := g.state()
		g.killWhen(g.refold("fmt"), func() bool { return g.read("b/1.go") != untidy })
		if g.exists("a/" + workspace + "/journal") {
			g.expect(g.refold("get b/1.go"), 0, "undid a change")
			g.expect(g.refold("fmt --check"), 1, "undid a change")
			g.expectState(before)
			return true
		}
		g.finish(g.refold("fmt --check"))
		return false
	})
}

func TestAProjectUnderTwoNamesIsLockedOnce(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	g.write("a.go", untidy)
	g.write("b.go", untidy)
	g.must(os.Symlink("demo", g.path("../alias")))
	g.expect(g.refold("fmt a.go ../alias/b.go"), 0, "alias/b.go")
}

func TestAJournalThatCameWithTheProjectStaysInsideIt(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	around := game{t, filepath.Dir(g.dir)}
	around.write("precious", "")
	g.must(syscall.Mkfifo(around.path("pipe"), 0o666))
	g.must(os.Symlink("..", g.path("up")))
	before := around.state()
	g.write(workspace+"/0.old", "planted")
	g.write(workspace+"/journal", `move 0 "../precious" "taken" "" ""
move 0 "game.project" "up/planted" "" ""
write 0 "up/planted" "" "x" ""
write 0 "../pipe/a" "" "x" ""

`)
	g.expect(g.refold("check"), 0, "reaches outside the project")
	around.expectState(before)
}

func TestAFullDiskChangesNothing(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	g.write("a.go", untidy)
	g.write("b.go", untidy+"\n#"+strings.Repeat(" long", 2000))
	before := g.state()
	for _, blocks := range []string{"0", "8"} { // room for nothing, and for all but the long file
		for _, line := range []string{"set b.go s position.x=1", "fmt", "mv main level", "extract b.go s new/s.sprite"} {
			g.expect(g.limited("-f "+blocks, strings.Fields(line)...), 1, "file too large")
			g.expectState(before)
		}
	}
}

// unprivileged returns a maker of commands that modes bind, which they do not do for root.
func (g game) unprivileged() func(line string) *exec.Cmd {
	if os.Geteuid() != 0 {
		return g.refold
	}
	const nobody = 65534
	top := filepath.Dir(filepath.Dir(g.dir))
	g.must(filepath.WalkDir(top, func(path string, _ fs.DirEntry, _ error) error { return os.Chown(path, nobody, nobody) }))
	program := filepath.Join(top, "refold")
	g.must(os.Link(g.refold("").Path, program))
	return func(line string) *exec.Cmd {
		command := g.command(program, strings.Fields(line)...)
		command.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: nobody, Gid: nobody}}
		return command
	}
}

func TestWhatIsReadOnlyIsRefusedWhole(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	g.write("a/a.go", untidy)
	g.write("b/b.go", untidy)
	refold := g.unprivileged()
	for _, c := range []struct {
		closed, cause string
		lines         []string
	}{
		{"b/b.go", "b/b.go: the file is read-only", []string{"set b/b.go s position.x=1", "fmt", "mv main level"}},
		{"b", "permission denied", []string{"set b/b.go s position.x=1", "fmt", "mv main level", "new b/c.go", "new b/c/d.go", "mv b/b.go c.go", "mv a b/a"}},
		{".", "permission denied", []string{"fmt", "mv main level"}},
	} {
		info, err := os.Stat(g.path(c.closed))
		g.must(err)
		g.must(os.Chmod(g.path(c.closed), info.Mode()&^0o222))
		before := g.state()
		for _, line := range c.lines {
			g.expect(refold(line), 1, c.cause)
			g.expectState(before)
		}
		g.expect(refold("new --force a/other.go"), 0, "")
		g.must(os.Remove(g.path("a/other.go")))
		g.expectState(before)
		g.must(os.Chmod(g.path(c.closed), info.Mode()))
	}
}

func TestTwentyProcessesLeaveTwentyObjects(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	var commands []*exec.Cmd
	for i := range 20 {
		commands = append(commands, g.refold(fmt.Sprint("add main/main.collection object added", i)))
		g.must(commands[i].Start())
	}
	for _, command := range commands {
		g.must(command.Wait())
	}
	if added := strings.Count(g.read("main/main.collection"), `id: "added`); added != 20 || g.exists(workspace) {
		t.Errorf("%d objects were added", added)
	}
}

func TestAFileThatChangesAfterItWasReadKeepsThatChange(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	g.write("batch.json", `{"op": "add", "file": "main/main.collection", "kind": "object", "target": "ours"} {"op": "new", "file": "a.go", "from_json": "-"}`)
	command := g.refold("apply batch.json")
	stdin, err := command.StdinPipe()
	g.must(err)
	g.must(command.Start())
	// This is more than a pipe holds, so once it is written, the second operation is reading.
	_, err = io.WriteString(stdin, strings.Repeat(" ", 2<<20)+"{}")
	g.must(err)
	g.write("main/main.collection", g.read("main/main.collection")+"# theirs\n")
	g.must(stdin.Close())
	g.must(command.Wait())
	if got := g.read("main/main.collection"); !strings.Contains(got, "# theirs") || !strings.Contains(got, `"ours"`) {
		t.Errorf("a change is lost:\n%s", got)
	}
}

func TestModesLinksAndLineEndingsAreKept(t *testing.T) {
	for _, line := range []string{"set link.go s position.x=1", "fmt", "upgrade", "mv main level", "rename link.go s t"} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			g := newGame(t)
			old := untidy + "\r\n"
			g.write("real/a.go", old)
			g.write("b.go", untidy)
			g.must(os.Chmod(g.path("real/a.go"), 0o750))
			g.must(os.Symlink("real/a.go", g.path("link.go")))
			g.must(os.Link(g.path("real/a.go"), g.path("../snapshot")))
			before := g.state()
			g.expect(g.refold(line), 0, "")
			after, now := g.state(), g.read("real/a.go")
			if now == old || strings.Count(now, "\n") != strings.Count(now, "\r\n") || after["/real/a.go"] != "-rwxr-x---"+now {
				t.Errorf("the file is %q", after["/real/a.go"])
			}
			if after["/link.go"] != before["/link.go"] || g.read("../snapshot") != old || len(after) != len(before) {
				t.Errorf("the link is %q, its other name holds %q, and %d files became %d", after["/link.go"], g.read("../snapshot"), len(before), len(after))
			}
		})
	}
}

func TestNoLinkLeadsAWriteOutOfTheProject(t *testing.T) {
	for _, c := range []struct{ link, target, line string }{
		{"a.go", "../outside/a.go", "fmt"},
		{"door", "../outside", "upgrade"},
		{"door", "../outside", "mv main level"},
		{"door", "../outside", "mv images/coin.png door/coin.png"},
		{"a.go", ".git/a.go", "fmt"},
		{".agents", "../outside", "init agents"},
		{".mcp.json", "../outside/new", "init agents"},
		{".gitattributes", "../outside/a.go", "init git"},
		{".gitattributes", ".git/a.go", "init git"},
		{"coin.convexshape", "../outside/a.go", "shape hull images/coin.png -o coin.collisionobject --force"},
	} {
		t.Run(c.link+" "+c.line, func(t *testing.T) {
			t.Parallel()
			g := newGame(t)
			g.git("init -q")
			around := game{t, filepath.Dir(g.dir)}
			around.write("outside/a.go", untidy)
			g.write(".git/a.go", untidy)
			g.must(os.Symlink(c.target, g.path(c.link)))
			before := around.state()
			g.expect(g.refold(c.line), 1, "outside the project")
			around.expectState(before)
		})
	}
}
