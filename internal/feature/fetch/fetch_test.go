package fetch

import (
	"archive/zip"
	"bytes"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// TestMain sends all that is not for the loopback address to a proxy of its own, which answers with a library.
// Package http reads the environment only once.
func TestMain(m *testing.M) {
	proxy := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { serve(w, r, "proxied "+r.Host) }))
	defer proxy.Close()
	for name, setting := range map[string]string{"HTTP_PROXY": proxy.URL, "HTTPS_PROXY": proxy.URL, "NO_PROXY": "", "no_proxy": ""} {
		if err := os.Setenv(name, setting); err != nil {
			panic(err)
		}
	}
	m.Run()
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// pack makes a zip of names and contents, in that order and not compressed.
func pack(files ...string) []byte {
	var packed bytes.Buffer
	writer := zip.NewWriter(&packed)
	for file := range slices.Chunk(files, 2) {
		entry, _ := writer.CreateHeader(&zip.FileHeader{Name: file[0]}) // a buffer takes all
		fmt.Fprint(entry, file[1])
	}
	_ = writer.Close()
	return packed.Bytes()
}

// kit is a library whose /kit/version.txt has the version.
func kit(version string) []byte {
	return pack("kit-1/game.project", "[library]\ninclude_dirs = kit\n", "kit-1/kit/version.txt", version)
}

func serve(w http.ResponseWriter, r *http.Request, version string) {
	w.Header().Set("ETag", `"`+version+`"`)
	http.ServeContent(w, r, "kit.zip", time.Time{}, bytes.NewReader(kit(version)))
}

func listen(t *testing.T, handler http.HandlerFunc) string {
	server := httptest.NewServer(handler)
	t.Cleanup(server.Close)
	return server.URL
}

type game struct {
	*testing.T
	dir string
}

func newGame(t *testing.T, urls ...string) game {
	g, settings := game{t, t.TempDir()}, "[project]\n"
	for i, url := range urls {
		settings += fmt.Sprintf("dependencies#%d = %s\n", i, url)
	}
	g.write("game.project", []byte(settings))
	return g
}

// cachedGame has the version "old" of the library in its cache.
func cachedGame(t *testing.T, url string) game {
	g := newGame(t, url)
	g.write(".internal/lib/"+project.CacheName(url, `"old"`), kit("old"))
	return g
}

func (g game) write(name string, content []byte) {
	must(g.T, os.MkdirAll(filepath.Dir(filepath.Join(g.dir, name)), 0o777))
	must(g.T, os.WriteFile(filepath.Join(g.dir, name), content, 0o666))
}

func (g game) call(ctx context.Context) *verb.Call {
	return verb.NewCall(ctx, project.NewWorkspace(g.dir), nil)
}

// fetch returns the libraries, and all that the user is told of them.
func (g game) fetch(args ...value.Member) (libraries []Library, output string) {
	c := g.call(g.Context())
	result, err := c.Do(Ops()[0], args)
	if err != nil {
		g.Error(err)
		return []Library{{}}, ""
	}
	output = result.Text() + string(verb.EncodeJSON(result)) + string(verb.EncodeJSON(c.Findings))
	for i := range c.Findings {
		output += c.Findings[i].Text(nil)
	}
	return result.(Libraries).Libraries, output
}

func (g game) expect(status string, args ...value.Member) {
	g.Helper()
	if libraries, output := g.fetch(args...); libraries[0].Status != status {
		g.Errorf("want %s:\n%s", status, output)
	}
}

// mounted returns the version in use, and demands that the cache has nothing else.
func (g game) mounted() string {
	g.Helper()
	w := project.NewWorkspace(g.dir)
	p := w.ProjectAt(g.dir)
	if names := w.Entries(p.Path(project.LibraryCache)); len(names) != 1 {
		g.Errorf("the cache has %q", names)
	}
	f, err := p.Open("/kit/version.txt")
	must(g.T, err)
	content, err := f.Bytes()
	must(g.T, err)
	return string(content)
}

func (g game) expectMounted(version string) {
	g.Helper()
	if got := g.mounted(); got != version {
		g.Errorf("the version in use is %q, want %q", got, version)
	}
}

func TestCacheNamesAreDefolds(t *testing.T) {
	if name := project.CacheName("https://example.com/kit.zip", `"v1"`); name != "8c65f1acc2cf76fd271c2f5f19358c0a30640af5-InYxIg==.zip" {
		t.Error(name)
	}
}

func TestOnlyWhatChangedIsDownloaded(t *testing.T) {
	var version atomic.Value
	g := newGame(t, listen(t, func(w http.ResponseWriter, r *http.Request) { serve(w, r, version.Load().(string)) })+"/get?parts=a,b")
	version.Store("one")
	g.expect(downloaded)
	g.expect(unchanged)
	g.expect(downloaded, value.Field("force", value.Boolean(true)))
	g.expectMounted("one")
	version.Store("two")
	libraries, _ := g.fetch()
	g.expectMounted("two")
	g.write(libraries[0].File, []byte("damaged"))
	g.expect(downloaded)
	g.expectMounted("two")
	version.Store(strings.Repeat("an ETag too long for a name", 10))
	g.expect(downloaded)
	g.expectMounted(version.Load().(string))
}

func TestAFailureKeepsTheCachedZip(t *testing.T) {
	status := func(code int) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(code) }
	}
	send := func(content []byte) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) { _, _ = w.Write(content) }
	}
	part := func(length int, then func(*http.Request)) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", fmt.Sprint(length))
			fmt.Fprint(w, "PK")
			w.(http.Flusher).Flush()
			then(r)
		}
	}
	wait := func(r *http.Request) { <-r.Context().Done() }
	for name, test := range map[string]struct {
		handler http.HandlerFunc
		cause   string
		tries   int32
	}{
		"401":             {status(401), "401 Unauthorized; a private library needs", 1},
		"404":             {status(404), "404 Not Found", 1},
		"500":             {status(500), "500 Internal Server Error, after 3 tries", 3},
		"no answer":       {func(_ http.ResponseWriter, r *http.Request) { wait(r) }, "sent nothing for 1s", 3},
		"a stall":         {part(100, wait), "sent nothing for 1s", 3},
		"a cut-off body":  {part(100, func(*http.Request) {}), "cut off", 3},
		"a web page":      {send([]byte("<!DOCTYPE html><title>Sign in</title>")), "a web page, not a zip", 1},
		"no game.project": {send(pack("kit/a.go", "")), "it has no game.project", 1},
		"a damaged entry": {send(bytes.Replace(kit("sound"), []byte("sound"), []byte("wrong"), 1)), "/kit/version.txt: zip: checksum error", 1},
		"too large":       {part(project.MaxLibrarySize+1, wait), "larger than 2 GiB", 1},
		"too new":         {send(pack("game.project", "[library]\ndefold_min_version = 1.14")), "needs Defold 1.14 or newer", 1},
		"a loop":          {func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/", http.StatusFound) }, "redirects more than 10", 11},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			var tries atomic.Int32
			address := listen(t, func(w http.ResponseWriter, r *http.Request) {
				tries.Add(1)
				test.handler(w, r)
			})
			g := cachedGame(t, address+"/kit.zip?private_token=hunter2")
			g.write(".refold.ini", []byte("[defold]\nversion = 1.13\n"))
			_, output := g.fetch(value.Field("timeout", value.Text("1")))
			for _, want := range []string{"game.project:2:18: error: " + address + "/kit.zip cannot be fetched", test.cause, "the cached zip stays in use"} {
				if !strings.Contains(output, want) || strings.Contains(output, "hunter2") {
					t.Errorf("want %q and no token:\n%s", want, output)
				}
			}
			if g.expectMounted("old"); tries.Load() != test.tries {
				t.Errorf("%d requests, want %d", tries.Load(), test.tries)
			}
		})
	}
}

func TestABodyWithNoEndIsStoppedAtTheLimit(t *testing.T) {
	g := cachedGame(t, listen(t, func(w http.ResponseWriter, _ *http.Request) {
		for err := error(nil); err == nil; {
			_, err = w.Write(make([]byte, 4096))
		}
	}))
	p := project.NewWorkspace(g.dir).ProjectAt(g.dir)
	d := newDownloader(p, false, time.Minute)
	d.largest = 1 << 20
	planned := d.plan(p.Libraries())
	if d.fetchAll(t.Context(), p.Libraries(), planned); planned[0].Error != errTooLarge.Error() {
		t.Error(planned)
	}
	g.expectMounted("old")
}

func TestAPassingFaultIsTriedAgain(t *testing.T) {
	var tries atomic.Int32
	g := newGame(t, listen(t, func(w http.ResponseWriter, r *http.Request) {
		if tries.Add(1) == 1 {
			w.WriteHeader(http.StatusServiceUnavailable)
		} else {
			serve(w, r, "new")
		}
	}))
	g.expect(downloaded)
	g.expectMounted("new")
}

func TestCredentialsStayWithTheirServer(t *testing.T) {
	other := listen(t, func(w http.ResponseWriter, r *http.Request) {
		if r.Header.Get("Authorization")+r.Header.Get("Referer") != "" {
			t.Errorf("the second server got %v", r.Header)
		}
		serve(w, r, "private")
	})
	first := listen(t, func(w http.ResponseWriter, r *http.Request) {
		switch user, token, _ := r.BasicAuth(); {
		case user != "me" || token != "hunter2":
			w.WriteHeader(http.StatusUnauthorized)
		case r.URL.Path == "/kit.zip":
			http.Redirect(w, r, "/moved.zip?key=hunter2", http.StatusFound)
		case r.URL.Path == "/echo.zip":
			w.Header().Set("Location", "http://["+token)
			w.WriteHeader(http.StatusFound)
		default:
			http.Redirect(w, r, other, http.StatusFound)
		}
	})
	private := strings.Replace(first, "://", "://me:__KIT_TOKEN__@", 1)
	g := newGame(t, private+"/kit.zip")
	if _, output := g.fetch(); !strings.Contains(output, "the environment variable KIT_TOKEN is not set") {
		t.Error(output)
	}
	t.Setenv("KIT_TOKEN", "hunter2")
	g.expect(downloaded)
	g.expect(unchanged)
	g.expectMounted("private")
	libraries, output := newGame(t, private+"/echo.zip", strings.Replace(first, "://", "://me:hunter2/x@", 1), "ftp://me:hunter2@127.0.0.1/a").fetch()
	if strings.Contains(output, "hunter2") || slices.ContainsFunc(libraries, func(l Library) bool { return l.Status != failed }) {
		t.Error(output)
	}
}

func TestNoRedirectLeavesHTTPS(t *testing.T) {
	from, to := &http.Request{URL: &url.URL{Scheme: "https", Host: "a"}}, &http.Request{URL: &url.URL{Scheme: "http", Host: "a"}}
	if checkRedirect(to, []*http.Request{from}) == nil || checkRedirect(from, []*http.Request{to}) != nil {
		t.Error("only the redirect from http to https may be followed")
	}
}

func TestTheProxyOfTheEnvironmentIsUsed(t *testing.T) {
	g := newGame(t, "http://library.invalid/kit.zip")
	g.expect(downloaded)
	g.expectMounted("proxied library.invalid")
}

func TestADryRunAsksNobody(t *testing.T) {
	g := cachedGame(t, listen(t, func(http.ResponseWriter, *http.Request) { t.Error("a request came") }))
	c := g.call(t.Context())
	c.DryRun = true
	if result, err := c.Do(Ops()[0], nil); err != nil || !strings.HasPrefix(result.Text(), wouldAsk) {
		t.Error(result, err)
	}
}

func TestCancellingLeavesNoPartOfADownload(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	var g game
	g = cachedGame(t, listen(t, func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "PK")
		w.(http.Flusher).Flush()
		for staged := []string{}; len(staged) == 0 && r.Context().Err() == nil; time.Sleep(time.Millisecond) {
			staged, _ = filepath.Glob(filepath.Join(g.dir, ".internal", "lib", "*.tmp"))
		}
		cancel()
		<-r.Context().Done()
	}))
	if _, err := g.call(ctx).Do(Ops()[0], nil); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
	g.expectMounted("old")
}

func TestFetchesAtOnceLeaveOneWholeZip(t *testing.T) {
	const fetches = 6
	var count atomic.Int32
	var arrived, group sync.WaitGroup
	arrived.Add(fetches)
	g := cachedGame(t, listen(t, func(w http.ResponseWriter, r *http.Request) {
		version := fmt.Sprint("new", count.Add(1))
		arrived.Done()
		arrived.Wait()
		serve(w, r, version)
	}))
	for range fetches {
		group.Go(func() { g.expect(downloaded) })
	}
	if group.Wait(); !strings.HasPrefix(g.mounted(), "new") {
		t.Error("no new version is in use")
	}
}

func TestLibrariesComeInParallel(t *testing.T) {
	var arrived sync.WaitGroup
	arrived.Add(2)
	address := listen(t, func(w http.ResponseWriter, r *http.Request) {
		arrived.Done()
		arrived.Wait()
		serve(w, r, "new")
	})
	if _, output := newGame(t, address+"/a", address+"/b", address+"/a").fetch(); !strings.HasPrefix(output, fmt.Sprintf("downloaded %s/a\ndownloaded %[1]s/b\n{", address)) {
		t.Error(output)
	}
}

func TestWhatAKilledFetchLeftIsSwept(t *testing.T) {
	g := newGame(t, listen(t, func(w http.ResponseWriter, r *http.Request) { serve(w, r, "new") }))
	g.write(".internal/lib/left.zip.tmp", nil)
	must(t, os.Chtimes(filepath.Join(g.dir, ".internal/lib/left.zip.tmp"), time.Time{}, time.Now().Add(-24*time.Hour)))
	g.expect(downloaded)
	g.expectMounted("new")
}
