package index

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
)

// This file has paths follow things that move to another scope. Unlike a new name, that asks
// something else of each owner of a script, so all who read a text must agree on what it is to say.

// A Reading is a path, such as an address or a node's id, as one owner reads it.
type Reading struct {
	Path   string
	Pieces []Piece
	// Then lists the paths that will mean the same for this owner, the best first.
	Then []string
	// Obstacle says why there are none.
	Obstacle string
}

// A Piece is a field or literal that spells a part of a path. Its Name is that part.
type Piece struct {
	Use
	Start int // in the path; -1 between two parts that are made at run time
}

// respelled returns what each piece must say for the path to become another. Only one piece may change.
func (r Reading) respelled(then string) (texts []string, possible bool) {
	start, end, newEnd := 0, len(r.Path), len(then)
	for end > 0 && newEnd > 0 && r.Path[end-1] == then[newEnd-1] {
		end, newEnd = end-1, newEnd-1
	}
	for start < min(end, newEnd) && r.Path[start] == then[start] {
		start++
	}
	possible = then == r.Path
	for _, p := range r.Pieces {
		text := p.Name
		if !possible && p.Start >= 0 && p.Start <= start && end <= p.Start+len(text) {
			text, possible = text[:start-p.Start]+then[start:newEnd]+text[end-p.Start:], true
		}
		texts = append(texts, text)
	}
	return texts, possible
}

// choices returns, for each piece, the texts that suit the reading.
func (r Reading) choices() (choices [][]string) {
	choices = make([][]string, len(r.Pieces))
	for _, then := range r.Then {
		if texts, possible := r.respelled(then); possible {
			for i, text := range texts {
				choices[i] = append(choices[i], text)
			}
			if len(texts) > 1 { // each piece is settled by itself, so they could come from different paths
				break
			}
		}
	}
	return choices
}

// An accord is what the readers of one text can agree on.
type accord struct {
	Use
	agreed   []string
	wish     string // the first change that a reader needs
	isWished bool
	obstacle string
}

func (a *accord) hear(r Reading, choices []string) {
	if len(choices) == 0 {
		if a.obstacle = r.Obstacle; a.obstacle == "" {
			a.obstacle = fmt.Sprintf("it is a part of %q, which is put together so that it cannot become %q", r.Path, r.Then[0])
		}
		return
	}
	if !a.isWished && choices[0] != a.Name {
		a.wish, a.isWished = choices[0], true
	}
	a.agreed = slices.DeleteFunc(a.agreed, func(text string) bool { return !slices.Contains(choices, text) })
}

// settle returns the text to write, and what is wrong with that if anything is.
func (a *accord) settle(x *Index) (text, trouble string) {
	switch {
	case a.obstacle != "":
		return a.Name, a.obstacle
	case !a.isWished:
		return a.Name, ""
	case a.File.InLibrary():
		return a.Name, "it is in a library, and libraries are never changed"
	case len(a.agreed) == 0:
		return a.wish, fmt.Sprintf("it must become %q for one owner or match, and not for another", a.wish)
	case a.Lua != nil:
		for _, u := range x.NamesIn(a.File) {
			if u.Kind != a.Kind && u.Span.Start < a.Span.End && a.Span.Start < u.Span.End {
				return a.agreed[0], fmt.Sprintf("it is also the name of the %s %q", u.Kind, u.Name)
			}
		}
	}
	return a.agreed[0], ""
}

// Respell stages the texts with which each reading keeps its meaning, in the manner of renames.
// What cannot follow refuses the edit or, if that is forced, is returned.
func (x *Index) Respell(readings []Reading) (broken []diag.Finding, err error) {
	var order []*accord
	accords := map[spelling]*accord{}
	for _, r := range readings {
		for i, choices := range r.choices() {
			u := r.Pieces[i].Use
			if u.Lua != nil && x.manner.LeaveLua {
				continue
			}
			if accords[u.spelling()] == nil {
				accords[u.spelling()] = &accord{Use: u, agreed: slices.Clone(choices)}
				order = append(order, accords[u.spelling()])
			}
			accords[u.spelling()].hear(r, choices)
		}
	}
	slices.SortStableFunc(order, func(a, b *accord) int { return strings.Compare(a.File.Path, b.File.Path) })
	var uses []Use
	refusal := Refusal{Advice: "nothing was written"}
	for _, a := range order {
		text, trouble := a.settle(x)
		if at := a.Finding(); trouble != "" && x.manner.Force {
			at.Severity, at.Message = diag.Warning, fmt.Sprintf("%q could not follow: %s", a.Name, trouble)
			broken = append(broken, *at)
		} else if trouble != "" && a.Lua != nil {
			refusal.add(at, "%q cannot follow: %s; give --force or --no-lua to go on", a.Name, trouble)
		} else if trouble != "" {
			refusal.add(at, "%q cannot follow: %s; give --force to go on", a.Name, trouble)
		}
		if a.wish = text; text != a.Name {
			uses = append(uses, a.Use)
		}
	}
	if len(refusal.Findings) > 0 {
		return nil, &refusal
	}
	return broken, Rewrite(uses, func(u Use) string { return accords[u.spelling()].wish })
}

// NoteMove has a thing that is reached by another path counted among the Renamings, so that Lua that may mean it is announced.
func (x *Index) NoteMove(d Definition, path string) {
	if !x.manner.LeaveLua {
		x.renames.all = append(x.renames.all, &Renaming{Definition: d, To: path, IsMove: true})
	}
}
