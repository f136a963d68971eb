package document_test

import (
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/syntax/pbtext"
)

// commentsOf returns the comments of a text and of the strings in it that the document opens.
func commentsOf(d *document.Document) []string {
	var all []string
	add := func(src string) {
		tree, _ := pbtext.Parse([]byte(src))
		for _, span := range tree.Comments() {
			all = append(all, strings.TrimRight(src[span.Start:span.End], " \t"))
		}
	}
	add(string(d.Source()))
	d.Root().Walk(func(n document.Node) bool {
		if n.Opened().Exists() {
			add(n.Text())
		}
		return n.Counts()
	})
	slices.Sort(all)
	return all
}

func checkFormat(t reporter, d *document.Document) {
	extension := d.Type.Extension
	once := formatted(t, extension, string(d.Source()))
	after := parse(t, extension, once)
	if twice := formatted(t, extension, once); twice != once {
		t.Fatalf("%q gives\n%s\nand then\n%s", d.Source(), once, twice)
	}
	if meaning(d) != meaning(after) {
		t.Fatalf("%q meant\n%s\nand now means\n%s", d.Source(), meaning(d), meaning(after))
	}
	if !slices.Equal(commentsOf(d), commentsOf(after)) {
		t.Fatalf("%q has other comments now:\n%s", d.Source(), once)
	}
}

func FuzzFormat(f *testing.F) {
	for _, c := range formats {
		f.Add(c.extension, c.src)
		f.Add(c.extension, c.want)
	}
	for _, c := range edits {
		f.Add(c.extension, c.src)
	}
	f.Fuzz(func(t *testing.T, extension, src string) {
		if schema.TypeByExtension(extension) == nil {
			extension = "sprite"
		}
		d := read(extension, src)
		printed, err := d.Format()
		if err == nil {
			checkFormat(t, d)
		}
		// A last space takes the source off the printer's short way, and must change nothing.
		other, otherErr := document.Reprint(d.Name, d.Type, []byte(src+" "), (*document.Document).Format)
		if (err == nil) != (otherErr == nil) || !bytes.Equal(printed, other) {
			t.Fatalf("%q gives %q, %v, and with a last space %q, %v", src, printed, err, other, otherErr)
		}
	})
}

// editAny makes the change that three bytes choose, to a file that may be wrong in any way but its syntax.
func editAny(root node, where, which, how byte) {
	var blocks []node
	root.Walk(func(n node) bool {
		if n.Message() != nil && n.Counts() {
			blocks = append(blocks, n)
		}
		return n.Counts()
	})
	n := blocks[int(where)%len(blocks)]
	fields := n.Message().Fields
	if len(fields) == 0 {
		return
	}
	switch f := &fields[int(which)%len(fields)]; {
	case how%4 == 0:
		n.Unset(f.Name)
	case how%4 == 1:
		n.Get(f.Name).Remove()
	case f.Is(schema.Repeated) && how%4 == 2:
		n.SortList(f.Name)
	case f.Is(schema.Repeated) && f.Kind == schema.Block:
		n.Append(f.Name)
	case f.Is(schema.Repeated):
		n.AppendValue(f.Name, f.Default)
	case f.Kind == schema.Block:
		n.Ensure(f.Name)
	case f.Kind.IsFloat() && how%4 == 2:
		n.SetFloat(f.Name, 2.5)
	default:
		n.Set(f.Name, f.Default)
	}
}

func FuzzEdit(f *testing.F) {
	choices := []byte{0, 1, 3, 1, 0, 2, 2, 3, 3, 0, 5, 0}
	for _, c := range formats {
		f.Add(c.extension, c.src, choices)
	}
	for _, c := range edits {
		f.Add(c.extension, c.src, choices)
	}
	removeType := []byte{1, 1, 1}
	f.Add("go", `embedded_components { type: "sprite" data: "offset: 1" }`, removeType)
	f.Fuzz(func(t *testing.T, extension, src string, choices []byte) {
		if schema.TypeByExtension(extension) == nil {
			extension = "collection"
		}
		d := read(extension, src)
		if d.Err() != nil || len(choices) > 60 {
			return
		}
		for ; len(choices) >= 3; choices = choices[3:] {
			editAny(d.Root(), choices[0], choices[1], choices[2])
		}
		out := written(t, d)
		if got, want := meaning(read(extension, out)), meaning(d); got != want {
			t.Fatalf("%q became %q, which means\n%s\nand not\n%s", src, out, got, want)
		}
	})
}
