package luanames

import (
	"slices"
	"sync"

	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
)

// code is the Lua of one project, as far as no other file decides its meaning.
type code struct {
	*script.Analyzer
	x       *index.Index
	project *project.Project

	files, runs sync.Map
	paths       func() []string
	everything  func() *everything
}

func once[Key comparable, T any](cache *sync.Map, key Key, compute func() T) T {
	get, found := cache.Load(key)
	if !found {
		get, _ = cache.LoadOrStore(key, sync.OnceValue(compute))
	}
	return get.(func() T)()
}

func codeOf(x *index.Index, p *project.Project) *code {
	type key struct{ *project.Project }
	return index.LuaMemo(x, key{p}, func() *code {
		c := &code{x: x, project: p}
		c.paths, c.everything = sync.OnceValue(c.parseAll), sync.OnceValue(c.followAll)
		type root string
		if unedited, isCurrent := index.UneditedLuaMemo(x, root(p.Root), script.NewAnalyzer(c)); isCurrent {
			c.Analyzer = unedited.Through(c)
		} else {
			c.Analyzer = unedited.Revised(c)
		}
		return c
	})
}

// Analyzer returns the analysis of a project's Lua, with the edits so far.
func Analyzer(x *index.Index, p *project.Project) *script.Analyzer { return codeOf(x, p).Analyzer }

// file returns the file at a project path, or nil.
func (c *code) file(path string) *project.File {
	return once(&c.files, path, func() *project.File { return c.project.Resolve(path).File })
}

// Read implements script.Source.
func (c *code) Read(path string) *script.Parsed {
	if f := c.file(path); f != nil {
		return script.At(f, path)
	}
	return nil
}

// Paths implements script.Source.
func (c *code) Paths() []string { return c.paths() }

// parseAll lists the project's Lua and parses it on every core, as whoever asks for the list goes on to read it all.
func (c *code) parseAll() (paths []string) {
	files, _ := c.x.FilesWith(c.project, "script", "gui_script", "render_script", "lua") // check reports a folder that cannot be listed
	for _, f := range files {
		paths = append(paths, c.project.Resource(f.Path))
	}
	slices.Sort(paths)
	c.each(len(paths), func(i int) { c.Read(paths[i]) })
	return paths
}

func (c *code) each(n int, work func(i int)) {
	// It fails only when the call is cancelled, and then no result is used.
	_ = parallel.Each(c.x.Context(), "following Lua", n, work)
}

// A run is the code that runs as one script.
type run struct {
	*script.Run
	path string
	// partial is set when it loads modules that cannot be read, such as those of a library that is not fetched.
	partial bool
	// retextured returns the ids of the nodes that it gives another texture.
	retextured func() []script.Text
}

func (c *code) run(path string) *run {
	return once(&c.runs, path, func() *run {
		r := &run{Run: c.Run(path), path: path}
		if r.Run == nil {
			return nil
		}
		r.retextured = sync.OnceValue(func() (nodes []script.Text) {
			for use := range r.Uses(script.Maybe) {
				if use.By == "gui.set_texture" {
					nodes = append(nodes, use.Within)
				}
			}
			return nodes
		})
		for _, f := range r.Files {
			r.partial = r.partial || len(f.Syntax().Errors) > 0 || slices.ContainsFunc(f.Requires, func(module script.Require) bool {
				_, known := module.Name.Known()
				return !known || module.Path != "" && c.file(module.Path) == nil && c.project.Resolve(module.Path).Status == project.Unjudged
			})
		}
		return r
	})
}

// A runner is a script that runs a function.
type runner struct {
	*run
	reach script.Reach
}

// A mention is a use, with the file whose code has it.
type mention struct {
	*script.Use
	file *script.File
}

// everything is how all of a project's own scripts share code.
type everything struct {
	runs     []*run
	runners  map[*script.File][][]runner // by function
	mentions map[string][]mention        // by each file that spells a part of them
}

// ownRuns returns the run of each of the project's own scripts.
func (c *code) ownRuns() []*run {
	paths := c.Paths()
	runs := make([]*run, len(paths))
	c.each(len(paths), func(i int) {
		if script.IsScript(paths[i]) {
			runs[i] = c.run(paths[i])
		}
	})
	return slices.DeleteFunc(runs, func(r *run) bool { return r == nil })
}

func (c *code) followAll() *everything {
	all := &everything{runs: c.ownRuns(), runners: map[*script.File][][]runner{}, mentions: map[string][]mention{}}
	for _, r := range all.runs {
		for _, f := range r.Files {
			if all.runners[f] == nil {
				all.enter(f)
			}
			runners := all.runners[f]
			for i := range runners {
				if reach := r.Reach(f, i); reach != script.Never {
					runners[i] = append(runners[i], runner{r, reach})
				}
			}
		}
	}
	return all
}

func (all *everything) enter(f *script.File) {
	all.runners[f] = make([][]runner, len(f.Functions))
	for _, m := range mentionsIn(f) {
		files := []string{f.Path}
		note := func(t script.Text) {
			for _, piece := range t.Pieces {
				if path := piece.Literal.File; path != "" && !slices.Contains(files, path) {
					files = append(files, path)
				}
			}
		}
		if note(m.Name); m.Kind == script.KindAddress {
			note(m.Address.Socket)
			note(m.Address.Path)
			note(m.Address.Component)
		}
		for _, path := range files {
			all.mentions[path] = append(all.mentions[path], m)
		}
	}
}

func mentionsIn(f *script.File) []mention {
	mentions := make([]mention, len(f.Uses))
	for i := range f.Uses {
		mentions[i] = mention{&f.Uses[i], f}
	}
	return mentions
}

// mentionsOf returns the uses that a file has, or spells a part of. A script that shares nothing needs no other script read.
func (c *code) mentionsOf(f *script.File) []mention {
	if f.IsPrivate() {
		return mentionsIn(f)
	}
	return c.everything().mentions[f.Path]
}

// runnersOf returns the scripts that run a function of a file.
func (c *code) runnersOf(f *script.File, function int) []runner {
	if f.IsPrivate() {
		return []runner{{c.run(f.Path), script.Called}}
	} else if runners := c.everything().runners[f]; runners != nil {
		return runners[function]
	}
	return nil
}

// IsRun reports whether a file is one of the game's scripts, or a module that one of them loads.
func IsRun(x *index.Index, f *project.File) bool {
	g, described := open(x, f)
	return script.IsScript(f.Path) || described != nil && len(g.runnersOf(described, 0)) > 0
}
