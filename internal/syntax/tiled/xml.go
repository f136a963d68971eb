package tiled

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
)

func charsetReader(label string, input io.Reader) (io.Reader, error) {
	switch strings.ToLower(label) {
	case "utf-16", "utf8", "us-ascii": // The first has been decoded already.
		return input, nil
	case "iso-8859-1", "latin1", "windows-1252":
		return charmap.Windows1252.NewDecoder().Reader(input), nil
	}
	return nil, errors.New("save the file as UTF-8")
}

func (r *reader) parseXML(start Place, content []byte) *element {
	decoder := xml.NewDecoder(bytes.NewReader(content))
	decoder.CharsetReader = charsetReader
	here := func() Place { return Place{start.Path, start.Offset + min(int(decoder.InputOffset()), len(content))} }
	var open []*element
	for r.err == nil {
		at := here()
		token, err := decoder.Token()
		if syntax, ok := errors.AsType[*xml.SyntaxError](err); errors.Is(err, io.EOF) || ok && (strings.HasPrefix(syntax.Msg, "unexpected EOF") || isCutInLetter(content)) {
			r.failAt(here(), "the file is cut short")
		} else if ok {
			r.failAt(here(), "bad XML: %s", syntax.Msg)
		} else if err != nil {
			r.failAt(at, "bad XML: %s", strings.TrimPrefix(err.Error(), "xml: "))
		}
		var parent *element
		if len(open) > 0 {
			parent = open[len(open)-1]
		}
		switch token := token.(type) {
		case xml.StartElement:
			open = append(open, r.startElement(token, at, parent, len(open)))
		case xml.EndElement:
			if open = open[:len(open)-1]; len(open) == 0 {
				return parent
			}
		case xml.CharData:
			if parent != nil && (parent.name == "data" || parent.name == "chunk" || parent.name == "text" || parent.name == "property") {
				parent.text = append(parent.text, token...)
			}
		}
	}
	return nil
}

func (r *reader) startElement(token xml.StartElement, at Place, parent *element, depth int) *element {
	var e *element
	isCell := token.Name.Local == "tile" && parent != nil && (parent.name == "data" || parent.name == "chunk")
	if isCell {
		e = new(element)
	} else {
		e = r.newElement(at, token.Name.Local, depth)
	}
	for _, a := range token.Attr {
		e.attributes = append(e.attributes, attribute{a.Name.Local, a.Value})
	}
	if isCell { // There may be millions, so they are kept as CSV.
		parent.text = append(append(parent.text, e.get("gid", "0")...), ',')
	} else if parent != nil {
		parent.children = append(parent.children, e)
	}
	return e
}

func isCutInLetter(content []byte) bool {
	last, _ := utf8.DecodeLastRune(content)
	return last == utf8.RuneError
}
