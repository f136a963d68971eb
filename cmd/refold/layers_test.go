package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// layers is the table in docs/architecture.md. A package imports only from its own row and those
// above it. A package that is not listed counts as a family.
var layers = [][]string{
	{"text", "schema", "geom", "safefile", "diag", "value", "parallel", "progress", "version", "outline", "align", "git"},
	{"pbtext", "ini", "luascan", "glslscan"},
	{"document"},
	{"field", "physics", "project"},
	{"model"},
	{"scene"}, // the families
	{"check", "upgrade", "shape", "render"},
	{"report", "explain", "diff"},
	{"ops"},
	{"refold", "cli", "mcpserver"},
	{"cmd/refold"},
}

func layerOf(name string) int {
	if row := slices.IndexFunc(layers, func(row []string) bool { return slices.Contains(row, name) }); row >= 0 {
		return row
	}
	return layerOf("scene")
}

func TestImportsFollowTheLayers(t *testing.T) {
	const module = "github.com/refold/refold"
	listing, err := exec.Command("go", "list", "-deps", "-f", `{{.ImportPath}} {{join .Imports " "}}`, ".").Output()
	if err != nil {
		t.Fatal(err)
	}
	short := strings.NewReplacer(module+"/internal/", "", module+"/", "", module, "refold").Replace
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
			if imports++; layerOf(short(imported)) > layerOf(short(paths[0])) {
				t.Errorf("%s imports %s, which is in a later layer", short(paths[0]), short(imported))
			}
		}
	}
	if imports == 0 {
		t.Fatalf("go list showed no imports:\n%s", listing)
	}
}
