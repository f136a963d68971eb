package scene

import (
	"strings"

	"github.com/refold/refold/internal/document"
	"github.com/refold/refold/internal/model"
	"github.com/refold/refold/internal/project"
)

// refuseNesting fails if a sub-collection leads back to the collection that holds it.
func refuseNesting(s model.Scope, instance document.Node) error {
	seen := map[*project.File]bool{}
	var wayBack func(instance document.Node) []string
	wayBack = func(instance document.Node) []string {
		path := instance.String("collection")
		f, root := s.Project().Peek(path)
		if f == s.Owner {
			return []string{path}
		} else if seen[f] {
			return nil
		}
		seen[f] = true
		for inner := range root.Each("collection_instances") {
			if way := wayBack(inner); way != nil {
				return append([]string{path}, way...)
			}
		}
		return nil
	}
	if way := wayBack(instance); way != nil {
		return s.File.Errorf("%s: a collection cannot contain itself, and this makes a cycle: %s -> %s", instance.Key(), s.Owner.Resource(), strings.Join(way, " -> "))
	}
	return nil
}
