package index

import (
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file answers who uses a thing in Lua.

// A survey has what the names in some Lua files mean. A rename brings it up to date, and any other edit that
// can matter ends it. So a row of renames reads Lua once, and need not write it until the row is over.
type survey struct {
	asked      map[projectWord]bool // the empty word stands for all
	read       map[*project.File]bool
	byThing    map[identity][]*luaUse
	bySpelling map[spelling][]*luaUse
	dangling   map[wanted][]Use
}

type projectWord struct{ project, word string }

type luaUse struct {
	Use
	meant Definition
}

// wanted is a name that a scope lacks.
type wanted struct {
	kind  Kind
	name  string
	file  *project.File
	block document.Node
}

// luaWord returns what the Lua files that spell a word are listed under; all of them are under the empty word.
// No word has a separator in it, so these keys are theirs alone.
func luaWord(word string) string { return "/" + word }

// surveyed returns a survey of the Lua near a file that spells a name or, for an empty name, of all of it.
func (x *Index) surveyed(near *project.File, name string) (*survey, error) {
	all, word := projectWord{tableKey(near), ""}, firstWord(name)
	if x.renames.isHolding() && (x.survey == nil || !x.survey.asked[all]) {
		if x.survey != nil { // this is a row of renames
			word = ""
		}
		// Lua that lags behind the other files cannot be understood.
		if err := x.renames.Flush(); err != nil {
			return nil, err
		}
	}
	if x.survey == nil {
		x.survey = &survey{map[projectWord]bool{}, map[*project.File]bool{}, map[identity][]*luaUse{}, map[spelling][]*luaUse{}, map[wanted][]Use{}}
	}
	s := x.survey
	if s.asked[all] || s.asked[projectWord{all.project, word}] || near.Resource() == "" {
		return s, nil
	}
	s.asked[projectWord{all.project, word}] = true
	_, entries, _, err := x.candidates(near, words, word, luaWord(word), 0)
	if err != nil {
		return nil, err
	}
	var files []*project.File
	for _, e := range entries {
		if !s.read[e.File] {
			files = append(files, e.File)
		}
	}
	return s, s.add(x, files)
}

func (s *survey) add(x *Index, files []*project.File) error {
	if len(files) > 0 && len(s.read) == 0 {
		x.dropOldIDs()
	}
	found := make([][]luaUse, len(files))
	err := parallel.Each(x.ctx, "reading Lua", len(files), func(i int) {
		for _, u := range x.NamesIn(files[i]) {
			if u.Kind != File {
				meant, _ := x.Resolve(u)
				found[i] = append(found[i], luaUse{u, meant})
			}
		}
	})
	for i, f := range files {
		s.read[f] = true
		for j, u := range found[i] {
			if u.meant.Kind == "" {
				lack := wanted{u.Kind, u.Name, u.Scope.File, u.Scope.Block}
				s.dangling[lack] = append(s.dangling[lack], u.Use)
				continue
			}
			s.byThing[u.meant.identity()] = append(s.byThing[u.meant.identity()], &found[i][j])
			s.bySpelling[u.spelling()] = append(s.bySpelling[u.spelling()], &found[i][j])
		}
	}
	return err
}

// dropOldIDs forgets what Memo keeps if there were renames since, as what Lua means is worked out from ids.
func (x *Index) dropOldIDs() {
	if x.hasOldIDs {
		x.memo.Clear()
		x.hasOldIDs = false
	}
}

// rename records that a thing's uses spell another name.
func (s *survey) rename(d Definition, name string) {
	uses, renamed := s.byThing[d.identity()], d
	renamed.Name = name
	for _, u := range uses {
		u.Name, u.meant = name, renamed
	}
	delete(s.byThing, d.identity())
	s.byThing[renamed.identity()] = append(s.byThing[renamed.identity()], uses...)
}
