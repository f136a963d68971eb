package script

import (
	"maps"
	"slices"
	"testing"
)

// parsedOnce gives the same Parsed each time, as a project's files do.
type parsedOnce map[string]*Parsed

func (p parsedOnce) Read(path string) *Parsed { return p[path] }
func (p parsedOnce) Paths() []string          { return slices.Sorted(maps.Keys(p)) }

func (p parsedOnce) with(changes map[string]string) parsedOnce {
	next := maps.Clone(p)
	for path, src := range changes {
		if next[path] = Parse(path, []byte(src)); src == "" {
			delete(next, path)
		}
	}
	return next
}

func gists(a *Analyzer, paths []string) (all []string) {
	for _, path := range paths {
		all = append(all, a.File(path).Gist())
	}
	return all
}

func TestRevisedSaysWhatANewAnalyzerDoes(t *testing.T) {
	const usesNames = "local names = require 'names'\n"
	first := parsedOnce{}.with(map[string]string{
		"/names.lua":    "return { hero = '/hero' }",
		"/a.script":     usesNames + "function init() go.delete(names.hero) go.delete(DOOR) end",
		"/b.script":     usesNames + "function init() print(names.hero) end",
		"/globals.lua":  "DOOR = '/door'",
		"/alone.script": "function init() go.delete('/alone') end",
	})
	for name, c := range map[string]struct {
		changes map[string]string
		reuses  bool
	}{
		"a module's constant": {map[string]string{"/names.lua": "return { hero = '/player' }"}, true},
		"a script's reads":    {map[string]string{"/b.script": usesNames + "function init() go.delete(names.hero) end"}, true},
		"a script's write":    {map[string]string{"/b.script": usesNames + "function init() names.hero = '/x' end"}, true},
		"two files":           {map[string]string{"/names.lua": "return { hero = '/player' }", "/globals.lua": "DOOR = '/gate'"}, true},
		"a new file":          {map[string]string{"/more.lua": "DOOR = '/other'"}, false},
		"a file less":         {map[string]string{"/globals.lua": ""}, false},
	} {
		t.Run(name, func(t *testing.T) {
			a, next := NewAnalyzer(first), first.with(c.changes)
			before := gists(a, first.Paths())
			revised := a.Revised(next)
			if got, want := gists(revised, next.Paths()), gists(NewAnalyzer(next), next.Paths()); !slices.Equal(got, want) {
				t.Errorf("got %q\nwant %q", got, want)
			}
			if reuses := revised.File("/alone.script") == a.File("/alone.script"); reuses != c.reuses {
				t.Errorf("the description of an untouched file is kept: %t", reuses)
			}
			a.files.Clear() // so that they are made again from the tables that it has kept
			if got := gists(a, first.Paths()); !slices.Equal(got, before) {
				t.Errorf("the first analyzer now says %q\nwant %q", got, before)
			}
		})
	}
}

func TestFieldOfSelfThatRefersToItself(t *testing.T) {
	f := NewAnalyzer(archived("function init(self) self.to = self.to or '/hero' go.delete(self.to) end")).File(mainScript)
	var got []string
	for _, use := range f.Uses {
		if !use.Address.isBlank() {
			got = append(got, use.Address.String())
		}
	}
	if !slices.Equal(got, []string{"/hero"}) {
		t.Errorf("got %q", got)
	}
}
