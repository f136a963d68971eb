package gui

import (
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/store/project"
)

// Scenes returns a scene and its templates at any depth, whose resources the build pools, and whether all could be read.
func Scenes(f *project.File) (scopes []index.Scope, complete bool) {
	v, err := viewOf(f, "")
	if err != nil {
		return nil, false
	}
	complete = true
	for _, scene := range v.reach() {
		scopes = append(scopes, sceneScope(f, scene))
		for _, template := range templates(scene) {
			_, err := v.open(template)
			complete = complete && err == nil
		}
	}
	return scopes, complete
}

// Find returns a scene's node in the default layout, without expanding the others. Its Base is absent if there is none.
func Find(f *project.File, id string) Node {
	v, err := viewOf(f, "")
	if err != nil {
		return Node{}
	}
	return v.find(id)
}
