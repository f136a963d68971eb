package explain

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// A site is a block of the example project, with the commands that make it.
type site struct {
	setup        []string
	file, target string
	prefix       string // of the paths of its fields
}

func (s site) then(verb, argument string) []string {
	words := []string{"refold", verb, s.file, quote(s.target), quote(argument)}
	if verb == "set" && s.target == "." {
		words = slices.Delete(words, 3, 4)
	}
	return append(slices.Clone(s.setup), strings.Join(words, " "))
}

// quote makes a word safe for a shell.
func quote(word string) string {
	if strings.ContainsAny(word, " \"[]{}*<>|&;$`\\()") {
		return "'" + word + "'"
	}
	return word
}

// site returns a block of the place that has the named field.
func (p *place) site(name string) site {
	own := recordOf("type", p.file.Extension)
	if p.parent == nil {
		return site{setup: own.setup, file: own.word(2), target: "."}
	}
	things := []*record{p.kind}
	if p.kind == nil {
		things = append(recordsOf("kind", p.file.Extension), recordsOf("entry", p.file.Extension)...)
	}
	for _, r := range things {
		if r.list() == p.stored() && r.offers(name) {
			return site{setup: slices.Concat(own.setup, r.setup), file: own.word(2), target: r.target()}
		}
	}
	s := p.parent.site(p.name)
	if p.field.Is(schema.Repeated) {
		s.setup = s.then("set", s.prefix+p.name+"="+"["+p.sample()+"]")
		s.prefix += p.name + "[0]."
	} else {
		s.prefix += p.name + "."
	}
	return s
}

func (p *place) record() *record {
	if p.field != nil {
		return recordOf("field", p.field.Owner().Name+"."+p.name)
	}
	return recordOf("field", p.parent.block().Name+"."+p.name)
}

func (p *place) example() []string {
	own := recordOf("type", p.file.Extension)
	switch {
	case p.parent == nil:
		return slices.Concat(own.setup, own.more, embedExample(p.file, own))
	case p.kind != nil:
		return slices.Concat(own.setup, p.kind.setup, p.kind.more)
	}
	if lines := p.givenExample(); lines != nil {
		return lines
	}
	if list := p.parent.field; list != nil && list.Is(schema.Repeated) && p.isInSample() && p.parent.site(p.name).prefix != "" {
		return p.parent.example()
	}
	if p.field != nil && p.field.Kind == schema.Block {
		for _, r := range slices.Concat(recordsOf("kind", p.file.Extension), recordsOf("entry", p.file.Extension)) {
			if strings.HasPrefix(r.list()+".", p.stored()+".") && len(r.setup)+len(r.more) > 0 {
				return slices.Concat(own.setup, r.setup, r.more)
			}
		}
	}
	s, operator := p.parent.site(p.name), "="
	if p.field != nil && p.field.Is(schema.Repeated) {
		operator = "+="
	}
	return s.then("set", s.prefix+p.name+operator+p.sample())
}

// givenExample returns the example that the source has for a field, or for a block around it.
func (p *place) givenExample() []string {
	if p.parent == nil || p.kind != nil {
		return nil
	}
	if lines := p.parent.givenExample(); lines != nil {
		return lines
	}
	if p.record().word(2) == "get" || p.field != nil && p.field.Is(schema.RuntimeOnly) {
		s := p.parent.site(p.name)
		return s.then("get", s.prefix+p.name)
	}
	return p.record().setup
}

// embedExample gives the fields of a type's new file to an embedded component.
func embedExample(t *schema.Type, r *record) []string {
	if t.Role != schema.Embeddable || len(r.more) > 0 || len(r.setup) == 0 {
		return nil
	}
	id := document.Stem(r.word(2))
	return []string{strings.Replace(r.setup[len(r.setup)-1], "new "+r.word(2), "add main/main.collection "+t.Extension+" score#"+id, 1)}
}

// sample returns a value for a field or a shortcut, other than its default.
func (p *place) sample() string {
	if r := p.record(); len(r.words) > 2 && r.word(2) != "get" {
		return strings.Join(r.words[2:], " ")
	} else if p.shortcut != nil {
		return p.shortcut.Example
	}
	f := p.field
	usual := cmp.Or(p.start(), spell(f, document.Node{}))
	switch message := f.Message(); {
	case f.Kind == schema.Bool, f.Is(schema.Switch):
		return fmt.Sprint(usual != "true")
	case f.Kind == schema.Enum:
		names := field.ShortNames(f.Enum())
		return names[(slices.Index(names, usual)+1)%len(names)]
	case f.Kind.IsInteger() && f.DefaultNumber > 0:
		return fmt.Sprint(2 * int(f.DefaultNumber))
	case f.Kind.IsInteger():
		return "4"
	case f.Kind.IsFloat():
		return "0.25"
	case f.Is(schema.Resource):
		return samplePath(p.name, f.Extensions)
	case message == nil:
		return "other"
	case f.Is(schema.Colour):
		return "#ff8800"
	case message.Name == "Quat":
		return "0,0,0.7071068,0.7071068"
	case strings.HasPrefix(p.name, "scale"):
		return "2,2"
	case message.Axes > 0:
		return "40,20"
	}
	return p.sampleBlock()
}

// isInSample reports whether a sample of the block around a field has it: if it must, or so as not to be empty.
func (p *place) isInSample() bool {
	f := p.field
	return f != nil && (f.Is(schema.Required) || f.Name == p.parent.field.Key || f.Index == 0 && f.Owner().Required == 0 && !f.Is(schema.Repeated))
}

// sampleBlock returns JSON with the fields that a block needs.
func (p *place) sampleBlock() string {
	block := value.ObjectOf()
	for _, child := range p.fields() {
		if f := child.field; child.isInSample() {
			v, err := value.Parse([]byte(child.sample()))
			if err != nil || f.Kind == schema.String || f.Kind == schema.Enum {
				v = value.Text(child.sample())
			}
			block.Members = append(block.Members, value.Field(f.Name, v))
		}
	}
	return string(block.AppendJSON(nil))
}

func samplePath(name string, extensions []string) string {
	if len(extensions) == 0 {
		return "/assets/" + name
	}
	known := map[string]string{"png": "/images/player.png", "go": "/main/coin.go", "gltf": "/builtins/assets/gltf/sphere.gltf"}
	return cmp.Or(known[extensions[0]], "/assets/other."+extensions[0])
}
