package render

import (
	"slices"

	"github.com/refold/refold/internal/kind/model"
)

// A Choice is the targets that one argument names, with all that tree lists under them.
type Choice struct {
	Given     string
	addresses map[string]bool
}

// choose resolves targets, also in the files that the scene refers to.
func choose(s model.Scope, targets []string) ([]Choice, error) {
	if len(targets) == 0 {
		return nil, nil
	}
	outline, err := s.Family().Outline(s, true)
	if err != nil {
		return nil, err
	}
	whole := s.Itself()
	whole.Children = outline
	choices := make([]Choice, len(targets))
	for i, target := range targets {
		things, err := model.Resolve(s, target, true)
		if err != nil {
			return nil, err
		}
		choices[i] = Choice{target, map[string]bool{}}
		for _, t := range things {
			choices[i].addresses[t.Address] = true
		}
		choices[i].spread(whole, false)
	}
	return choices, nil
}

func (c Choice) spread(t model.Thing, isUnderChosen bool) {
	if isUnderChosen {
		c.addresses[t.Address] = true
	}
	for _, child := range t.Children {
		c.spread(child, c.addresses[t.Address])
	}
}

// leavesOut reports whether Only or Hide keeps a target out of the picture.
func (d *drawing) leavesOut(address string) bool {
	isIn := func(choices []Choice) (found bool) {
		for _, c := range choices {
			if c.addresses[address] {
				d.chosen[c.Given], found = true, true
			}
		}
		return found
	}
	shown, hidden := isIn(d.Only), isIn(d.Hide)
	return hidden || len(d.Only) > 0 && !shown
}

// noteIdleChoices tells of the targets that are real but have no place in a picture, such as scripts.
func (d *drawing) noteIdleChoices() {
	for _, c := range slices.Concat(d.Only, d.Hide) {
		if !d.chosen[c.Given] {
			d.notes.add(c.Given, "it is not drawn by itself, so there is nothing to show or hide")
		}
	}
}
