package extension

import (
	"bytes"
	"errors"
	"path"
	"slices"
	"strings"

	"github.com/emicklei/proto"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/schema"
)

// A declaration is a message or an enum of a .proto file.
type declaration struct {
	name, fullName   string // without and with the package
	file, outerClass string
	kind             schema.Kind
	comment          *proto.Comment
	elements         []proto.Visitee
}

type declarations []*declaration

func readProtos(files []File) (all declarations, faults []error) {
	for _, f := range files {
		if path.Ext(f.Path) != ".proto" {
			continue
		}
		parser := proto.NewParser(bytes.NewReader(text.DecodeUnicode(f.Content)))
		parser.Filename(f.Path)
		parsed, err := parser.Parse()
		if err != nil {
			firstLine, _, _ := strings.Cut(err.Error(), "\n")
			faults = append(faults, errors.New(firstLine))
			continue
		}
		top := declaration{file: f.Path, elements: parsed.Elements}
		for _, element := range parsed.Elements {
			if p, isPackage := element.(*proto.Package); isPackage {
				top.fullName = p.Name
			} else if o, isOption := element.(*proto.Option); isOption && o.Name == "java_outer_classname" {
				top.outerClass = o.Constant.Source
			}
		}
		all.addWithin(&top)
	}
	return all, faults
}

func (all *declarations) addWithin(outer *declaration) {
	for _, element := range outer.elements {
		d, name := *outer, ""
		if m, isMessage := element.(*proto.Message); isMessage && !m.IsExtend {
			name, d.kind, d.comment, d.elements = m.Name, schema.Block, m.Comment, m.Elements
		} else if e, isEnum := element.(*proto.Enum); isEnum {
			name, d.kind, d.comment, d.elements = e.Name, schema.Enum, e.Comment, e.Elements
		} else {
			continue
		}
		d.name, d.fullName = within(outer.name, name), within(outer.fullName, name)
		*all = append(*all, &d)
		all.addWithin(&d)
	}
}

func within(scope, name string) string { return strings.TrimPrefix(scope+"."+name, ".") }

func (all declarations) find(matches func(*declaration) bool) *declaration {
	if i := slices.IndexFunc(all, matches); i >= 0 {
		return all[i]
	}
	return nil
}

func (all declarations) registered(r registration) *declaration {
	return all.find(func(d *declaration) bool {
		return d.kind == schema.Block && d.name == r.message && (r.outerClass == "" || d.outerClass == "" || d.outerClass == r.outerClass)
	})
}

// resolve looks a field's type up from the innermost scope outwards. The engine's files are not
// in a library's zip, so a type of theirs has no declaration, only its name in the built-in tables.
func (all declarations) resolve(scope, name string) (own *declaration, builtIn string) {
	if absolute, found := strings.CutPrefix(name, "."); found {
		scope, name = "", absolute
	}
	for {
		fullName := within(scope, name)
		if own := all.find(func(d *declaration) bool { return d.fullName == fullName }); own != nil {
			return own, ""
		} else if schema.KindOf(fullName) != 0 {
			return nil, fullName
		} else if scope == "" {
			return nil, ""
		}
		scope = scope[:max(strings.LastIndexByte(scope, '.'), 0)]
	}
}
