package atlas

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

func imageExtensions() []string { return schema.MessageByName("AtlasImage").Field("image").Extensions }

// Find returns the project paths of the images that files, folders and globs name, in natural order.
// A folder or glob without an image is an error, since a slip there would prune an atlas bare.
func Find(p *project.Project, patterns []string) ([]string, error) {
	var images, others []string
	for _, pattern := range patterns {
		found, named, err := expand(p, pattern)
		if err != nil {
			return nil, err
		}
		before := len(images)
		for _, resource := range found {
			if slices.Contains(imageExtensions(), schema.Extension(resource)) && !p.Ignored(resource) {
				images = append(images, resource)
			}
		}
		// A shell that expands a glob also hands over what is not an image.
		if len(images) == before && named && len(patterns) > 1 {
			others = append(others, pattern)
		} else if len(images) == before {
			return nil, errNoImages(p, pattern, found)
		}
	}
	if len(images) == 0 {
		return nil, errNoImages(p, diag.List(patterns), nil)
	}
	if len(others) > 0 {
		p.Workspace().Notef("passed over, as ignored or without images: %s", diag.List(others))
	}
	slices.SortFunc(images, compareNatural)
	return slices.Compact(images), nil
}

func errNoImages(p *project.Project, pattern string, found []string) error {
	if len(found) > 0 && p.Ignored(found[0]) {
		return errors.New(p.Explain(found[0], project.Resolution{Status: project.Ignored}))
	}
	return fmt.Errorf("no images in %s (an atlas takes %s)", pattern, diag.List(imageExtensions()))
}

// expand returns the files that one argument stands for, and whether it is a plain name rather than a glob.
func expand(p *project.Project, pattern string) (resources []string, named bool, err error) {
	resource, err := locate(p, pattern)
	if !strings.ContainsAny(pattern, "*?[{") || err == nil && p.Workspace().Exists(p.Path(resource)) {
		if err == nil {
			resources, err = filesAt(p, resource)
		}
		return resources, true, err
	}
	base, glob := doublestar.SplitPattern(filepath.ToSlash(pattern))
	if glob = strings.TrimSuffix(glob, "/"); !doublestar.ValidatePattern(glob) {
		return nil, false, fmt.Errorf("%s is neither a file nor a well-formed glob", pattern)
	}
	if base, err = locate(p, base); err != nil {
		return nil, false, err
	}
	if resources, err = filesAt(p, base); err != nil || p.Ignored(base) {
		return resources, false, err
	}
	return slices.DeleteFunc(resources, func(resource string) bool {
		// A folder that matches counts with all that is in it, as it does when a shell expands the glob.
		for name := strings.TrimPrefix(resource[len(base):], "/"); name != "."; name = path.Dir(name) {
			if doublestar.MatchUnvalidated(glob, name) {
				return false
			}
		}
		return true
	}), false, nil
}

// locate turns an ordinary path, or a project path, into a project path.
func locate(p *project.Project, given string) (string, error) {
	if given == "" {
		return "", diag.Usagef("a path is empty")
	}
	w := p.Workspace()
	if resource := p.Resource(w.Abs(given)); resource != "" {
		return resource, nil
	}
	if resource := path.Clean(given); path.IsAbs(given) && (p.Resolve(resource).Status != project.Missing || !w.Exists(w.Abs(given))) {
		return resource, nil
	}
	return "", fmt.Errorf("%s is outside the project, so an atlas cannot use it", given)
}

// filesAt lists a folder at every depth. A file, or anything ignored, stands for itself.
func filesAt(p *project.Project, resource string) ([]string, error) {
	switch r := p.Resolve(resource); {
	case r.Usable() || r.Status == project.Ignored:
		return []string{resource}, nil
	case r.Status != project.Folder:
		return nil, errors.New(p.Explain(resource, r))
	case !p.Workspace().IsFolder(p.Path(resource)):
		return nil, fmt.Errorf("%s is a folder of a library; name its images one by one", resource)
	}
	files, err := p.Workspace().FilesUnder(p.Path(resource))
	var resources []string
	for _, f := range files {
		if f.Project() == p {
			resources = append(resources, f.Resource())
		}
	}
	return resources, err
}
