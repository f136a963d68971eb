package ops_test

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/corpus"
	"github.com/refold/refold/internal/ops"
	"github.com/refold/refold/internal/value"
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

// findingsIn lists a project's findings without the prefix that a move has given to a folder.
func findingsIn(t *testing.T, root, prefix string) (found []string) {
	t.Helper()
	for _, f := range runIn(t, root, "check").Result.(*ops.Findings).Findings {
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
	const prefix = "zz_moved_"
	var folders, rewritten, keysAdded int
	projects := corpus.Projects(t, corpus.Path(t, "corpus", "projects"))
	for _, original := range projects {
		t.Run(filepath.Base(original), func(t *testing.T) {
			root := corpus.Copy(t, original)
			findings, before := findingsIn(t, root, prefix), corpus.Snapshot(t, root)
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
				if now := findingsIn(t, root, prefix); !slices.Equal(now, findings) || len(there.Findings) > 0 {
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
