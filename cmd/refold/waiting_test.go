//go:build unix

package main

import (
	"context"
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/refold/refold/internal/store/safefile"
)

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
