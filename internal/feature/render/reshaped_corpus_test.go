package render_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/feature/render"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/testutil/calls"
	"github.com/refold/refold/internal/testutil/corpus"
)

var scenesEach = flag.Int("scenes", 1, "how many scenes of each corpus project each way of reshaping is tried on")

// A trial is a copy of a corpus project in which one scene is watched.
type trial struct {
	*testing.T
	dir, file string
}

func (r trial) open() *project.File {
	return project.NewWorkspace(r.dir).At(filepath.Join(r.dir, r.file))
}

func (r trial) root() document.Node {
	root, _ := r.open().Root() // one that does not parse has nothing to try
	return root
}

// pictures leaves out the captions, as they name things by their paths.
func (r trial) pictures() (all [][]byte) {
	for _, layout := range append([]string{""}, r.root().Keys("layouts")...) {
		picture, err := render.Draw(r.Context(), r.open(), render.Options{Size: image.Pt(240, 160), Layout: layout})
		if err != nil {
			r.Fatal(err)
		}
		encoded, err := picture.ContentAlone().PNG(r.Context())
		if err != nil {
			r.Fatal(err)
		}
		all = append(all, encoded)
	}
	return all
}

// findings counts what check finds, by rule and severity, as files and ids change.
func (r trial) findings() map[string]int {
	var report struct {
		Findings []struct{ Rule, Severity string }
	}
	if err := json.Unmarshal(verb.EncodeJSON(calls.Run(r, r.dir, "check").Result), &report); err != nil {
		r.Fatal(err)
	}
	counts := map[string]int{}
	for _, f := range report.Findings {
		counts[f.Severity+" "+f.Rule]++
	}
	return counts
}

// keeps runs a command, and then what tidies up after it. The command must change no pixel and no finding.
func (r trial) keeps(tidy func(), words ...string) {
	pictures, findings := r.pictures(), r.findings()
	op, args, err := ops.Parse(words)
	if err == nil {
		_, err = ops.Run(r.Context(), ops.Options{Dir: r.dir}, op, args)
	}
	if err != nil {
		r.Errorf("%q: %v", words, err)
		return
	}
	tidy()
	if !slices.EqualFunc(pictures, r.pictures(), bytes.Equal) {
		r.Errorf("%q changes the picture of %s", words, r.file)
	}
	if now := r.findings(); !maps.Equal(findings, now) {
		r.Errorf("%q changes the findings from %v to %v", words, findings, now)
	}
}

// thereAndBack extracts a thing and embeds it again.
func (r trial) thereAndBack(target string) {
	part := "reshaped" + filepath.Ext(r.file)
	r.keeps(func() {}, "extract", r.file, target, part)
	r.keeps(func() { r.remove(part) }, "embed", r.file, "reshaped")
}

func (r trial) remove(file string) {
	if err := os.Remove(filepath.Join(r.dir, file)); err != nil {
		r.Fatal(err)
	}
}

// separateDepths gives each of a collection's objects its own z, as the engine draws things of one z in no stated order.
func (r trial) separateDepths() {
	var lines strings.Builder
	for i, instance := range scene.Instances(r.root()) {
		fmt.Fprintf(&lines, `{"op": "set", "file": %q, "target": %q, "fields": {"position.z": %g}}`+"\n", r.file, instance.Key(), instance.Vector("position")[2]+float64(i)*1.3e-4)
	}
	calls.Apply(r, ops.Options{Dir: r.dir}, lines.String())
}

// hasOutlines reports whether boxes stand in for images. They are painted in the file's order, whatever their z.
func (r trial) hasOutlines() bool {
	notes := calls.Run(r, r.dir, "render", "file", r.file, "size", "64x64").Notes
	return slices.ContainsFunc(notes, func(note string) bool { return strings.Contains(note, "its image is not drawn") })
}

func (r trial) objects() bool {
	root := r.root()
	instances, parents := scene.Instances(root), scene.Parents(root)
	instances = slices.DeleteFunc(instances, func(n document.Node) bool { return parents[n].Exists() })
	if len(instances) < 2 || r.hasOutlines() {
		return false
	}
	r.separateDepths()
	r.thereAndBack(slices.MaxFunc(instances, func(a, b document.Node) int { return len(scene.Children(a)) - len(scene.Children(b)) }).Key())
	return true
}

func (r trial) node() bool {
	nodes := r.root().List("nodes")
	slices.Reverse(nodes)
	for _, child := range nodes {
		if parent := r.root().Find("nodes", child.String("parent")); parent.Exists() && !gui.IsStub(child) {
			r.thereAndBack(parent.Key())
			return true
		}
	}
	return false
}

func (r trial) template() bool {
	nodes, _ := gui.Expand(r.open(), "")
	for _, n := range nodes {
		if n.Kind() == "template" && !n.Inherited() && !slices.ContainsFunc(nodes, func(n gui.Node) bool { return n.Fault != nil }) {
			r.keeps(func() {}, "embed", r.file, n.ID)
			return true
		}
	}
	return false
}

func (r trial) image() (moved bool) {
	var atlas, name string
	r.root().Walk(func(n document.Node) bool {
		if path := n.First("textures").String("texture") + n.String("tile_set"); n.Is("Sprite") && strings.HasSuffix(path, ".atlas") {
			atlas, name = path, n.String("default_animation")
		}
		return true
	})
	if r.root().Is("Gui") {
		for _, shown := range gui.Textures(r.open()) {
			atlas, name = shown.Atlas, shown.Animation
		}
	}
	words := []string{"atlas", "move", strings.TrimPrefix(atlas, "/"), name, "reshaped/" + document.Stem(r.file) + "_" + document.Stem(atlas) + ".atlas", "--force"}
	if _, root := r.open().Project().Peek(atlas); !root.Is("Atlas") || name == "" || r.open().Project().Resolve(atlas).File.InLibrary() || root.Count("images")+root.Count("animations") < 2 {
		return false
	}
	r.keeps(func() {}, words...)
	return true
}

func TestCorpusKeepsItsPixelsAndFindings(t *testing.T) {
	ways := []struct {
		name, extension string
		try             func(trial) bool
	}{
		{"objects", "collection", trial.objects}, {"node", "gui", trial.node}, {"template", "gui", trial.template},
		{"sprite's image", "collection", trial.image}, {"node's image", "gui", trial.image},
	}
	tried := map[string]int{}
	for _, original := range corpus.Projects(t, corpus.Path(t, "corpus", "projects")) {
		t.Run(filepath.Base(original), func(t *testing.T) {
			dir := corpus.Copy(t, original)
			for _, way := range ways {
				done := 0
				for _, file := range corpus.Files(t, dir) {
					if done < *scenesEach && filepath.Ext(file.Path) == "."+way.extension && way.try(trial{t, dir, file.Relative}) {
						done++
					}
				}
				tried[way.name] += done
			}
		})
	}
	if t.Logf("tried: %v", tried); slices.Contains(slices.Collect(maps.Values(tried)), 0) {
		t.Error("one way was never tried")
	}
}
