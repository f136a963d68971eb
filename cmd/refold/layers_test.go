package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers is the table in docs/architecture.md. A folder imports only from itself and those before it.
var layers = []string{"base", "syntax", "schema", "store", "index", "kind", "feature", "app"}

const module = "github.com/refold/refold"

// layerOf gives the library and the command a layer after all the others.
func layerOf(t *testing.T, path string) int {
	inside, internal := strings.CutPrefix(path, module+"/internal/")
	if !internal {
		return len(layers)
	}
	folder, _, _ := strings.Cut(inside, "/")
	layer := slices.Index(layers, folder)
	if layer < 0 {
		t.Errorf("%s is in no layer", path)
	}
	return layer
}

func TestImportsFollowTheLayers(t *testing.T) {
	listing, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	imports := 0
	for line := range strings.Lines(string(listing)) {
		paths := strings.Fields(line)
		if paths[0] == "testing" {
			t.Error("the command links the testing package")
		}
		for _, imported := range paths[1:] {
			if !strings.HasPrefix(imported, module) {
				continue
			}
			if imports++; layerOf(t, imported) > layerOf(t, paths[0]) {
				t.Errorf("%s imports %s, which is in a later layer", paths[0], imported)
			}
		}
	}
	if imports == 0 {
		t.Fatalf("go list showed no imports:\n%s", listing)
	}
}
