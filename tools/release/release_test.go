package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// smallRepository has refold's layout around a program that builds at once.
func smallRepository(t *testing.T, without string) string {
	root := t.TempDir()
	for name, content := range map[string]string{
		"go.mod":                          "module example.com/small\ngo 1.26\nrequire example.com/library v1.0.0\nreplace example.com/library => ./library\n",
		"cmd/refold/main.go":              "package main\nimport (\"example.com/small/internal/app/version\"; _ \"example.com/library\")\nfunc main() { version.Print() }\n",
		"internal/app/version/version.go": "package version\nvar release, commit string\nfunc Print() { panic(release + \" at \" + commit) }\n",
		"library/go.mod":                  "module example.com/library\ngo 1.26\n",
		"library/library.go":              "package library\nimport _ \"embed\"\n//go:embed fonts/a.ttf\nvar Font string\n",
		"library/LICENSE":                 "the library's terms",
		"library/fonts/a.ttf":             "a font",
		"library/fonts/OFL.txt":           "the font's terms",
		"README.md":                       "read me",
		"CHANGELOG.md":                    "what changed",
		"docs/page.md":                    "a page",
		".gitignore":                      "/dist/",
	} {
		if name != without {
			must(t, os.MkdirAll(filepath.Dir(filepath.Join(root, name)), 0o777))
			must(t, os.WriteFile(filepath.Join(root, name), []byte(content), 0o666))
		}
	}
	for _, command := range []string{"init -q", "add .", "-c user.name=test -c user.email=test@example.com -c commit.gpgsign=false commit -qm first"} {
		_, err := output(root, nil, "git", strings.Fields(command)...)
		must(t, err)
	}
	return root
}

const host = runtime.GOOS + "/" + runtime.GOARCH

func TestTwoClonesGiveTheSameWorkingArchive(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("reads a tar archive")
	}
	first, second := smallRepository(t, ""), t.TempDir()
	_, err := output(first, nil, "git", "clone", "-q", ".", second)
	must(t, err)
	folder := "refold_1.2.3_" + runtime.GOOS + "_" + runtime.GOARCH
	var archive []byte
	var r *release
	for _, root := range []string{first, second} {
		r, err = newRelease(filepath.Join(root, "docs"), "v1.2.3")
		must(t, err)
		must(t, r.write("dist", []string{host}))
		if archive == nil {
			archive, err = os.ReadFile(filepath.Join(root, "dist", folder+".tar.gz"))
			must(t, err)
		}
		sums, err := os.ReadFile(filepath.Join(root, "dist", "SHA256SUMS"))
		if want := fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), folder); err != nil || string(sums) != want {
			t.Fatalf("SHA256SUMS is %q (%v), want %q", sums, err, want)
		}
	}

	plain, err := gzip.NewReader(bytes.NewReader(archive))
	must(t, err)
	files, unpacked := map[string]string{}, t.TempDir()
	for entries := tar.NewReader(plain); ; {
		header, err := entries.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		must(t, err)
		content, err := io.ReadAll(entries)
		must(t, err)
		files[strings.TrimPrefix(header.Name, folder+"/")] = string(content)
		must(t, os.WriteFile(filepath.Join(unpacked, filepath.Base(header.Name)), content, header.FileInfo().Mode()))
	}
	for _, want := range []string{"Go: LICENSE", "The Go Authors", "example.com/library v1.0.0: LICENSE", "the library's terms", "the font's terms"} {
		if !strings.Contains(files["THIRD_PARTY_NOTICES.txt"], want) {
			t.Errorf("the notices lack %q", want)
		}
	}
	if len(files) != 5 || files["CHANGELOG.md"] != "what changed" || files["docs/page.md"] != "a page" {
		t.Errorf("the archive has %d files", len(files))
	}
	if _, err := output(".", nil, filepath.Join(unpacked, "refold"), "version"); !strings.Contains(fmt.Sprint(err), "v1.2.3 at "+r.commit) {
		t.Errorf("the program is not stamped: %v", err)
	}
}

func TestZipHoldsItsFiles(t *testing.T) {
	date := time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC)
	content, err := packZip("folder", date, []file{{"refold.exe", []byte("program"), true}})
	must(t, err)
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	must(t, err)
	if program, err := fs.ReadFile(archive, "folder/refold.exe"); string(program) != "program" || !archive.File[0].Modified.Equal(date) {
		t.Errorf("read %q of %v: %v", program, archive.File[0].Modified, err)
	}
}

func TestTheExtensionIsWholeAndStamped(t *testing.T) {
	if os.Getenv("REFOLD_NPM") == "" {
		t.Skip("this needs npm and its registry; .ci/run vscode runs it")
	}
	r, folder := &release{root: "../..", version: "v1.2.3-rc.1", date: time.Date(2026, 1, 2, 3, 4, 6, 0, time.UTC)}, t.TempDir()
	must(t, r.write(folder, []string{extensionTarget}))
	files, err := unzip(filepath.Join(folder, "refold_1.2.3-rc.1.vsix"))
	must(t, err)
	want := map[string]string{
		"[Content_Types].xml":           ".vsixmanifest",
		"extension.vsixmanifest":        `Version="1.2.3-rc.1"`,
		"extension/package.json":        `"version": "1.2.3-rc.1"`,
		"extension/readme.md":           "refold.path",
		"extension/dist/extension.js":   "textDocument/rename",
		"extension/dist/" + noticesName: "vscode-jsonrpc",
	}
	for _, f := range files {
		if part, isWanted := want[f.name]; !isWanted || !strings.Contains(string(f.content), part) {
			t.Errorf("%s does not belong, or lacks %q", f.name, part)
		} else if bytes.Contains(f.content, []byte("refold-release")) {
			t.Errorf("%s names the folder that it was built in", f.name)
		}
	}
	if len(files) != len(want) {
		t.Errorf("there are %d files, want %d", len(files), len(want))
	}
}

func TestRefusals(t *testing.T) {
	for _, c := range []struct{ without, stray, version, target, want string }{
		{"library/LICENSE", "", "v1.0.0", host, "no licence file for example.com/library"},
		{"library/fonts/OFL.txt", "", "v1.0.0", host, "embeds the font fonts/a.ttf"},
		{"", "stray.txt", "v1.0.0", host, "not committed"},
		{"", "", "1.0", host, "not a version"},
		{"", "", "v1.0.0", "linux", "SYSTEM/PROCESSOR"},
	} {
		root := smallRepository(t, c.without)
		if c.stray != "" {
			must(t, os.WriteFile(filepath.Join(root, c.stray), nil, 0o666))
		}
		r, err := newRelease(root, c.version)
		if err == nil {
			err = r.write("dist", []string{c.target})
		}
		if _, absent := os.Stat(filepath.Join(root, "dist")); !strings.Contains(fmt.Sprint(err), c.want) || absent == nil {
			t.Errorf("got %v, want %q and no dist", err, c.want)
		}
	}
}

func TestNoticesOfRefold(t *testing.T) {
	notices, err := collectNotices("../..", []string{"GOOS=windows", "CGO_ENABLED=0"}, program)
	must(t, err)
	for _, want := range []string{"Go: LICENSE", "spf13/cobra", "inconshreveable/mousetrap", "Bigelow & Holmes"} {
		if !bytes.Contains(notices, []byte(want)) {
			t.Errorf("the notices lack %q", want)
		}
	}
}
