package tree

import (
	"cmp"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// TypeName returns a name that gives the type of the files. Some may have no type, as temporary files do not.
func TypeName(files ...*project.File) (string, error) {
	var typed *project.File
	for _, f := range files {
		if !Knows(f.Project().Schemas(), f.Path) {
			continue
		}
		if typed = cmp.Or(typed, f); typed.Type != f.Type && (typed.Type == nil || f.Type == nil || typed.Type.Message() != f.Type.Message()) {
			return "", f.Errorf("is a .%s file, and %s is a .%s", schema.Extension(f.Path), typed.Name, schema.Extension(typed.Path))
		}
	}
	if typed == nil {
		return "", nil
	}
	return typed.Path, nil
}

// Load returns the contents of files.
func Load(files ...*project.File) ([]File, error) {
	// Temporary files lie in no project, so the one that has a type says which extensions there are.
	var p *project.Project
	for _, f := range files {
		if p == nil || f.Type != nil && f.Resource() != "" {
			p = f.Project()
		}
	}
	versions := make([]File, len(files))
	for i, f := range files {
		content, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		versions[i] = File{Name: f.Name, Content: content, Project: p}
	}
	return versions, nil
}
