package project

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/syntax/gltf"
)

// resolveInModel looks for a path inside a glTF file, which Defold shows as a folder.
func (p *Project) resolveInModel(model, inner string) (r Resolution, isModel bool) {
	holder := p.Resolve(model)
	switch holder.Status {
	case WrongCase:
		return Resolution{Status: WrongCase, Actual: holder.Actual + "/" + inner}, true
	case Builtin, Ignored:
		return holder, true
	case Found:
	default:
		return r, false
	}
	r.Model = holder.File
	if read, err := holder.File.Model(); err != nil {
		return r, true
	} else if slices.Contains(read.Paths, inner) {
		r.Status = InModel
	} else if i := slices.IndexFunc(read.Paths, func(other string) bool { return strings.EqualFold(other, inner) }); i >= 0 {
		r.Status, r.Actual = WrongCase, model+"/"+read.Paths[i]
	}
	return r, true
}

func explainMissingInModel(resource string, f *File) string {
	model, inner := gltf.Split(resource)
	read, err := f.Model()
	if err != nil {
		return fmt.Sprintf("%s cannot be found, as %s cannot be read: %v", resource, model, err)
	}
	return fmt.Sprintf("%s has no %s%s", model, inner, diag.Suggest(inner, read.Paths))
}
