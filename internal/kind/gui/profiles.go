package gui

import (
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/store/project"
)

// A Profile is the first screen that a display profile is for.
type Profile struct{ Width, Height float64 }

// Profiles returns a project's display profiles by name, or none if they cannot be read.
func Profiles(p *project.Project) map[string]Profile {
	setting, _ := settings.Table{}.Get(p.Settings(), "display.display_profiles")
	path := strings.TrimSuffix(setting.Text, "c") // it names the compiled file
	if strings.HasPrefix(path, "/builtins/") {
		return map[string]Profile{"Landscape": {1280, 720}, "Portrait": {720, 1280}}
	}
	profiles := map[string]Profile{}
	_, root := p.Peek(path)
	for _, profile := range slices.Backward(root.List("profiles")) { // of two with one name, the first counts
		screen := profile.First("qualifiers")
		profiles[profile.Key()] = Profile{screen.Float("width"), screen.Float("height")}
	}
	return profiles
}

// noteUnusedLayout points out a layout that the game would never choose.
func noteUnusedLayout(s model.Scope, name string) {
	profiles := Profiles(s.Project())
	if _, found := profiles[name]; !found && len(profiles) > 0 && s.Project() != nil {
		s.Notef("%s: the game never uses the layout %q, as no display profile has that name%s", s.Owner.Name, name, diag.Suggest(name, slices.Sorted(maps.Keys(profiles))))
	}
}
