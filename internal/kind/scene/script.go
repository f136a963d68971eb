package scene

import (
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
)

// Spellings implements index.Reader.
func (Reader) Spellings(f *project.File) (texts []string) {
	if f.IsLua() {
		for _, s := range f.Script().Strings {
			texts = append(texts, s.Value)
		}
	}
	return texts
}

// Definitions implements index.Reader.
func (Reader) Definitions(_ *index.Index, kind index.Kind, in index.Scope) (index.Offer, bool) {
	if kind != index.Property || in.File == nil || !in.File.IsLua() {
		return index.Offer{}, false
	}
	return index.OfferOf(kind, in, DeclaredNames(in.File.Script())...), true
}
