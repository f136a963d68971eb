package parts

import (
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

func animation(start []string, children ...*part) *part {
	return &part{
		kind: "animation", list: "animations", key: "id", start: start, children: children,
		facts: []string{"start_tile", "end_tile", "playback", "fps"},
	}
}

func atlasImage() *part {
	return &part{
		kind: "image", list: "images", key: "image", facts: []string{"image", "sprite_trim_mode", "pivot_x", "pivot_y"},
		nameOf: func(s model.Scope, image document.Node) string { return index.NameAfter(s.Root, image.String("image")) },
		lookup: findImages, add: addImage,
		rename: func(t model.Thing, _ string) error {
			return t.Node.Errorf("an image is named after its file; refold mv %s NEWPATH renames both, and what plays it", strings.TrimPrefix(t.Node.String("image"), "/"))
		},
	}
}

func atlasFrame() *part {
	return &part{kind: "image", aliases: []string{"frame"}, list: "images", numbered: true, facts: atlasImage().facts, lookup: findImages, add: addImage}
}

// findImages finds images by their name, or by their path.
func findImages(s model.Scope, owner document.Node, name string) (found []document.Node) {
	resource := ""
	if schema.Extension(name) != "" {
		resource, _ = s.Input.Path(name) // what is not a path may still be a name
	}
	for image := range owner.Each("images") {
		if path := image.String("image"); path == resource || strings.Contains(path, name) && document.Stem(path) == name || owner == s.Root && index.NameAfter(s.Root, path) == name {
			found = append(found, image)
		}
	}
	return found
}

// addImage takes the path from the address, unless image= gives it.
func addImage(s model.Scope, owner document.Node, name string, a *model.Addition) (document.Node, error) {
	rest, given, found := field.Take(a.Fields, "image")
	if a.Fields = rest; !found {
		given = value.Text(name)
	}
	if schema.Extension(given.Text) == "" {
		return document.Node{}, owner.Errorf("an image needs the path of its file, as the target or as image=PATH")
	}
	resource, err := s.Input.Path(given.Text)
	if err != nil {
		return document.Node{}, err
	}
	if owner == s.Root {
		actual := index.NameAfter(s.Root, resource)
		if other := owner.Find("images", resource); other.Exists() {
			return document.Node{}, model.Taken(other, actual)
		}
		if found && name != "" && name != actual && name != given.Text {
			s.Notef("%s: an image is named after its file, so this one is %q, not %q", s.Owner.Name, actual, name)
		}
	}
	image := owner.Append("images")
	image.Set("image", resource)
	return image, nil
}
