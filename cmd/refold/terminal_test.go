//go:build unix

package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/refold/refold/internal/safefile"
)

// A terminal is a pseudo-terminal in which a command runs.
type terminal struct {
	game
	command *exec.Cmd
	keys    *os.File
	printed []byte
}

func (g game) inTerminal(command *exec.Cmd, columns uint16) *terminal {
	command.Env = append(os.Environ(), "NO_COLOR=1", "GOMAXPROCS=1")
	keys, err := pty.StartWithAttrs(command, &pty.Winsize{Rows: 24, Cols: columns}, &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 2})
	g.must(err)
	g.Cleanup(func() { _ = keys.Close() })
	return &terminal{game: g, command: command, keys: keys}
}

func (t *terminal) waitFor(pattern string) {
	t.Helper()
	for wanted, chunk := regexp.MustCompile(pattern), make([]byte, 4096); !wanted.Match(t.printed); {
		n, err := t.keys.Read(chunk)
		if t.printed = append(t.printed, chunk[:n]...); err != nil {
			t.Fatalf("%q ended without %s:\n%.1000q", t.command.Args, pattern, t.printed)
		}
	}
}

func (t *terminal) press(keys string) {
	_, err := io.WriteString(t.keys, keys)
	t.must(err)
}

// end returns what is left on the screen, where a carriage return lets text be overwritten.
func (t *terminal) end() (screen string, status int) {
	rest, _ := io.ReadAll(t.keys) // Linux ends a terminal with an error
	t.printed = append(t.printed, rest...)
	for line := range strings.Lines(string(t.printed)) {
		shown := ""
		for part := range strings.SplitSeq(strings.TrimRight(line, "\n"), "\r") {
			shown = part + shown[min(len(part), len(shown)):]
		}
		screen += strings.TrimRight(shown, " ") + "\n"
	}
	return screen, t.status(t.command.Wait())
}

// interrupt presses Ctrl-C, and returns what was on the screen above the answer to that.
func (t *terminal) interrupt() string {
	t.Helper()
	// Otherwise the terminal drops what is printed in the instant after the signal.
	keep := t.game.command("stty", "noflsh")
	keep.Stdin = t.keys
	t.must(keep.Run())
	t.press("\x03")
	screen, status := t.end()
	above, said := strings.CutSuffix(screen, "error: interrupted; nothing was written\n")
	if status != 130 || !said {
		t.Errorf("exit %d, and the screen shows %q", status, screen)
	}
	return strings.TrimSuffix(above, "^C")
}

func TestLongWorkShowsProgressAndStops(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	// One file under many names is minutes of work, and takes no room.
	large := `tile_set: "/main/ground.tilesource"` + "\nlayers {\n  id: \"a\"\n  z: 0.0\n" + strings.Repeat("  cell {\n    x: 0\n    y: 0\n    tile: 0\n  }\n", 25000) + "}\n"
	g.write("many/0.tilemap", large)
	for i := 1; i < 5000; i++ {
		g.must(os.Link(g.path("many/0.tilemap"), g.path(fmt.Sprintf("many/%d.tilemap", i))))
	}
	g.write("batch.json", `{"op": "new", "file": "new.go"} {"op": "fmt"}`)
	for _, line := range []string{"check", "fmt", "upgrade", "apply batch.json", "mv main level"} {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			g := game{t, g.dir}
			screen := g.inTerminal(g.refold(line), 80)
			screen.waitFor(`\r` + strings.Fields(line)[0] + `: [a-z ]+, \d+ of 50\d\d done \([1-9]\d* s\)`)
			if left := screen.interrupt(); left != "" {
				t.Errorf("%q is left on the screen", left)
			}
			if g.read("many/0.tilemap") != large || g.exists(workspace) || g.exists("new.go") || g.exists("level") {
				t.Error("something was written")
			}
		})
	}
}

func TestWaitingForTheLock(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	before := g.state()
	unlock, err := safefile.Lock(t.Context(), g.dir)
	g.must(err)
	piped, printed := g.refold("new piped.go"), new(strings.Builder)
	piped.Stdout, piped.Stderr = printed, printed
	g.must(piped.Start())
	stopped, narrow := g.inTerminal(g.refold("new stopped.go"), 80), g.inTerminal(g.refold("new narrow.go"), 20)
	stopped.waitFor(`new: waiting for another refold to finish \(\d+ s\)`)
	stopped.interrupt()
	g.expectState(before)
	narrow.waitFor(`\rnew: waiting for an\r`)
	unlock()
	if screen, status := narrow.end(); status != 0 || strings.TrimSpace(screen) != "" {
		t.Errorf("exit %d, and %q is left on the screen", status, screen)
	}
	if err := piped.Wait(); err != nil || printed.Len() > 0 || !g.exists("piped.go") || !g.exists("narrow.go") || g.exists("stopped.go") {
		t.Errorf("without a terminal: %v, %q", err, printed)
	}
}

func TestWaitingForInput(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	const prompt = "note: reading standard input; end it with Ctrl-D\n"
	typed, stopped := g.inTerminal(g.refold("new a.go --from-json -"), 80), g.inTerminal(g.refold("apply"), 80)
	pipe, writer, err := os.Pipe()
	g.must(err)
	defer writer.Close()
	command := g.refold("apply")
	command.Stdin = pipe
	piped := g.inTerminal(command, 80)
	piped.waitFor("apply: waiting for input")
	stopped.waitFor("Ctrl-D\r\n")
	if above, other := stopped.interrupt(), piped.interrupt(); !strings.HasSuffix(above, prompt) || other != "" {
		t.Errorf("the screens show %q and %q", above, other)
	}
	typed.waitFor("Ctrl-D\r\n")
	typed.press("{}\n\x04")
	if screen, status := typed.end(); status != 0 || !strings.HasPrefix(screen, prompt+"{}\n") || !g.exists("a.go") {
		t.Errorf("exit %d, and the screen shows %q", status, screen)
	}
}

func TestACancelledCallWritesNothing(t *testing.T) {
	t.Parallel()
	a := connect(t)
	g := game{t, a.dir}
	unlock, err := safefile.Lock(t.Context(), g.dir)
	g.must(err)
	ctx, cancel := context.WithTimeout(t.Context(), 300*time.Millisecond)
	defer cancel()
	arguments := map[string]any{"operations": []map[string]string{{"op": "new", "file": "cancelled.go"}}}
	if _, err := a.CallTool(ctx, &mcp.CallToolParams{Name: "apply", Arguments: arguments}); err == nil {
		t.Fatal("the call did not wait for the lock")
	}
	// Edits take turns, so this is answered only once the cancelled one has stopped.
	a.expect("apply", `{"operations": [{"op": "new", "file": "a.go"}], "dry_run": true}`, false, "would change")
	unlock()
	a.expect("apply", `{"operations": [{"op": "new", "file": "a.go"}]}`, false, "Changed 1 file")
	if g.exists("cancelled.go") {
		t.Error("the cancelled call wrote its file")
	}
}
