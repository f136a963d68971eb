package ops

import (
	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/store/project"
)

// vacant returns a file to create, and refuses to replace one without force.
func (c *call) vacant(path string, force bool) (*project.File, error) {
	f, err := c.File(path)
	switch {
	case err != nil:
		return nil, err
	case c.IsFolder(f.Path):
		return nil, f.Errorf("is a folder")
	case f.Exists() && !force:
		return nil, f.Errorf("already exists; --force replaces it")
	}
	return f, nil
}

// expendable refuses to write over a file unless it is absent, empty, or what an earlier run of the verb left.
func expendable(f *project.File, force bool, earlier string, isEarlier func(content []byte) bool) error {
	if force || !f.Exists() {
		return nil
	}
	content, err := f.Bytes()
	if err == nil && len(content) > 0 && !isEarlier(content) {
		err = f.Errorf("already exists, and is not %s; --force replaces it", earlier)
	}
	return err
}

// writePicture stages a PNG file, which a later picture may replace unasked.
func writePicture(f *project.File, png []byte, force bool) error {
	err := expendable(f, force, "a picture as refold drew it", picture.IsSigned)
	if err == nil {
		f.Write(picture.Sign(png))
	}
	return err
}
