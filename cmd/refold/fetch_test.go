//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// kitFiles is a library. Its door needs things of the example game, and its spare object is no part of any game.
var kitFiles = [][2]string{
	{"game.project", "[library]\ninclude_dirs = kit\n"},
	{"example/game.project", "[library]\ninclude_dirs = example\n"},
	{"kit/door.go", `components { id: "lock" component: "/kit/lock.script" }
embedded_components { id: "face" type: "sprite" data: "default_animation: 'coin' textures { sampler: 'texture_sampler' texture: '/main/main.atlas' }" }`},
	{"kit/lock.script", "go.property('code', 1)\nrequire 'config.kit'\nfunction init(self) go.get_position('/player') msg.post('#gone', 'enable') end\n"},
	{"kit/spare.go", `components { id: "a" component: "/main/player.script" } components { id: "b" component: "/gone.script" }`},
}

func kitZip(t *testing.T) []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for _, file := range kitFiles {
		entry, err := writer.Create("kit-main/" + file[0])
		game{T: t}.must(err)
		fmt.Fprint(entry, file[1])
	}
	game{T: t}.must(writer.Close())
	return packed.Bytes()
}

// kitServer gives the library until it is given another handler.
func kitServer(t *testing.T) (url string, next *atomic.Pointer[http.HandlerFunc]) {
	packed, next := kitZip(t), new(atomic.Pointer[http.HandlerFunc])
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if handler := next.Load(); handler != nil {
			(*handler)(w, r)
		} else {
			_, _ = w.Write(packed)
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/kit.zip", next
}

func TestALibraryIsJudgedAndNeverChanged(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	url, _ := kitServer(t)
	g.write("config/kit.lua", "return {}\n")
	g.expect(g.refold("set game.project project.dependencies+="+url), 0, "")
	g.expect(g.refold("add main/main.collection object door prototype=/kit/door.go --strict"), 0, "/kit/door.go cannot be judged until refold fetch")
	g.expect(g.refold("check"), 1, "[unfetched-library]")
	g.write("batch.json", `{"op": "fetch"}`)
	g.expect(g.refold("apply batch.json"), 1, "no part of a batch")
	g.expect(g.refold("fetch --dry-run"), 0, "would download "+url)
	g.expect(g.refold("check"), 1, "[unfetched-library]")
	g.expect(g.refold("fetch --json"), 0, `"downloaded"`)
	g.expect(g.refold("check --strict"), 0, "")
	g.expect(g.refold("override main/main.collection door#lock cod=2"), 1, `did you mean "code"`)
	g.expect(g.refold("refs main/main.atlas"), 0, "/kit/door.go:2:")
	if output, _ := g.finish(g.refold("unused")); strings.Contains(output, "kit.lua") {
		t.Errorf("what the library uses is listed:\n%s", output)
	}

	before := g.state()
	g.expect(g.refold("rename main/main.collection player hero"), 1, `/kit/lock.script:3:`)
	g.expect(g.refold("mv images/coin.png images/gem.png"), 1, `a library uses "coin" here`)
	g.expect(g.refold("mv main/main.atlas main/art.atlas"), 1, "so it cannot be moved")
	g.expect(g.refold("mv config/kit.lua config/other.lua"), 1, `/kit/lock.script:2:`)
	g.expectState(before)
	g.expect(g.refold("mv main/player.script main/hero.script"), 0, "")
	g.expect(g.refold("new kit/mine.go --dry-run"), 0, "[library-collision]")
	g.expect(g.refold("mv main/hero.script kit/hero.script"), 0, "[library-collision]")
}

func TestAFullDiskAndCtrlCKeepTheCachedZip(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	url, next := kitServer(t)
	g.expect(g.refold("set game.project project.dependencies+="+url), 0, "")
	g.expect(g.refold("fetch"), 0, "downloaded "+url)
	before := g.state()
	next.Store(new(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		_, _ = w.Write(make([]byte, 1<<20))
		<-r.Context().Done()
	})))
	g.expect(g.limited("-f 8", "fetch"), 1, ".internal/lib cannot be written")
	g.expectState(before)

	fetch := g.refold("fetch")
	g.must(fetch.Start())
	for staged, start := []string{}, time.Now(); len(staged) == 0 && time.Since(start) < patience; time.Sleep(time.Millisecond) {
		staged, _ = filepath.Glob(g.path(".internal/lib/*.tmp"))
	}
	g.must(fetch.Process.Signal(os.Interrupt))
	if status := g.status(fetch.Wait()); status != 130 {
		t.Errorf("exit %d", status)
	}
	g.expectState(before)
}

func TestNoVerbPrintsACredential(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	url, next := kitServer(t)
	next.Store(new(http.NotFoundHandler().(http.HandlerFunc)))
	private := func(version string) string {
		return strings.Replace(url, "://", "://me:hunter2@", 1) + "?private_token=hunter2&ref=" + version
	}
	for _, name := range []string{"base", "theirs", "ours"} {
		g.expect(g.refold("set game.project project.dependencies="+private(name)), 0, "")
		g.write("../"+name+".project", strings.Replace(g.read("game.project"), "kit.zip", "archive/"+name+".zip", 1))
	}
	g.write("main/door.factory", `prototype: "/kit/door.go"`)
	g.write("../broken.project", "[project]\n"+private("broken")+"\n"+strings.Replace(url, "://", "://me:hunter2@", 1)+"\n")
	for _, line := range []string{
		"fetch", "fetch --dry-run", "check", "check --format sarif", "check --format github", "check ../broken.project",
		"get game.project", "get game.project project.dependencies", "tree game.project", "get ../broken.project",
		"set game.project project.dependencies-=" + private("other"), "diff ../base.project ../ours.project", "diff --textconv game.project",
		"merge ../base.project ../ours.project ../theirs.project -o ../merged.project",
	} {
		for _, flag := range []string{"", " --json"} {
			if output, _ := g.finish(g.refold(line + flag)); strings.Contains(output, "hunter2") || output == "" {
				t.Errorf("%s%s:\n%s", line, flag, output)
			}
		}
	}
	shown, _ := g.finish(g.refold("get game.project project.dependencies --json"))
	before := g.state()
	g.expect(g.command("refold", "set", "game.project", "project.dependencies="+shown), 0, "")
	g.expect(g.refold("set game.project project.dependencies+=https://me:***@example.com/a.zip"), 1, "give the whole URL")
	g.expectState(before)
}

func TestAnAgentFetchesOnlyByName(t *testing.T) {
	t.Parallel()
	a := connect(t)
	url, _ := kitServer(t)
	a.expect("apply", `{"operations": [{"op": "set", "file": "game.project", "fields": {"project.dependencies": ["`+url+`"]}}]}`, false, "Changed 1 file")
	a.expect("apply", `{"operations": [{"op": "fetch"}]}`, true, "no part of a batch")
	a.expect("fetch", `{"dry_run": true}`, false, "^would download")
	a.expect("fetch", `{}`, false, "^downloaded")
}
