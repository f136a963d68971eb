package move_test

import (
	"fmt"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/testutil/corpus"
)

func runIn(t *testing.T, root, verb string, args ...value.Member) *ops.Outcome {
	t.Helper()
	op, err := ops.Lookup(verb)
	if err != nil {
		t.Fatal(err)
	}
	outcome, err := ops.Run(t.Context(), ops.Options{Dir: root}, op, args)
	if err != nil {
		t.Fatalf("%s %v: %v", verb, args, err)
	}
	return outcome
}

func moveIn(t *testing.T, root, from, to string) *ops.Outcome {
	t.Helper()
	return runIn(t, root, "mv", value.Field("old", value.Text(from)), value.Field("new", value.Text(to)))
}

const prefix = "zz_moved_"

// findingsIn lists a project's findings without the prefix that a move has given to a folder.
func findingsIn(t *testing.T, root string) (found []string) {
	t.Helper()
	for _, f := range runIn(t, root, "check").Result.(*check.Findings).Findings {
		if f.File == "game.project" {
			f.Line = 0 // it may gain a key
		}
		message, _, _ := strings.Cut(f.Message, "; did you mean")
		found = append(found, strings.ReplaceAll(fmt.Sprintln(f.File, f.Line, f.Severity, f.Rule, message), prefix, ""))
	}
	slices.Sort(found)
	return found
}

// withoutAddedKeys takes out the settings that a move spelled out because their default path moved.
func withoutAddedKeys(now, before string) string {
	var kept strings.Builder
	rest := slices.Collect(strings.Lines(before))
	for line := range strings.Lines(now) {
		bare := strings.TrimSpace(line)
		if len(rest) > 0 && strings.TrimRight(line, "\r\n") == strings.TrimRight(rest[0], "\r\n") {
			kept.WriteString(rest[0])
			rest = rest[1:]
		} else if !slices.Contains([]string{"", "[input]", "game_binding = /input/game.input_bindingc", "[bootstrap]", "main_collection = /logic/main.collectionc"}, bare) {
			kept.WriteString(line)
		}
	}
	return kept.String()
}

func TestCorpusTopFoldersMoveAndReturn(t *testing.T) {
	var folders, rewritten, keysAdded int
	projects := corpus.Projects(t, corpus.Path(t, "corpus", "projects"))
	for _, original := range projects {
		t.Run(filepath.Base(original), func(t *testing.T) {
			root := corpus.Copy(t, original)
			findings, before := findingsIn(t, root), corpus.Snapshot(t, root)
			entries, err := os.ReadDir(root)
			if err != nil {
				t.Fatal(err)
			}
			for _, entry := range entries {
				name := entry.Name()
				if !entry.IsDir() || strings.HasPrefix(name, ".") {
					continue
				}
				there := moveIn(t, root, name, prefix+name)
				if now := findingsIn(t, root); !slices.Equal(now, findings) || len(there.Findings) > 0 {
					t.Errorf("moving %s warns of %v, and changes the findings from\n%v\nto\n%v", name, there.Findings, findings, now)
				}
				moveIn(t, root, prefix+name, name)
				after := corpus.Snapshot(t, root)
				settings := after["game.project"]
				if settings != before["game.project"] {
					keysAdded++
					after["game.project"] = withoutAddedKeys(settings, before["game.project"])
				}
				if !maps.Equal(after, before) {
					maps.DeleteFunc(after, func(path, content string) bool { return before[path] == content })
					t.Fatalf("moving %s and back changes %v", name, slices.Sorted(maps.Keys(after)))
				}
				before["game.project"] = settings
				folders, rewritten = folders+1, rewritten+len(there.Changes)-1
			}
		})
	}
	t.Logf("%d folders of %d projects; %d files rewritten; %d moves added a key", folders, len(projects), rewritten, keysAdded)
	if rewritten == 0 {
		t.Error("no move rewrote a file")
	}
}

// Renaming an image that an atlas lists must carry its animation's name to all that play it.
func TestCorpusImagesRenameAndReturn(t *testing.T) {
	var images, players int
	for _, original := range corpus.Projects(t, corpus.Path(t, "corpus", "projects")) {
		var chosen []string
		p := project.NewWorkspace(original).ProjectAt(original)
		files, _ := p.Files()
		for _, f := range files {
			_, atlas := p.Peek(f.Resource())
			if image := atlas.First("images").String("image"); atlas.Is("Atlas") && p.Resolve(image).Status == project.Found && len(chosen) < 2 {
				chosen = append(chosen, image)
			}
		}
		if len(chosen) == 0 {
			continue
		}
		root := corpus.Copy(t, original)
		findings, before := findingsIn(t, root), corpus.Snapshot(t, root)
		for _, image := range chosen {
			renamed := path.Join(path.Dir(image), prefix+path.Base(image))
			for _, change := range moveIn(t, root, image, renamed).Changes[1:] {
				if path.Ext(change.File) != ".atlas" {
					players++
				}
			}
			if now := findingsIn(t, root); !slices.Equal(now, findings) {
				t.Errorf("%s: renaming %s changes the findings from\n%v\nto\n%v", original, image, findings, now)
			}
			moveIn(t, root, renamed, image)
			images++
		}
		if !maps.Equal(corpus.Snapshot(t, root), before) {
			t.Errorf("%s: renaming %v and back changes bytes", original, chosen)
		}
	}
	t.Logf("%d images; %d files other than atlases followed", images, players)
	if players == 0 {
		t.Error("nothing followed an image")
	}
}

// Whatever a batch moves and creates, each file ends where a plain map says, and each reference still leads to it.
func TestRandomBatchesOfMoves(t *testing.T) {
	corpus.Check(t, func(r *rapid.T) {
		root := t.TempDir()
		corpus.Write(t, filepath.Join(root, "game.project"), nil)
		var places []string // by the file's number
		var user strings.Builder
		for i, place := range []string{"a/0.go", "a/b/1.go", "b/2.go", "3.go"} {
			corpus.Write(t, filepath.Join(root, place), fmt.Appendf(nil, "# %d\n", i))
			fmt.Fprintf(&user, "instances {\n  id: \"i%d\"\n  prototype: \"/%s\"\n}\n", i, place)
			places = append(places, place)
		}
		corpus.Write(t, filepath.Join(root, "user.collection"), []byte("name: \"user\"\n"+user.String()))
		referenced := len(places)
		session := ops.NewSession(t.Context(), ops.Options{Dir: root})
		do := func(verb string, args ...value.Member) {
			op, _ := ops.Lookup(verb)
			if _, err := session.Do(op, args); err != nil {
				r.Fatalf("%s %v: %v", verb, args, err)
			}
		}
		folders := map[string]bool{"a": true, "a/b": true, "b": true} // an emptied one lasts until the batch ends
		for range rapid.IntRange(1, 8).Draw(r, "steps") {
			from := rapid.SampledFrom(places).Draw(r, "file")
			for path.Dir(from) != "." && rapid.Bool().Draw(r, "its folder") {
				from = path.Dir(from)
			}
			to := path.Join(rapid.SliceOfN(rapid.SampledFrom([]string{"a", "b", "c"}), 1, 3).Draw(r, "to")...)
			if !folders[from] {
				to += ".go"
			}
			if folders[to] || slices.Contains(places, to) || project.Under(from, to) {
				continue
			}
			if !folders[from] && rapid.Bool().Draw(r, "create") {
				do("new", value.Field("file", value.Text(to)))
				places = append(places, to)
			} else {
				do("mv", value.Field("old", value.Text(from)), value.Field("new", value.Text(to)))
				for i, place := range places {
					if project.Under(from, place) {
						places[i] = to + place[len(from):]
					}
				}
				for folder := range maps.Clone(folders) {
					if project.Under(from, folder) {
						delete(folders, folder)
						folders[to+folder[len(from):]] = true
					}
				}
			}
			for folder := path.Dir(to); folder != "."; folder = path.Dir(folder) {
				folders[folder] = true
			}
		}
		if _, err := session.Finish(); err != nil {
			r.Fatal(err)
		}
		disk := corpus.Snapshot(t, root)
		for i, place := range places {
			content, exists := disk[place]
			if !exists || i < referenced && (content != fmt.Sprintf("# %d\n", i) || !strings.Contains(disk["user.collection"], fmt.Sprintf("i%d\"\n  prototype: \"/%s\"", i, place))) {
				r.Fatalf("file %d is not at %s, or not named so: %q", i, place, disk)
			}
		}
		if len(disk) != len(places)+2 {
			r.Fatalf("want only %v, got %q", places, disk)
		}
	})
}
