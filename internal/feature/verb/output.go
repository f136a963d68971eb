package verb

import (
	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/store/project"
)

// FileToCreate returns a file to create, and refuses to replace one without force.
func (c *Call) FileToCreate(path string, force bool) (*project.File, error) {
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

// CheckOverwrite refuses to write over a file unless it is absent, empty, or what an earlier run of the verb left.
func CheckOverwrite(f *project.File, force bool, earlier string, isEarlier func(content []byte) bool) error {
	if force || !f.Exists() {
		return nil
	}
	content, err := f.Bytes()
	if err == nil && len(content) > 0 && !isEarlier(content) {
		err = f.Errorf("already exists, and is not %s; --force replaces it", earlier)
	}
	return err
}

// WritePicture stages a PNG file. It is signed, so that a later picture may replace it without --force.
func WritePicture(f *project.File, png []byte, force bool) error {
	err := CheckOverwrite(f, force, "a picture as refold drew it", picture.IsSigned)
	if err == nil {
		f.Write(picture.Sign(png))
	}
	return err
}
