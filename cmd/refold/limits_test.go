//go:build unix

package main

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"os"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/refold/refold/internal/store/project"
)

// refuses runs each line in 600 MB of memory, with @ standing for a name. Each must name the cause, and only some need not fail.
func (g game) refuses(cause, name string, lines ...string) {
	g.Helper()
	limit := "-d 600000"
	if runtime.GOOS != "linux" {
		limit = "-c 0" // other systems do not hold a process to a memory limit
	}
	for _, line := range lines {
		line, mayPass := strings.CutPrefix(line, "passes ")
		output, status := g.finish(g.limited(limit, strings.Fields(strings.ReplaceAll(line, "@", name))...))
		if status == 0 && !mayPass || !strings.Contains(output, cause) {
			g.Errorf("%s for %s: exit %d, want %q\n%.500s", line, name, status, cause, output)
		}
	}
}

func (g game) sparse(name string, size int64) {
	g.write(name, "")
	g.must(os.Truncate(g.path(name), size))
}

// onAnyFile is the verbs that read a collection.
var onAnyFile = []string{
	"tree @", "get @", "render @ -o b.png", "deps @", "set @ name=a", "unset @ . name", "add @ object a", "rm @ a", "rename @ a b", "parent @ a b",
	"copy @ a b", "copy main/main.collection player b --to @", "extract @ a a.go", "embed @ a", "override @ a#b c=1", "shape box @ a#b",
	"check @", "check --fix @", "fmt @", "upgrade @", "diff @ main/main.collection",
}

func TestFilesThatCannotBeRead(t *testing.T) {
	for cause, create := range map[string]func(g game, name string){
		"larger than 256 MiB":  func(g game, name string) { g.sparse(name, project.MaxFileSize+1) },
		"not an ordinary file": func(g game, name string) { g.must(syscall.Mkfifo(g.path(name), 0o666)) },
		"a pipe or a device":   func(g game, name string) { g.must(os.Symlink("/dev/zero", g.path(name))) },
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			g := newGame(t)
			for _, extension := range []string{"collection", "json", "atlas", "tilemap", "png"} {
				create(g, "a."+extension)
			}
			g.refuses(cause, "a.collection", onAnyFile...)
			g.refuses(cause, "a.collection", "new --force @", "merge @ @ @")
			g.refuses(cause, "a", "apply @.json", "new b.go --from-json @.json", "tiles import main/ground.tilemap layer1 @.json",
				"atlas sync @.atlas images", "tiles get @.tilemap a", "render main/main.collection -o @.png")
			g.refuses("a.png", "a.png", "image size @", "shape hull @", "get @/b.go")
			g.must(os.Remove(g.path("game.project")))
			create(g, "game.project")
			create(g, ".defignore")
			create(g, workspace)
			g.refuses(cause, "game.project", "get @", "set @ a.b=c")
			for _, line := range []string{"check", "unused", "fmt", "refs images", "mv images pictures"} {
				g.finish(g.refold(line))
			}
		})
	}
}

func TestAFileThatWasTooLargeInGit(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	g.sparse("a.go", project.MaxFileSize+1)
	g.git("init -q")
	g.git("-c core.compression=1 add a.go")
	g.git("commit -qm start")
	g.write("a.go", "")
	g.refuses("a.go: error: cannot be read in HEAD: it is larger than 256 MiB", "", "diff")
}

func TestPipesThatAShellMakesAreRead(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	for line, want := range map[string]string{"apply /dev/stdin --dry-run": "+++ b/a.go", "merge /dev/null main/coin.go main/coin.go": ""} {
		command := g.refold(line)
		command.Stdin = strings.NewReader(`{"op": "new", "file": "a.go"}`)
		g.expect(command, 0, want)
	}
	endless, err := os.Open("/dev/zero")
	g.must(err)
	defer endless.Close()
	command := g.refold("apply")
	command.Stdin = endless
	g.expect(command, 1, "larger than 256 MiB")
}

func TestLimitsOfNesting(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	g.write("deep.collection", strings.Repeat("a {", 1e6))
	g.refuses("nested more than 100 deep", "deep.collection", onAnyFile...)
	g.write("deep.json", strings.Repeat("[", 1e6))
	g.refuses("nested more than 700 deep", "deep.json", "apply @", "new a.go --from-json @", "tiles import main/ground.tilemap layer1 @")
	g.write("long.json", "["+strings.Repeat("0,", 1e7)+"0]")
	g.refuses("more than 10000000 values", "long.json", "apply @", "new a.go --from-json @")
}

func TestLimitsOfExpansion(t *testing.T) {
	for name, c := range map[string]struct {
		files, copies int
		cause         string
	}{"wide": {30, 4, "more than 200000"}, "deep": {100, 1, "more than 64 deep"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			g := newGame(t)
			for i := range c.files + 1 {
				collection, gui := `name: "a" embedded_instances { id: "o" data: "" }`, `nodes { type: TYPE_BOX id: "o" }`
				for id := 0; id < c.copies && i < c.files; id++ {
					collection += fmt.Sprintf(` collection_instances { id: "c%d" collection: "/%d.collection" }`, id, i+1)
					gui += fmt.Sprintf(` nodes { type: TYPE_TEMPLATE id: "c%d" template: "/%d.gui" }`, id, i+1)
				}
				g.write(fmt.Sprint(i, ".collection"), collection)
				g.write(fmt.Sprint(i, ".gui"), gui)
			}
			g.refuses(c.cause, "0", "tree @.collection --expand", "render @.collection -o a.png", "tree @.gui --expand", "render @.gui -o a.png", "check @.gui")
			g.expect(g.refold("new a.gui"), 0, "")
			g.refuses(c.cause, "0", "add a.gui template t template=/@.gui")
		})
	}
}

// claimedPNG is the start of an image of that size, and then filler.
func claimedPNG(side uint32, depth byte, filler int) string {
	header := append(binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32([]byte("IHDR"), side), side), depth, 6, 0, 0, 0)
	header = binary.BigEndian.AppendUint32(header, crc32.ChecksumIEEE(header))
	return "\x89PNG\r\n\x1a\n\x00\x00\x00\x0d" + string(header) + "\x00\xff\xff\xffIDAT\x78\x9c" + strings.Repeat("\x00", filler)
}

func TestLimitsOfPicturesAndGrids(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	g.write("a.atlas", `images { image: "/a.png" }`)
	for cause, content := range map[string]string{
		"the most":                claimedPNG(16385, 8, 0),
		"cannot hold 16384":       claimedPNG(16384, 8, 0),
		"cannot hold 16000":       "\xff\xd8\xff\xc2\x00\x11\x08\x3e\x80\x3e\x80\x03\x01\x11\x00\x02\x11\x00\x03\x11\x00",
		"16 bits a channel take ": claimedPNG(16384, 16, 3<<20),
	} {
		g.write("a.png", content)
		g.refuses(cause, "a.png", "shape box @", "shape sphere @", "shape hull @", "shape chain @", "shape solid @", "passes render a.atlas -o b.png")
	}
	g.refuses("from 1 to 8192 pixels", "main/main.collection", "render @ -o b.png --size 8193x1")

	for _, grid := range []string{strings.Repeat("0,", 5e6), strings.Repeat("0\n", 5e6), strings.Repeat(",", 1e5) + strings.Repeat("1\n", 1e5), "[[" + strings.Repeat("0,", 5e6) + "0]]"} {
		g.write("a.csv", grid)
		g.refuses("limit of 4194304 cells", "a.csv", "tiles import main/ground.tilemap layer1 @")
	}
	g.expect(g.refold("tiles fill main/ground.tilemap layer1 --from=2000000000,2000000000 --tile=0"), 0, "")
	g.refuses("4194304", "main/ground.tilemap", "tiles get @ layer1")
	g.refuses("1048576", "main/ground.tilemap", "tiles fill @ layer1 --from=0,0 --to=2000000000,2000000000 --tile=0")
}

const libraryURL = "https://example.com/a.zip"

// declareLibrary makes the library a dependency, and returns the path of its zip.
func (g game) declareLibrary() string {
	g.expect(g.refold("set game.project project.dependencies+="+libraryURL), 0, "")
	return ".internal/lib/" + project.CacheName(libraryURL, "")
}

// library writes an archive that shares /lib. Its entries claim sizes, and hold nothing.
func (g game) library(entries func(add func(name string, size uint64))) {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	settings, err := writer.Create("game.project")
	g.must(err)
	fmt.Fprint(settings, "[library]\ninclude_dirs = lib, .., /\n")
	entries(func(name string, size uint64) {
		_, err := writer.CreateRaw(&zip.FileHeader{Name: name, UncompressedSize64: size})
		g.must(err)
	})
	g.must(writer.Close())
	g.write(g.declareLibrary(), archive.String())
}

func TestLimitsOfLibraries(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	many := func(count int, pattern string, size uint64) {
		g.library(func(add func(string, uint64)) {
			for i := range count {
				add(fmt.Sprintf(pattern, i), size)
			}
		})
	}
	g.sparse(g.declareLibrary(), project.MaxLibrarySize+1)
	g.refuses("larger than 2 GiB", "", "passes check")
	many(project.MaxLibraryFiles, "%d", 0)
	g.refuses("more than 200000 files", "", "passes check")
	many(600, "%060000d", 0)
	g.refuses("list of files is larger than 32 MiB", "", "passes check")
	many(9, "lib/%d.go", project.MaxFileSize)
	g.refuses("unpacks to more than 2 GiB", "", "passes check")
	many(1, "lib/%d.go", project.MaxFileSize+1)
	g.write("a.collection", `name: "a" instances { id: "a" prototype: "/lib/0.go" }`)
	g.refuses("larger than 256 MiB", "a.collection", "embed @ a", "passes render @ -o a.png")
}

func TestNoPathInAFileOrAnArchiveLeadsOutside(t *testing.T) {
	t.Parallel()
	g := newGame(t)
	around := game{t, g.path("..")}
	around.write("o.go", `components { id: "private" component: "/none.script" }`)
	paths := []string{"/../o.go", "../o.go", "/main/../../o.go", `/lib/..\\..\\o.go`, "/" + around.path("o.go"), around.path("o.go")}
	g.library(func(add func(string, uint64)) {
		for _, name := range []string{"../o.go", "lib/../../o.go", "/o.go", `lib/..\..\o.go`, "lib/fine.go"} {
			add(name, 0)
		}
	})
	for _, path := range paths {
		g.write("a.collection", `name: "a" instances { id: "a" prototype: "`+path+`" } instances { id: "b" prototype: "/lib/fine.go" }`)
		before := around.state()
		for _, line := range []string{"tree a.collection --expand", "deps a.collection", "embed a.collection a", "get a.collection a#private", "check --fix a.collection"} {
			if output, _ := g.finish(g.refold(line)); strings.Contains(output, "none.script") {
				t.Errorf("%s read %s:\n%s", line, path, output)
			}
		}
		around.expectState(before)
	}
	g.expect(g.refold("embed a.collection b"), 0, "")
}
