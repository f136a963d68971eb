// Package all puts the kinds of file together: which family edits a type, and who tells the index about it.
package all

import (
	"context"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/atlas"
	"github.com/refold/refold/internal/kind/font"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/imported"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/parts"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// Index starts the index of a workspace in which nothing is staged yet.
func Index(ctx context.Context, w *project.Workspace) *index.Index {
	return index.New(ctx, w, paths.Reader{}, scene.Reader{}, gui.Reader{}, atlas.Reader{}, imported.Reader{}, parts.Reader{}, luanames.Reader{})
}

// FamilyOf returns what gives a type of file its targets and kinds.
func FamilyOf(kind *schema.Type) model.Family {
	if kind == nil {
		return model.Plain{}
	}
	switch kind.Message().Name {
	case "Collection", "GameObject":
		return scene.Family{}
	case "Gui":
		return gui.Family{}
	case "Label":
		return font.LabelFamily{}
	}
	if family, hasParts := parts.Of(kind); hasParts {
		return family
	}
	return model.Plain{}
}
