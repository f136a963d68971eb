package scene

import (
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema/document"
)

// Route is where a path such as level/inner/enemy leads from a collection.
type Route struct {
	Steps []Step // as far as the path could be followed, with the one that is missing
	// Object is the components of the object at the end; the zero Scope if it is missing, is no object, or cannot be read.
	Object index.Scope
	// Collection is the one that holds the last step.
	Collection index.Scope
}

// Step is one id of a path.
type Step struct {
	ID       string
	Start    int // in the path
	Scope    index.Scope
	Instance document.Node // absent if the scope lacks the id
}

// Follow takes a path from a collection. A leading slash is passed over.
func Follow(from index.Scope, path string) (r Route) {
	for at := len(path) - len(strings.TrimPrefix(path, "/")); from.Block.Is("Collection") && at < len(path); {
		// An id may itself have a slash in it.
		step := Step{ID: path[at:], Start: at, Scope: from, Instance: Instance(from.Block, path[at:])}
		if id, _, nested := strings.Cut(step.ID, "/"); nested && !step.Instance.Exists() && !IsObject(Instance(from.Block, id)) {
			step.ID, step.Instance = id, Instance(from.Block, id)
		}
		r.Steps, r.Collection = append(r.Steps, step), from
		if !step.Instance.Exists() {
			break
		}
		from, at = ScopeIn(from.File, step.Instance), at+len(step.ID)+1
		if IsObject(step.Instance) && from.Block.Is("GameObject") {
			r.Object = from
		}
	}
	return r
}

// Uses returns a use for each step, of a path that starts at an offset of a field's text.
func (r Route) Uses(at index.Site, offset int) []index.Use {
	uses := make([]index.Use, len(r.Steps))
	for i, step := range r.Steps {
		uses[i] = index.Part(at, index.Object, step.Scope, offset+step.Start, step.ID)
	}
	return uses
}
