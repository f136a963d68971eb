package check_test

import (
	"archive/zip"
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/kind/all"
	"github.com/refold/refold/internal/store/project"
)

var rewrite = flag.Bool("update", false, "rewrite the findings that failing fixtures expect")

// A fixture is one small project and the findings that it must give. testdata/README.md has the format.
type fixture struct {
	heading *txtar.File
	files   []txtar.File
}

func (f fixture) fails() bool { return strings.HasPrefix(f.heading.Name, "fail: ") }

func TestEachRuleHasAFailingAndAPassingFixture(t *testing.T) {
	if archives, _ := filepath.Glob("testdata/rules/*"); len(archives) != len(check.Rules()) {
		t.Errorf("%d archives for %d rules", len(archives), len(check.Rules()))
	}
	for _, rule := range check.Rules() {
		t.Run(rule.ID, func(t *testing.T) {
			t.Parallel()
			failing, passing := runFixtures(t, "testdata/rules/"+rule.ID+".txtar", func(f diag.Finding) bool {
				return f.Rule == rule.ID && f.Severity == rule.Severity
			})
			if failing == 0 || passing == 0 {
				t.Errorf("%d failing and %d passing fixtures; a rule needs one of each", failing, passing)
			}
		})
	}
}

func TestFixturesOfSeveralRules(t *testing.T) {
	for _, name := range []string{"reach", "together"} {
		t.Run(name, func(t *testing.T) {
			runFixtures(t, "testdata/"+name+".txtar", func(diag.Finding) bool { return true })
		})
	}
}

func TestEveryUnknownNameIsFoundThoughOnlyTheFirstGetSuggestions(t *testing.T) {
	collection := []byte("name: \"many\"\n")
	for i := range 130 {
		collection = fmt.Appendf(collection, "embedded_instances { id: 'thing%d' children: 'thign%d' data: '' }\n", i, i)
	}
	f := fixture{&txtar.File{}, append(readArchive(t, "testdata/base.txtar").Files, txtar.File{Name: "many.collection", Data: collection})}
	findings := f.run(t)
	if len(findings) != 130 {
		t.Fatalf("%d findings", len(findings))
	}
	for i, finding := range findings {
		if suggests := strings.HasSuffix(finding.Message, fmt.Sprintf(`did you mean "thing%d"?`, i)); suggests != (i < 100) {
			t.Errorf("finding %d: %s", i, finding.Message)
		}
	}
}

func runFixtures(t *testing.T, path string, belongs func(diag.Finding) bool) (failing, passing int) {
	archive := readArchive(t, path)
	for _, f := range fixturesOf(archive, readArchive(t, "testdata/base.txtar").Files) {
		if f.fails() {
			failing++
		} else {
			passing++
		}
		t.Run(f.heading.Name, func(t *testing.T) {
			findings, got := f.run(t), ""
			for _, finding := range findings {
				if got += finding.Text(nil); !belongs(finding) {
					t.Errorf("a finding of another rule or severity:\n%s", finding.Text(nil))
				}
			}
			switch {
			case f.fails() != (len(findings) > 0):
				t.Errorf("%d findings\n%s", len(findings), got)
			case *rewrite:
				f.heading.Data = []byte(got)
			case got != string(f.heading.Data):
				t.Errorf("got:\n%swant:\n%s", got, f.heading.Data)
			}
		})
	}
	if *rewrite {
		noError(t, os.WriteFile(path, txtar.Format(archive), 0o666))
	}
	return failing, passing
}

func readArchive(t *testing.T, path string) *txtar.Archive {
	archive, err := txtar.ParseFile(path)
	noError(t, err)
	return archive
}

func fixturesOf(archive *txtar.Archive, shared []txtar.File) []fixture {
	var fixtures []fixture
	for i, file := range archive.Files {
		switch last := len(fixtures) - 1; {
		case strings.HasPrefix(file.Name, "fail: "), strings.HasPrefix(file.Name, "pass: "):
			fixtures = append(fixtures, fixture{&archive.Files[i], slices.Clone(shared)})
		case last < 0:
			shared = append(shared, file)
		default:
			fixtures[last].files = append(fixtures[last].files, file)
		}
	}
	return fixtures
}

func (f fixture) run(t *testing.T) []diag.Finding {
	dir := t.TempDir()
	for name, content := range f.contents(t) {
		path := filepath.Join(dir, name)
		noError(t, os.MkdirAll(filepath.Dir(path), 0o777))
		noError(t, os.WriteFile(path, content, 0o666))
	}
	w := project.NewWorkspace(dir)
	named, err := w.FilesUnder(dir)
	noError(t, err)
	var found []*project.File
	if strings.HasSuffix(f.heading.Name, "(whole project)") {
		named, found = nil, named
	}
	report, err := check.Run(all.Index(t.Context(), w), named, found)
	noError(t, err)
	return report.Findings
}

// contents draws the images and packs the libraries, which a text archive cannot hold.
func (f fixture) contents(t *testing.T) map[string][]byte {
	contents := map[string][]byte{}
	for _, file := range f.files {
		var width, height int
		if _, err := fmt.Sscanf(string(file.Data), "image %dx%d", &width, &height); err == nil {
			var drawn bytes.Buffer
			noError(t, png.Encode(&drawn, image.NewNRGBA(image.Rect(0, 0, width, height))))
			file.Data = drawn.Bytes()
		}
		var binary string
		if _, err := fmt.Sscanf(string(file.Data), "bytes %q", &binary); err == nil {
			file.Data = []byte(binary)
		}
		// The zip NAME.zip of the cache is that of https://example.com/NAME.zip.
		if rest, cached := strings.CutPrefix(file.Name, ".internal/lib/"); cached {
			name, inner, _ := strings.Cut(rest, ".zip")
			file.Name = ".internal/lib/" + project.CacheName("https://example.com/"+name+".zip", "") + inner
		}
		contents[file.Name] = file.Data
	}
	libraries := map[string]map[string][]byte{}
	for name, content := range contents {
		if library, inner, packed := strings.Cut(name, ".zip/"); packed {
			if libraries[library] == nil {
				libraries[library] = map[string][]byte{}
			}
			libraries[library][inner] = content
			delete(contents, name)
		}
	}
	for library, files := range libraries {
		var packed bytes.Buffer
		archive := zip.NewWriter(&packed)
		for name, content := range files {
			entry, err := archive.Create(name)
			noError(t, err)
			_, err = entry.Write(content)
			noError(t, err)
		}
		noError(t, archive.Close())
		contents[library+".zip"] = packed.Bytes()
	}
	return contents
}

func noError(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
