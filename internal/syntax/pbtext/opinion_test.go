package pbtext_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"google.golang.org/protobuf/encoding/prototext"
	"google.golang.org/protobuf/reflect/protodesc"
	"google.golang.org/protobuf/reflect/protoreflect"
	"google.golang.org/protobuf/types/descriptorpb"
	"google.golang.org/protobuf/types/dynamicpb"

	"github.com/refold/refold/internal/syntax/pbtext"
)

// An opinion is Google's prototext, reading a message of numbers n, strings s and blocks b.
type opinion struct {
	kind protoreflect.MessageDescriptor
}

func newOpinion(t testing.TB) opinion {
	t.Helper()
	var source descriptorpb.FileDescriptorProto
	if err := prototext.Unmarshal([]byte(`name: "m" message_type { name: "M"
		field { name: "n" number: 1 label: LABEL_REPEATED type: TYPE_DOUBLE }
		field { name: "s" number: 2 label: LABEL_REPEATED type: TYPE_BYTES }
		field { name: "b" number: 3 label: LABEL_REPEATED type: TYPE_MESSAGE type_name: ".M" }}`), &source); err != nil {
		t.Fatal(err)
	}
	file, err := protodesc.NewFile(&source, nil)
	if err != nil {
		t.Fatal(err)
	}
	return opinion{file.Messages().Get(0)}
}

// goOnly matches what Go's reader takes in another way than Java's, which the editor uses and we follow:
// a gap after a minus sign, a lone CR in a comment, and half of a surrogate pair.
var goOnly = regexp.MustCompile(`-[\s#]|#[^\n]*\r[^\n]|\\(u|U0000)[dD][89a-fA-F]`)

// compare requires what prototext accepts to be accepted, with the same contents.
func (o opinion) compare(t *testing.T, src []byte, tree *pbtext.Tree, err *pbtext.Error) {
	t.Helper()
	theirs := dynamicpb.NewMessage(o.kind)
	if prototext.Unmarshal(src, theirs) != nil || goOnly.Match(src) || err != nil && err.Cause == pbtext.TooLarge {
		return
	}
	if err != nil {
		t.Fatalf("prototext accepts %q, and we say: %v", src, err)
	}
	if got, want := ourContents(tree, pbtext.Root), o.contents(theirs); got != want {
		t.Fatalf("we read %q as %s, prototext as %s", src, got, want)
	}
}

func (o opinion) contents(m protoreflect.Message) string {
	list := func(i int) protoreflect.List { return m.Get(o.kind.Fields().Get(i)).List() }
	var texts, blocks []string
	for i := range list(1).Len() {
		texts = append(texts, string(list(1).Get(i).Bytes()))
	}
	for i := range list(2).Len() {
		blocks = append(blocks, o.contents(list(2).Get(i).Message()))
	}
	return spellContents(list(0).Len(), texts, blocks)
}

func ourContents(tree *pbtext.Tree, block pbtext.ID) string {
	var words int
	var texts, blocks []string
	for _, id := range children(tree, block) {
		switch tree.Kind(id) {
		case pbtext.Word:
			words++
		case pbtext.String:
			texts = append(texts, string(tree.Value(id)))
		case pbtext.Block:
			blocks = append(blocks, ourContents(tree, id))
		}
	}
	return spellContents(words, texts, blocks)
}

func spellContents(words int, texts, blocks []string) string {
	return fmt.Sprintf("{%d %q %s}", words, texts, strings.Join(blocks, ""))
}

// agreed is sources that both readers accept.
var agreed = []string{
	"n: -1.5e+3f, n: [.5, -inf, 010]; s: 'a\"' \"\\1\\x41\\u00e9\\n\" # c\n",
	"b { b: < s: [\"x\" 'y', ''] > n: [] } b [{}, <n:1>]\r\n",
}

func TestSecondOpinionReadsItsSeeds(t *testing.T) {
	o := newOpinion(t)
	for _, src := range agreed {
		if err := prototext.Unmarshal([]byte(src), dynamicpb.NewMessage(o.kind)); err != nil || goOnly.MatchString(src) {
			t.Errorf("%q would not be compared: %v", src, err)
		}
	}
}
