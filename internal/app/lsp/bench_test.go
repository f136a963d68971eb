package lsp

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/refold/refold/internal/app/ops"
)

// largeGame adds levels of 20 kinds of actor to the fixture. Each kind is 5 files, and every script requires one module.
func largeGame(b *testing.B, size int) string {
	files, pixel := fixture(b), onePixel()
	var levels strings.Builder
	for level := range size / 101 {
		var instances strings.Builder
		for i := range 20 {
			at := fmt.Sprintf("levels/%d/actor%d", level, i)
			own := strings.NewReplacer("main/hero.", at+".", "main/art.", at+".", "images/idle", at, "/room/door#script", "actor0#script", `"/sign`, `"actor1`, "#picture", "#sprite", `"idle`, fmt.Sprintf(`"actor%d`, i))
			for extension, like := range map[string]string{"go": "hero.go", "script": "hero.script", "atlas": "art.atlas", "collisionobject": "hero.collisionobject"} {
				files[at+"."+extension] = own.Replace(files["main/"+like])
			}
			files[at+".script"] = strings.NewReplacer("SIGN", "nil", `hash("trigger_response") and`, "names.OPEN or").Replace(files[at+".script"])
			files[at+".png"] = pixel
			fmt.Fprintf(&instances, "instances {\n  id: \"actor%d\"\n  prototype: \"/%s.go\"\n  position {\n    x: 1.0\n  }\n}\n", i, at)
		}
		files[fmt.Sprintf("levels/%d/level.collection", level)] = fmt.Sprintf("name: \"level%d\"\n%s", level, &instances)
		fmt.Fprintf(&levels, "embedded_components {\n  id: \"level%d\"\n  type: \"collectionproxy\"\n  data: \"collection: \\\"/levels/%[1]d/level.collection\\\"\"\n}\n", level)
	}
	files["main/levels.go"] = levels.String()
	files["main/main.collection"] += "instances {\n  id: \"levels\"\n  prototype: \"/main/levels.go\"\n}\n"
	files["main/shot.script"] = strings.Replace(files["main/shot.script"], `"/sign`, `"main:/sign`, 1)
	files["game.project"] += "\n[collection_proxy]\nmax_count = 1000\n"
	return writeAll(b, b.TempDir(), files)
}

func milliseconds(do func()) float64 {
	start := time.Now()
	do()
	return time.Since(start).Seconds() * 1e3
}

func percentile(times []float64, n int) float64 {
	return slices.Sorted(slices.Values(times))[(len(times)-1)*n/100]
}

// typing is text that is typed a key at a time, behind something in a file.
var typing = []struct{ file, behind, keys string }{
	{"levels/7/actor3.script", "function init(self)", "\n\tlocal pace = self.speed * 2\n\tsprite.play_flipbook(\"#sprite\", \"run\")\n\tmsg.post(\"actor5#script\", \"open_door\")"},
	{"main/hud.gui_script", "then", "\n\t\tgui.set_alpha(gui.get_node(\"panel\"), 0.5)"},
	{"levels/9/level.collection", "level9\"", "\ninstances {\n  id: \"extra\"\n  prototype: \"/main/hero.go\"\n}"},
	{"levels/5/actor2.go", `\"actor2\"\n"`, "\n  \"playback_rate: 1.5\\n\""},
	{"levels/3/actor4.atlas", "LOOP_FORWARD", "\n  fps: 24"},
}

// key types one character, and waits for the diagnostics of that file.
func (e *editor) key(name string, at int, key string) {
	for e.splice(name, at, at, key); e.checked[name] != e.versions[name]; {
		e.receive()
	}
}

// BenchmarkTyping compares what follows a key with a cold check, in a project of 20,000 files. Run it with -benchtime 1x.
func BenchmarkTyping(b *testing.B) {
	dir := largeGame(b, 20_000)
	var colds, keys, completions, others []float64
	for range 3 {
		colds = append(colds, milliseconds(func() {
			if outcome, err := run(b, ops.Options{Dir: dir}, "check", "--strict"); err != nil || outcome.Failed() {
				b.Fatalf("%v %.600s", err, outcome.Result.Text())
			}
		}))
	}
	e := start(b, dir, richClient)
	for b.Loop() {
		for _, t := range typing {
			at := e.find(t.file, t.behind) + len(t.behind)
			for i, key := range t.keys {
				keys = append(keys, milliseconds(func() { e.key(t.file, at+i, string(key)) }))
				completions = append(completions, milliseconds(func() { e.ask("textDocument/completion", e.atOffset(t.file, at+i+1), nil) }))
			}
			others = append(others, milliseconds(func() { e.expect() }))
			b.Logf("%s: p95 %.1f ms to diagnostics and %.1f ms to completion; %.0f ms to all other files", t.file,
				percentile(keys[len(keys)-len(t.keys):], 95), percentile(completions[len(keys)-len(t.keys):], 95), others[len(others)-1])
			e.close(t.file)
			e.expect()
		}
	}
	cold := percentile(colds, 50)
	b.ReportMetric(cold, "cold-check-ms")
	b.ReportMetric(cold/percentile(keys, 95), "cold/diagnostics-p95")
	b.ReportMetric(cold/percentile(completions, 95), "cold/completion-p95")
	b.ReportMetric(cold/slices.Max(others), "cold/other-files-max")
}

// BenchmarkMemory gives the live heap after 1,000 and after 10,000 edits, in a project of 1,000 files. Run it with -benchtime 1x.
func BenchmarkMemory(b *testing.B) {
	e := start(b, largeGame(b, 1_010), richClient)
	for b.Loop() {
		var heaps []float64
		for edits := 0; edits < 10_000; e.expect() {
			for _, t := range typing {
				at := e.find(t.file, t.behind) + len(t.behind)
				for i, key := range t.keys {
					if e.key(t.file, at+i, string(key)); key == '"' {
						e.ask("textDocument/completion", e.atOffset(t.file, at+i+1), nil)
					}
				}
				e.splice(t.file, at, at+len(t.keys), "")
				edits += len(t.keys) + 1
			}
			if e.expect(); edits >= 1_000 && heaps == nil || edits >= 10_000 {
				heaps = append(heaps, liveHeap()/1e6)
			}
		}
		b.ReportMetric(heaps[0], "MB-after-1000")
		b.ReportMetric(heaps[1], "MB-after-10000")
	}
}
