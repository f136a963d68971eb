package scene

import (
	"strings"

	"github.com/refold/refold/internal/kind/model"
)

// Rename implements model.Family.
func (Family) Rename(t model.Thing, id string) error {
	if err := t.Editable(); err != nil {
		return err
	}
	check := checkInstanceID
	if isComponent(t.Node) {
		id, check = strings.TrimPrefix(strings.TrimPrefix(id, t.Prefix), "#"), checkComponentID
	}
	if id == t.Node.Key() {
		return nil
	}
	if err := check(t.Scope, id); err != nil {
		return err
	}
	return t.SetKey(id)
}
