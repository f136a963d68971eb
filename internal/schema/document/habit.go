package document

import "github.com/refold/refold/internal/schema"

// habit says whether a file spells out defaults, as editors before Defold 1.9.1 did.
type habit uint8

const (
	unstudied habit = iota
	omitsDefaults
	spellsDefaults
)

func (d *Document) spellsDefaults() bool {
	d.learnHabit()
	return d.habit == spellsDefaults
}

// learnHabit runs before the first edit. A file is in the older style if its first few
// hundred fields spell out defaults, and no vector among them leaves an axis out.
func (d *Document) learnHabit() {
	if d.habit != unstudied {
		return
	}
	const enough = 2 // a single one is more likely a slip than a style
	spelled, budget, shortened := 0, 400, false
	d.Root().Walk(func(n Node) bool {
		if budget--; budget < 0 || shortened {
			return false
		}
		switch f := n.Field(); {
		case f == nil:
		case f.Kind == schema.Block:
			for i := range f.Message().Axes {
				shortened = shortened || !n.Has(f.Message().Fields[i].Name)
			}
		case omissible(f) && n.IsDefault():
			spelled++
		}
		return true
	})
	if d.habit = omitsDefaults; spelled >= enough && !shortened {
		d.habit = spellsDefaults
	}
}

// SpellOut writes these vector fields in full if the file is in the older every-default style.
func (n Node) SpellOut(vectors ...string) {
	if !n.l.doc.spellsDefaults() {
		return
	}
	for _, name := range vectors {
		if f := n.field(name); f != nil && f.Kind == schema.Block && !n.get(f).Exists() {
			n.add(f, n.placeFor(f), "")
		}
	}
}
