package check

import (
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/store/project"
)

var referenceCycle = blocking("reference-cycle", "Files refer to one another in a circle.",
	"Defold loads all that a file names, also through factories, proxies and templates, so a circle can never finish. "+
		"Spawn from an object outside the circle, or use a factory with dynamic_prototype and set it from a script.")

// canCycle is true of the types that can lead back to themselves. Lua modules may, and shaders guard their includes.
func canCycle(u use) bool {
	if u.loose || u.file.Type == nil {
		return false
	}
	switch u.file.Type.Extension {
	case "collection", "go", "gui", "factory", "collectionfactory", "collectionproxy", "animationset":
		return true
	}
	return false
}

// cycles walks from each start in turn, and reports every reference that leads back up its own chain.
// The finding goes to the last file of the cycle that is being checked: a library's would not be shown.
func (c *Checker) cycles(starts, checked []*project.File) map[*project.File][]diag.Finding {
	findings, done, open := map[*project.File][]diag.Finding{}, map[*project.File]bool{}, map[*project.File]int{}
	isChecked := sync.OnceValue(func() map[*project.File]bool {
		set := make(map[*project.File]bool, len(checked))
		for _, f := range checked {
			set[f] = true
		}
		return set
	})
	var chain []*project.File
	var visit func(f *project.File)
	visit = func(f *project.File) {
		chain = append(chain, f)
		open[f], done[f] = len(chain), true
		var reported []*project.File
		for _, u := range c.links(f).uses {
			if depth := open[u.file]; canCycle(u) && depth > 0 && !slices.Contains(reported, u.file) {
				ring := chain[depth-1:]
				last := len(ring) - 1
				for last > 0 && !isChecked()[ring[last]] {
					last--
				}
				findings[ring[last]] = append(findings[ring[last]], cycleFinding(slices.Concat(ring[last:], ring[:last+1])))
				reported = append(reported, u.file)
			} else if canCycle(u) && !done[u.file] {
				visit(u.file)
			}
		}
		delete(open, f)
		chain = chain[:len(chain)-1]
	}
	for _, f := range starts {
		if !done[f] && f.Type != nil {
			visit(f)
		}
	}
	return findings
}

// cyclesThrough reports the shortest way from any of these uses back to the file.
func (c *Checker) cyclesThrough(f *project.File, uses []use) []diag.Finding {
	if chain := c.wayBack(f, uses); chain != nil {
		return []diag.Finding{cycleFinding(chain)}
	}
	return nil
}

func (c *Checker) wayBack(f *project.File, uses []use) []*project.File {
	cameFrom := map[*project.File]*project.File{}
	for queue := []*project.File{f}; len(queue) > 0 && canCycle(use{file: f}); queue = queue[1:] {
		from := queue[0]
		if from != f {
			uses = c.links(from).uses
		}
		for _, u := range uses {
			if !canCycle(u) || cameFrom[u.file] != nil {
				continue
			}
			if cameFrom[u.file], queue = from, append(queue, u.file); u.file == f {
				chain := []*project.File{f}
				for at := from; at != f; at = cameFrom[at] {
					chain = append(chain, at)
				}
				chain = append(chain, f)
				slices.Reverse(chain)
				return chain
			}
		}
	}
	return nil
}

// cycleFinding points at the first link of a chain that ends where it starts.
func cycleFinding(chain []*project.File) diag.Finding {
	names := make([]string, len(chain))
	for i, f := range chain {
		names[i] = f.Resource()
	}
	place := chain[0].FindingAt(0)
	for _, r := range slices.Backward(paths.Of(chain[0])) {
		if r.Certainty != index.Possible && r.Target() == chain[1] {
			place = r.Finding()
		}
	}
	return describeAs(referenceCycle, place, "a cycle of references: "+strings.Join(names, " -> "))
}
