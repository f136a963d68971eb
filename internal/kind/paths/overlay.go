package paths

import (
	"slices"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
)

// ofOverlay finds the paths of a settings file that a build may lay over game.project.
// They are only possible, as nothing says that a build does, and the file has no defaults of its own.
func ofOverlay(f *project.File) []index.Use {
	content, _ := f.Bytes() // one that cannot be read has no keys
	found := slices.DeleteFunc(ofSettings(f, content), func(u index.Use) bool { return u.Implied })
	for i := range found {
		found[i].Certainty = index.Possible
	}
	return found
}
