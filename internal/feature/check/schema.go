package check

import (
	"errors"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

var (
	unreadable = fault("unreadable", "A file cannot be read.",
		"Its permissions forbid it, it is too large, or it is a library archive that is damaged. refold fetch downloads a library again.")
	syntax = blocking("syntax", "The text does not parse, in the file or in its embedded data.",
		"The editor cannot open the file. Common causes are Git conflict markers, JSON, // or -- comments, a line break inside a string and a decimal comma.")
	doubledBackslash = blocking("doubled-backslash", `A line of embedded data ends in \"\\n" where it needs \"\n".`,
		`After the quote that closes an embedded component's data, the text is one level further out, so its line break takes one backslash. check --fix mends it.`)
	byteOrderMark = blocking("byte-order-mark", "The file starts with a byte-order mark.",
		"Defold's parser takes the mark for part of the first name. Save the file as UTF-8 without BOM; check --fix removes it, and so does fmt outside game.project.")
	valueType = blocking("value-type", "A value does not suit its field.",
		"Strings need quotes, enum values must not have them, and a whole-number field takes no fraction, not even .0.")
	missingField = blocking("missing-field", "A required field is absent.",
		"The editor refuses the file. Setting the field adds it.")
	misspelledField = blocking("misspelled-field", "A field's name is a near miss of a known one.",
		"Defold refuses fields that it does not know. Correct the name to the suggested one.")
	misspelledEnum = blocking("misspelled-enum", "An enum value is a near miss of a known one.",
		"In a file, an enum value is the full name in capitals. Set the field again to have it spelled out.")
	unknownField = doubt("unknown-field", "refold's schema lacks a field.",
		"A newer Defold or an extension may know it, and refold keeps it. An editor that does not know it refuses the file.")
	unknownEnum = doubt("unknown-enum", "refold's schema lacks an enum value.",
		"A newer Defold may know it, and refold keeps it. An editor that does not know it refuses the file.")
	duplicateField = doubt("duplicate-field", "A field that takes one value is given twice.",
		"The last value wins, and two blocks merge. This often follows a merge by hand. fmt keeps the value that counts.")
	runtimeField = doubt("runtime-field", "A field that the build fills in stands in a source file.",
		"The editor drops it on its next save. upgrade removes it.")
)

func (p *pass) byteOrderMark(source []byte) {
	if text.BOMLength(source) > 0 {
		p.add(byteOrderMark, p.file.FindingAt(0), "the file starts with a byte-order mark, which Defold cannot read")
		p.mendBytes("Remove the byte-order mark", text.Span{End: len(text.BOM)}, "")
	}
}

func (p *pass) document() {
	doc, err := p.file.Parsed()
	if err != nil {
		p.cannotRead(err)
		return
	}
	p.byteOrderMark(doc.Source())
	for _, f := range doc.Faults() {
		if f.Rule() == doubledBackslash.ID {
			p.add(doubledBackslash, doc.Describe(f), f.Message)
			p.mendBytes("Remove the second backslash", f.Span, "")
		} else {
			p.add(syntax, doc.Describe(f), f.Message)
		}
	}
	if len(doc.Faults()) > 0 {
		for _, r := range paths.Glimpsed(p.file, doc.Source(), nil) {
			p.reference(r)
		}
	}
	p.library(doc.Root(), doc.Type)
	p.typeInRelease(doc.Type)
	p.block(doc.Root(), doc.Root().Message())
}

func (p *pass) cannotRead(err error) {
	if f, ok := errors.AsType[*diag.Finding](err); ok {
		p.add(unreadable, f, f.Message)
	}
}

// block judges a block and all below it, and reports whether its own fields are sound.
func (p *pass) block(block document.Node, message *schema.Message) (sound bool) {
	if message == nil {
		return true
	}
	var seen, meant, faulty, naming uint64
	for child := range block.Children() {
		f := child.Field()
		if f == nil {
			if intended := p.unknown(child, message); intended != nil {
				meant |= 1 << intended.Index
			}
			continue
		}
		if seen&(1<<f.Index) != 0 && !f.Is(schema.Repeated) {
			outcome := "this one wins"
			if f.Kind == schema.Block {
				outcome = "the two are merged"
			}
			p.report(duplicateField, child, "%s is given twice; %s", f.Name, outcome).Related = related(block.List(f.Name)[0], "first given here")
		}
		if seen |= 1 << f.Index; f.Names != "" && !f.Is(schema.Structural) {
			naming |= 1 << f.Index
		}
		if !p.field(child, f) {
			faulty |= 1 << f.Index
		}
	}
	if missing := message.Required &^ (seen | meant); missing != 0 {
		var names []string
		for i := range message.Fields {
			if missing&(1<<i) != 0 {
				names = append(names, message.Fields[i].Name)
			}
		}
		p.report(missingField, block, "%s lacks the required %s", describe(block), strings.Join(names, ", "))
		faulty |= missing
	}
	faulty |= meant
	for i := 0; faulty>>i != 0; i++ {
		if faulty&(1<<i) != 0 && hidesRules(message.Name, &message.Fields[i]) {
			return false
		}
	}
	for i := 0; naming>>i != 0; i++ {
		if f := &message.Fields[i]; naming&^faulty&(1<<i) != 0 {
			for n := range block.Each(f.Name) {
				p.names(n, f)
			}
		}
	}
	if rules := rulesFor(message.Name); rules != nil {
		rules(p, block)
	}
	return faulty == 0
}

func describe(block document.Node) string {
	switch {
	case block.Name() != "":
		return "the " + block.Name() + " block"
	case block.Parent().Exists():
		return "the embedded data"
	}
	return "the file"
}

func (p *pass) field(n document.Node, f *schema.Field) (sound bool) {
	if problem := n.Problem(); problem != "" {
		p.report(valueType, n, "%s", problem)
		return false
	}
	p.fieldInRelease(n, f)
	if f.Is(schema.RuntimeOnly) {
		if !n.IsDefault() { // older editors wrote empty ones themselves
			p.report(runtimeField, n, "%s is filled in by the build and does not belong in a source file", f.Name)
		}
		return true
	}
	switch f.Kind {
	case schema.Block:
		if f.Is(schema.Repeated) && p.inFocus(n) || !f.Is(schema.Repeated) && n.Counts() {
			// What holds a vector or a list of shapes is judged on it; one bad entry does not hide the others' faults.
			return p.block(n, f.Message()) || f.Is(schema.Repeated) && n.Parent().Name() == ""
		}
	case schema.Enum:
		return !n.UnknownEnum() || p.unknownEnum(n, f)
	case schema.String:
		if data := n.Opened(); data.Exists() {
			p.block(data, data.Message())
			if data.Message() == nil {
				p.unknownData(data)
			}
		} else if r, ok := paths.OfNode(p.file, n); ok && n.Counts() {
			p.reference(r)
		}
	}
	return true
}

// unknown reports a field that the schema lacks, and returns the one that was meant, if it is a typo.
func (p *pass) unknown(n document.Node, message *schema.Message) *schema.Field {
	p.unknownData(n)
	intended := message.Field(diag.NearMiss(n.Name(), message.FieldNames()))
	// Beside the field that it resembles, a name is more likely a new field, such as scale3 beside scale.
	if intended == nil || !intended.Is(schema.Repeated) && n.Parent().Has(intended.Name) && strings.HasPrefix(n.Name(), intended.Name) {
		p.report(unknownField, n, "refold does not know the field %q; it is kept, but only a Defold that knows it can read the file%s",
			n.Name(), diag.DidYouMean(diag.Nearest(n.Name(), message.FieldNames())))
		return nil
	}
	p.report(misspelledField, n, "no field %q%s", n.Name(), diag.DidYouMean(intended.Name))
	return intended
}

// unknownData notes the files that something outside the schema seems to use.
func (p *pass) unknownData(n document.Node) {
	n.Walk(func(n document.Node) bool {
		if r, ok := paths.OfNode(p.file, n); ok {
			p.reference(r)
		}
		return true
	})
}

func (p *pass) unknownEnum(n document.Node, f *schema.Field) (sound bool) {
	given, names := n.Text(), f.Enum().Names()
	intended := diag.NearMiss(given, names)
	for _, name := range names {
		if intended == "" && strings.HasSuffix(name, "_"+strings.ToUpper(given)) {
			intended = name
		}
	}
	// A name that differs only in a number, such as KEY_F13, continues a series.
	withoutDigits := strings.NewReplacer("0", "", "1", "", "2", "", "3", "", "4", "", "5", "", "6", "", "7", "", "8", "", "9", "")
	if intended == "" || withoutDigits.Replace(intended) == withoutDigits.Replace(given) {
		p.report(unknownEnum, n, "refold does not know the %s %s; it is kept, but only a Defold that knows it can read the file", f.Name, given)
	} else {
		p.report(misspelledEnum, n, "%s has no value %s%s", f.Name, given, diag.DidYouMean(intended))
	}
	return false
}
