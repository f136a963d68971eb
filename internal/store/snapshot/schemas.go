package snapshot

import (
	"maps"
	"path/filepath"

	"github.com/refold/refold/internal/schema"
)

// WithSchemas returns a snapshot in which the files under a project's root have the types of a catalog.
func (s *Snapshot) WithSchemas(root string, catalog *schema.Catalog) *Snapshot {
	next := *s
	next.schemas = map[string]*schema.Catalog{}
	maps.Copy(next.schemas, s.schemas)
	next.schemas[root] = catalog
	return &next
}

// Schemas returns the catalog that holds at a path: that of the nearest root, or else the built-in one.
func (s *Snapshot) Schemas(path string) *schema.Catalog {
	for ; s.schemas != nil; path = filepath.Dir(path) {
		if catalog, given := s.schemas[path]; given || filepath.Dir(path) == path {
			return catalog
		}
	}
	return nil
}
