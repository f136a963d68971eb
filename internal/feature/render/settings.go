package render

import (
	"image"
	"strconv"

	"github.com/refold/refold/internal/feature/render/raster"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/settings"
)

// setting returns a value of game.project, or Defold's default.
func (a *assets) setting(field string) string {
	text, _ := a.values.get(field, func() (string, error) {
		v, err := settings.Table{}.Get(a.project.Settings(), field)
		return v.Text, err
	})
	return text
}

func (a *assets) number(field string) float64 {
	number, _ := strconv.ParseFloat(a.setting(field), 64) // what is no number is for check to report
	return number
}

// background returns the project's clear colour if it sets one, or else a grey on which black shows.
func (d *drawing) background() raster.Colour {
	clearColour, given := raster.Colour{3: 1}, false
	for i, name := range [...]string{"clear_color_red", "clear_color_green", "clear_color_blue"} {
		_, isSet := d.project.Settings().Lookup("render", name)
		clearColour[i], given = d.number("render."+name), given || isSet
	}
	if given && !d.isSheet {
		return clearColour
	}
	return raster.Colour{0.16, 0.17, 0.19, 1}
}

// displaySize returns the screen that scenes are laid out for: the layout's, or else the project's.
func (d *drawing) displaySize() image.Point {
	size := raster.Pt(d.number("display.width"), d.number("display.height"))
	if d.Layout != "" {
		if profile := gui.Profiles(d.project)[d.Layout]; profile.Width > 0 && profile.Height > 0 {
			size = raster.Pt(profile.Width, profile.Height)
		} else {
			d.notes.add(".", "no display profile gives a size for the layout "+strconv.Quote(d.Layout)+", so the outline is that of game.project")
		}
	}
	if !inReach(size.X, size.Y) || size.X < 1 || size.Y < 1 {
		return image.Point{}
	}
	return image.Pt(int(size.X), int(size.Y))
}
