package edit

import (
	"bytes"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/edit/starters"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// startFrom stages the file as a copy of the one that --from names, under its own name.
func (o *create) startFrom(c *verb.Call, f *project.File) error {
	source, builtin, err := o.source(c, f)
	if err != nil {
		return err
	}
	if source == nil {
		err = o.startMaterial(c, f, builtin)
	} else {
		err = copyContents(f, source)
	}
	if err != nil || f.IsSettings() {
		return err
	}
	root, err := f.Root()
	if name := root.Get("name"); err == nil && name.Field() != nil && name.IsQuoted() {
		name.SetValue(document.Stem(f.Path))
	}
	return err
}

// source returns the file to start from, or else the path of a built-in one whose contents are not at hand.
func (o *create) source(c *verb.Call, f *project.File) (source *project.File, builtin string, err error) {
	onDisk, err := c.File(o.from)
	if err == nil && onDisk.Exists() {
		return onDisk, "", nil
	}
	resource, err := f.ToResource(o.from)
	if err != nil {
		if onDisk != nil {
			_, err = onDisk.Bytes()
		}
		return nil, "", err
	}
	if f.Project().Resolve(resource).Status == project.Builtin {
		return nil, resource, nil
	}
	source, err = f.Project().Open(resource)
	return source, "", err
}

func copyContents(f, source *project.File) error {
	content, err := source.Bytes()
	switch {
	case err != nil:
		return err
	case f.IsSettings() && source.HoldsSettings():
	case f.Type == nil || source.Type == nil || f.Type.Message().Name != source.Type.Message().Name:
		return errOtherType(f, source.Name)
	default:
		if _, err := source.Root(); err != nil {
			return err
		}
	}
	f.Write(bytes.Clone(content[text.BOMLength(content):])) // Defold refuses a byte-order mark.
	return nil
}

func errOtherType(f *project.File, source string) error {
	return f.Errorf("cannot start from %s, which is another type of file", source)
}

// startMaterial stages a material that works as a built-in one does, with shaders of its own beside it.
func (o *create) startMaterial(c *verb.Call, f *project.File, builtin string) error {
	material, err := starters.Files.ReadFile(strings.TrimPrefix(builtin, "/builtins/materials/"))
	switch {
	case schema.Extension(builtin) != schema.Extension(f.Path):
		return errOtherType(f, builtin)
	case err != nil:
		return f.Errorf("%s is built into Defold, and refold does not have its contents; copy it in the editor. "+
			"Only sprite.material, gui.material and model.material in /builtins/materials have starters", builtin)
	case f.Resource() == "":
		return f.Errorf("is in no project, so it cannot name its shaders")
	}
	f.Write(material)
	root, err := f.Root()
	if err != nil {
		return err
	}
	for _, program := range [][2]string{{"vertex_program", ".vp"}, {"fragment_program", ".fp"}} {
		name, extension := program[0], program[1]
		if slices.ContainsFunc(o.fields, func(given value.Member) bool { return given.Name == name }) {
			continue
		}
		code, err := starters.Files.ReadFile(document.Stem(path.Base(builtin)) + extension)
		if err != nil {
			return err
		}
		shader, err := shaderFile(c, f, extension, code)
		if err != nil {
			return err
		}
		shader.Write(code)
		root.Set(name, shader.Resource())
	}
	return nil
}

// shaderFile returns the file for a material's shader. It takes a numbered name rather than another file's place.
func shaderFile(c *verb.Call, material *project.File, extension string, code []byte) (*project.File, error) {
	folder, stem := filepath.Dir(material.Path), document.Stem(material.Path)
	free := model.FreeID(stem, func(name string) bool {
		at := filepath.Join(folder, name+extension)
		if c.IsLink(at) {
			return true
		} else if c.Exists(at) {
			present, _ := c.At(at).Bytes()
			return !bytes.Equal(present, code)
		}
		return slices.ContainsFunc(c.Entries(folder), func(other string) bool { return strings.EqualFold(other, name+extension) })
	})
	if free != stem {
		c.Notef("%s%s exists and is left as it is, so the new shader is %s%[2]s", stem, extension, free)
	}
	return c.Derived(filepath.Join(folder, free+extension))
}

// copyOther leaves a file that has no fields, such as a script, to cp, which knows the relative paths in it.
func (o *create) copyOther(c *verb.Call, f *project.File) error {
	if schema.Extension(o.from) != schema.Extension(f.Path) {
		return errOtherType(f, o.from)
	} else if len(o.fields) > 0 {
		return diag.Usagef("%s has no fields to set", f.Name)
	}
	op, args, err := c.Table.Parse([]string{"cp", "--", o.from, o.File})
	if err == nil {
		_, err = c.Do(op, args)
	}
	return err
}
