package navigate

import (
	"errors"
	"fmt"
	"slices"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/store/project"
)

// Target returns the file and the target by which the verbs know the spot's thing, or says why they cannot change it.
func (s Spot) Target() (f *project.File, target string, err error) {
	switch {
	case s.IsPath():
		return nil, "", errors.New("this is a path: rename the file, and its references follow")
	case len(s.Things) == 0:
		return nil, "", fmt.Errorf("%q means nothing here that can be renamed", s.Name)
	}
	d := s.Things[0]
	switch {
	case d.File == nil:
		return nil, "", fmt.Errorf("%q is built into Defold", d.Name)
	case d.File.InLibrary():
		return nil, "", fmt.Errorf("%q belongs to a library and cannot be changed", d.Name)
	case d.Kind == index.Socket:
		return d.File.Project().SettingsFile(), "socket:" + d.Name, nil
	case !d.Node.Exists():
		return d.File, string(d.Kind) + ":" + d.Name, nil
	}
	things := model.Flatten(outline(s.index, d.File))
	if i := slices.IndexFunc(things, func(t model.Thing) bool { return t.Node == d.Node }); i >= 0 {
		return d.File, things[i].Address, nil
	}
	return nil, "", fmt.Errorf("this %s has no address, so it cannot be renamed", d.Kind)
}
