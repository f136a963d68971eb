// Package imagesize holds the verb that prints the size of images.
package imagesize

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/picture"
)

// Ops returns image size.
func Ops() []*verb.Op { return []*verb.Op{imageSizeOp()} }

func imageSizeOp() *verb.Op {
	return &verb.Op{
		Name: "image size", Group: verb.Looking, Effect: verb.Reads, New: func() verb.Handler { return new(imageSize) },
		Summary:  "Print the width and height of images",
		Details:  "A line of PATH WIDTH HEIGHT for each PNG, JPEG or TGA file. Only the header is read.",
		Examples: []string{"image size images/player.png images/coin.png"},
	}
}

type imageSize struct{ paths []string }

func (o *imageSize) Params() []verb.Param {
	return []verb.Param{verb.Texts("images", &o.paths, "the image files").At("IMAGE").Alias("image", "paths", "path", "file")}
}

// ImageSizes is the result of image size.
type ImageSizes struct {
	Images []ImageSize `json:"images"`
}

// ImageSize is the size of one image, in pixels.
type ImageSize struct {
	Path   string `json:"path"`
	Width  int    `json:"width"`
	Height int    `json:"height"`
}

// Text implements verb.Result.
func (r *ImageSizes) Text() string {
	var out strings.Builder
	for _, size := range r.Images {
		fmt.Fprintf(&out, "%s %d %d\n", diag.Printable(size.Path), size.Width, size.Height)
	}
	return out.String()
}

func (o *imageSize) Run(c *verb.Call) (verb.Result, error) {
	result := &ImageSizes{Images: []ImageSize{}}
	for _, path := range o.paths {
		f, err := c.File(path)
		if err != nil {
			return nil, err
		}
		size, err := picture.Size(f)
		switch {
		case err != nil && len(o.paths) == 1:
			return nil, err
		case err != nil: // One bad file must not hide the others.
			c.Report(err)
		default:
			result.Images = append(result.Images, ImageSize{path, size.X, size.Y})
		}
	}
	return result, nil
}
