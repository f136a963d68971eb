package luanames

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/kind/script"
)

// habits is what a project's scripts do between them that changes what names mean.
type habits struct {
	runs  []*run
	files []*script.File
	// sent and handled hold the names of messages, and the patterns those of which only a part is known.
	sent, handled                 map[string]bool
	sentPatterns, handledPatterns []script.Text
	// swaps holds the uses that give a component another "image" or "material", or a factory another "prototype".
	swaps map[string][]mention
	made  []*script.Use
}

func (g *game) findHabits() *habits {
	h := &habits{runs: g.ownRuns(), sent: map[string]bool{}, handled: map[string]bool{}, swaps: map[string][]mention{}}
	for _, path := range g.census().scripts {
		h.runs = append(h.runs, g.run(path))
	}
	seen := map[*script.File]bool{}
	for _, r := range h.runs {
		for _, f := range r.Files {
			if !seen[f] {
				seen[f] = true
				h.learn(f)
			}
		}
	}
	return h
}

func (h *habits) learn(f *script.File) {
	h.files = append(h.files, f)
	for i := range f.Made {
		h.made = append(h.made, &f.Made[i])
	}
	for _, m := range mentionsIn(f) {
		switch name := m.Name.String(); {
		case m.Kind == script.KindMessage && m.Mode == script.Posted:
			noteMessage(m.Name, h.sent, &h.sentPatterns)
		case m.Kind == script.KindMessage:
			noteMessage(m.Name, h.handled, &h.handledPatterns)
		case m.Kind == script.KindProperty && m.By == "go.set" && (name == "image" || name == "spine_scene" || strings.HasPrefix(name, "material")):
			h.swaps[name] = append(h.swaps[name], m)
		case m.By == "resource.set_atlas":
			h.swaps["atlas"] = append(h.swaps["atlas"], m)
		case m.Kind == script.KindAddress && (strings.HasSuffix(m.By, ".set_prototype") || m.By == "collectionproxy.set_collection"):
			h.swaps["prototype"] = append(h.swaps["prototype"], m)
		}
	}
}

func noteMessage(name script.Text, names map[string]bool, patterns *[]script.Text) {
	if known, isKnown := name.Known(); isKnown {
		names[known] = true
	} else if !name.IsUnknown() {
		*patterns = append(*patterns, name)
	}
}

// timesSpelled counts the string literals that have a value.
func (h *habits) timesSpelled(value string) (count int) {
	for _, f := range h.files {
		for _, s := range f.Strings() {
			if s.Value == value {
				count++
			}
		}
	}
	return count
}

// isSwapped reports whether some code may set a property of the component with that id, from this script or from afar.
func (r *reading) isSwapped(property, component string) bool {
	return slices.ContainsFunc(r.habits().swaps[property], func(m mention) bool {
		return m.Address == nil || m.Address.Component.Matches(component)
	})
}
