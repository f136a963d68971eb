package gltf

import (
	"encoding/base64"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// IsModel reports whether a path has the extension of a glTF file.
func IsModel(name string) bool {
	extension := path.Ext(name)
	return strings.EqualFold(extension, ".gltf") || strings.EqualFold(extension, ".glb")
}

// Split parts a path such as /ship.glb/images/Rust_0.png into the model and the rest. Any other path comes back whole.
func Split(resource string) (model, inner string) {
	if model = path.Dir(path.Dir(resource)); IsModel(model) && strings.HasPrefix(resource, model+"/") {
		return model, resource[len(model)+1:]
	}
	return resource, ""
}

func innerPaths(materials, meshes []string, images []item) (paths []string) {
	count := numbering{}
	for _, name := range materials {
		paths = append(paths, count.next("materials/", name, ".material"))
	}
	for _, image := range images {
		if extension := image.embeddedExtension(); extension != "" {
			name := image.name
			if own := path.Ext(name); slices.Contains([]string{".png", ".jpg", ".jpeg"}, strings.ToLower(own)) {
				name = strings.TrimSuffix(name, own)
			}
			paths = append(paths, count.next("images/", name, extension))
		}
	}
	for _, name := range meshes {
		if strings.TrimSpace(name) != "" {
			paths = append(paths, count.next("meshes/", name, ""))
		}
	}
	return paths
}

// numbering counts the items of each folder that share a name, in any letter case.
type numbering map[string]int

func (n numbering) next(folder, name, extension string) string {
	const longestFileName = 255
	stem := ""
	if strings.TrimSpace(name) != "" {
		stem = portable(norm.NFC.String(name)) + "_"
	}
	if len(stem+strconv.Itoa(n[folder+strings.ToLower(stem)])+extension) > longestFileName {
		stem = ""
	}
	key := folder + strings.ToLower(stem)
	n[key]++
	return folder + stem + strconv.Itoa(n[key]-1) + extension
}

// portable puts one _ for each run of what some system refuses in a file's name.
func portable(name string) string {
	first := len(name) - len(strings.TrimLeftFunc(name, unicode.IsSpace))
	end := len(strings.TrimRightFunc(name, func(c rune) bool { return c == '.' || unicode.IsSpace(c) }))
	var out strings.Builder
	inRun := false
	for i, c := range name {
		refused := i < first || i >= end || strings.ContainsRune(`/\<>:"|?*`, c) || unicode.In(c, unicode.Cc, unicode.Cf)
		if !refused {
			out.WriteRune(c)
		} else if !inRun {
			out.WriteByte('_')
		}
		inRun = refused
	}
	if isDevice(out.String()) {
		return "_" + out.String()
	}
	return out.String()
}

func isDevice(name string) bool {
	name, _, _ = strings.Cut(strings.ToUpper(name), ".")
	numbered := len(name) == 4 && (name[:3] == "COM" || name[:3] == "LPT") && name[3] >= '1' && name[3] <= '9'
	return numbered || slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CLOCK$"}, name)
}

// embeddedExtension is empty for an image that has a file of its own, or that Defold cannot read.
// An image in a buffer goes by its stated type, as Defold refuses one whose bytes say otherwise.
func (image item) embeddedExtension() string {
	scheme, _, _ := strings.Cut(image.uri, ":")
	_, payload, _ := strings.Cut(image.uri, ",")
	start, _ := base64.StdEncoding.DecodeString(payload[:min(len(payload), 8)])
	for _, format := range []struct{ extension, mimeType, signature string }{
		{".png", "image/png", "\x89PNG"}, {".jpg", "image/jpeg", "\xff\xd8\xff"}, {".ktx2", "image/ktx2", "\xabKTX"},
	} {
		if image.uri == "" && strings.EqualFold(image.mimeType, format.mimeType) ||
			strings.EqualFold(scheme, "data") && strings.HasPrefix(string(start), format.signature) {
			return format.extension
		}
	}
	return ""
}
