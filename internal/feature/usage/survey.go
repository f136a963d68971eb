package usage

import (
	"strings"

	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// A survey is what a game uses, by the index, and what its strings may mean besides.
type survey struct {
	index *index.Index
	paths map[*project.File][]index.Use
	said  *mentions

	used map[thing]bool
	// whole has the files of which anything may be in use, by names that the index cannot see.
	whole map[*project.File]bool
	// swappable has the files that a script is given. It may hand such an atlas to any sprite.
	swappable map[*project.File]bool
}

// A thing is a name in a file or, without one, in any.
type thing struct {
	file *project.File
	kind index.Kind
	name string
}

func newSurvey(x *index.Index, files []*project.File) (*survey, error) {
	s := &survey{x, map[*project.File][]index.Use{}, newMentions(), map[thing]bool{}, map[*project.File]bool{}, map[*project.File]bool{}}
	uses, texts := make([][]index.Use, len(files)), make([][]string, len(files))
	err := parallel.Each(x.Context(), "finding references", len(files), func(i int) {
		uses[i], texts[i] = x.PathsIn(files[i]), stringsOf(files[i])
	})
	if err != nil {
		return nil, err
	}
	for i, f := range files {
		s.paths[f] = uses[i]
		s.said.add(texts[i])
		noteFault(f, paths.ReadFault(f))
	}
	return s, nil
}

// stringsOf returns the texts that a script has, or is given by a file's overrides.
func stringsOf(f *project.File) (texts []string) {
	if f.IsLua() {
		parsed := script.Of(f)
		isModule := map[script.String]bool{}
		for _, literal := range parsed.Modules() {
			isModule[literal] = true
		}
		for _, literal := range parsed.Strings() {
			if !isModule[literal] {
				texts = append(texts, literal.Value)
			}
		}
	} else if f.Type != nil && f.Mentions("properties") {
		if doc, err := f.Parsed(); err == nil {
			doc.Root().Walk(func(n document.Node) bool {
				if n.Is("Property") && !strings.HasPrefix(n.String("value"), "/") {
					texts = append(texts, n.String("value"))
				}
				return true
			})
		}
	}
	return texts
}

func (s *survey) usedFiles(f *project.File) (files []*project.File) {
	if _, own := s.paths[f]; !own { // it is in a library, which may use the game's files
		s.paths[f] = s.index.PathsIn(f)
		s.said.add(stringsOf(f))
	}
	for _, u := range s.paths[f] {
		if target := u.Target(); target != nil {
			files = append(files, target)
		}
	}
	return files
}

// markNames records what the files of the game name.
func (s *survey) markNames(files []*project.File) error {
	named, unsure := make([][]thing, len(files)), make([]bool, len(files))
	err := parallel.Each(s.index.Context(), "finding names", len(files), func(i int) {
		named[i], unsure[i] = inherited(files[i])
		for _, u := range s.index.NamesIn(files[i]) {
			named[i] = append(named[i], thing{u.Scope.File, u.Kind, u.Name})
		}
	})
	for i, f := range files {
		for _, t := range named[i] {
			s.used[t], s.used[thing{nil, t.kind, t.name}] = true, true
		}
		s.whole[f] = s.whole[f] || unsure[i]
		for _, u := range s.paths[f] {
			s.markAtlas(u)
		}
	}
	return err
}

// markAtlas records how an atlas is used, where that is not by the names that the index knows.
func (s *survey) markAtlas(u index.Use) {
	switch holder := u.Node.Parent(); {
	case schema.Extension(u.Name) != "atlas", holder.Is("GuiTexture"):
	case !holder.Exists() || holder.Is("Property"):
		s.swappable[u.Target()] = true
	case !u.OpensScope(): // a Spine or Rive scene names its images in a file of its own
		s.whole[u.Target()] = true
	}
}

func (s *survey) isUsed(d index.Definition) bool {
	return s.used[thing{d.File, d.Kind, d.Name}] || s.whole[d.File] || s.swappable[d.File] && s.used[thing{nil, d.Kind, d.Name}]
}
