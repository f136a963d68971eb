package tiled

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// This file reads JSON into the elements that the same file would have in XML.

type jsonParser struct {
	*reader
	start   Place
	content []byte
	decoder *json.Decoder
}

func (r *reader) parseJSON(start Place, content []byte, wanted string) *element {
	p := &jsonParser{r, start, content, json.NewDecoder(bytes.NewReader(content))}
	p.decoder.UseNumber()
	holder := new(element)
	if p.value(holder, wanted, 0); r.err != nil {
		return nil
	}
	root := holder.children[0]
	root.name = root.get("type", wanted)
	r.reshape(root)
	return root
}

func (p *jsonParser) here() Place {
	return Place{p.start.Path, p.start.Offset + int(p.decoder.InputOffset())}
}

func (p *jsonParser) check(err error) {
	if err == nil || p.err != nil {
		return
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		p.failAt(Place{p.start.Path, p.start.Offset + len(p.content)}, "the file is cut short")
		return
	}
	at := p.here()
	// Only a look at the whole text gives a fault's offset in it.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(p.content, new(json.RawMessage))); ok {
		at.Offset, err = p.start.Offset+max(int(syntax.Offset)-1, 0), syntax
	}
	p.failAt(at, "bad JSON: %v", err)
}

// value reads a member: an object as a child, a list as that many members of the name, and all else as an attribute.
func (p *jsonParser) value(parent *element, name string, depth int) {
	if name == "data" && (parent.name == "layers" || parent.name == "chunks") {
		p.cells(parent)
		return
	}
	token, err := p.decoder.Token()
	if p.check(err); p.err != nil || token == nil {
		return
	}
	opening, nests := token.(json.Delim)
	if !nests {
		parent.attributes = append(parent.attributes, attribute{name, fmt.Sprint(token)})
		return
	}
	at := p.here()
	at.Offset--
	e := p.newElement(at, name, depth/2) // A list and an object in it make one level.
	if opening == '{' {
		parent.children = append(parent.children, e)
	}
	for p.err == nil && p.decoder.More() {
		if opening == '[' {
			p.value(parent, name, depth+1)
			continue
		}
		key, err := p.decoder.Token()
		if p.check(err); p.err == nil {
			p.value(e, fmt.Sprint(key), depth+1)
		}
	}
	_, err = p.decoder.Token()
	p.check(err)
}

// cells takes a layer's data in one piece, as it may have millions of numbers.
func (p *jsonParser) cells(parent *element) {
	var raw json.RawMessage
	if p.check(p.decoder.Decode(&raw)); bytes.HasPrefix(raw, []byte(`"`)) {
		var text string
		p.check(json.Unmarshal(raw, &text))
		parent.text = []byte(text)
	} else {
		parent.text = bytes.Trim(raw, "[]")
	}
}

// wrap moves the children of a name into a new child, and renames them.
func (e *element) wrap(name, outer, inner string) {
	wrapper := &element{Place: e.Place, name: outer, children: e.all(name)}
	for _, child := range wrapper.children {
		child.name = inner
	}
	if len(wrapper.children) > 0 {
		e.children = append(slices.DeleteFunc(e.children, func(child *element) bool { return child.name == inner }), wrapper)
	}
}

func (r *reader) reshape(e *element) {
	if e.child("propertytypes") != nil || e.child("tileproperties") != nil {
		r.failAt(e.Place, "this is the JSON of a Tiled older than 1.2; open it in Tiled and save it again")
	}
	for _, child := range e.children {
		switch child.name {
		case "properties":
			reshapeProperty(child)
			continue
		case "layers":
			kind := child.get("type", "")
			if child.name = strings.TrimPrefix(kind, "tile"); !LayerKind(child.name).isKnown() {
				r.failAt(child.Place, "the layer's type is %.40q, which is not one of Tiled's", kind)
			}
		case "tilesets", "tiles", "objects", "chunks":
			child.name = strings.TrimSuffix(child.name, "s")
		case "text":
			child.text = []byte(child.get("text", ""))
		}
		r.reshape(child)
	}
	e.wrap("properties", "properties", "property")
	e.wrap("animation", "animation", "frame")
	for _, shape := range []string{"polygon", "polyline"} {
		e.wrap(shape, shape, "corner")
	}
	for _, shape := range []string{"ellipse", "capsule", "point"} {
		if e.flag(shape, false) {
			e.children = append(e.children, &element{Place: e.Place, name: shape})
		}
	}
	if source := e.get("image", ""); source != "" {
		e.children = append(e.children, &element{Place: e.Place, name: "image", attributes: []attribute{{"source", source}, {"trans", e.get("transparentcolor", "")}}})
	}
	if e.name == "layer" {
		e.children = append(e.children, &element{Place: e.Place, name: "data", attributes: e.attributes, children: e.all("chunk"), text: e.text})
	}
}

// reshapeProperty gives a class its members, whose types JSON does not state, and a list its items.
func reshapeProperty(e *element) {
	if e.get("type", "") == "list" {
		for _, item := range e.all("value") {
			item.name = "item"
			reshapeProperty(item)
		}
	} else if value := e.child("value"); value != nil {
		e.children = []*element{membersOf(value)}
	}
}

func membersOf(value *element) *element {
	members := &element{Place: value.Place, name: "properties"}
	for _, a := range value.attributes {
		members.children = append(members.children, &element{Place: value.Place, name: "property", attributes: []attribute{{"name", a.name}, {"value", a.value}}})
	}
	for _, inner := range value.children {
		members.children = append(members.children, &element{
			Place: inner.Place, name: "property", attributes: []attribute{{"name", inner.name}, {"type", "class"}}, children: []*element{membersOf(inner)},
		})
	}
	return members
}
