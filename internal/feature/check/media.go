package check

import (
	"errors"
	"io"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/picture"
	"github.com/refold/refold/internal/kind/sound"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

var (
	lfsPointer = fault("lfs-pointer", "An image, sound, font or model is only a Git LFS pointer.",
		"The repository was cloned without its large files. Install Git LFS and run git lfs pull; in GitHub Actions, check out with lfs: true.")
	brokenImage = fault("broken-image", "An image is cut short, or is not a PNG or JPEG.",
		"The build cannot decode it. Export or copy the image again.")
	tgaImage = doubt("tga-image", "An image is a TGA file.",
		"Bob, which makes bundles and command-line builds, does not take them. Save it as PNG.")
	wavFormat = fault("wav-format", "A WAV file is damaged, or in a format that Defold does not play.",
		"Export it as PCM of 16 bits, or as Ogg Vorbis.")
)

var errPointer = errors.New("this is a Git LFS pointer, not the file; run git lfs pull")

// media judges the contents of the image, sound, font or model that a reference leads to.
func (p *pass) media(r index.Use, target *project.File) {
	if p.file.InLibrary() || r.Certainty == index.Possible || r.Form == index.Setting {
		return
	}
	var inspect func(*io.SectionReader) error
	var rule *Rule
	switch schema.Extension(target.Path) {
	case "png", "jpg", "jpeg":
		inspect, rule = picture.Inspect, brokenImage
	case "wav":
		inspect, rule = sound.InspectWAV, wavFormat
	case "tga":
		p.reportAt(tgaImage, r, r.Name+" is a TGA image, which Bob does not build; save it as PNG")
	case "ktx2", "ogg", "opus", "ttf", "otf", "glb", "gltf":
	default:
		return
	}
	err := p.mediaFaults.get(target, func() error {
		return target.Sample(func(file *io.SectionReader) error { return mediaFault(file, inspect) })
	})
	if f, ok := errors.AsType[*diag.Finding](err); ok {
		p.reportAt(unreadable, r, r.Name+": "+f.Message)
	} else if errors.Is(err, errPointer) {
		p.reportAt(lfsPointer, r, r.Name+": "+err.Error())
	} else if err != nil {
		p.reportAt(rule, r, r.Name+": "+err.Error())
	}
}

// mediaFault passes an empty file, which stands in for art that is kept elsewhere.
func mediaFault(file *io.SectionReader, inspect func(*io.SectionReader) error) error {
	const pointerStart, longestPointer = "version https://git-lfs", 1024
	if size := file.Size(); size == 0 {
		return nil
	} else if size <= longestPointer {
		var head [len(pointerStart)]byte
		if n, _ := file.ReadAt(head[:], 0); string(head[:n]) == pointerStart {
			return errPointer
		}
	}
	if inspect == nil {
		return nil
	}
	return inspect(file)
}
