package move

import (
	"context"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
	"github.com/refold/refold/internal/syntax/ini"
)

// A plan is the edits that one file needs. Making one changes nothing, so that all can be made at once.
type plan struct {
	file    *project.File
	values  []newValue    // in a text-format file
	splices []text.Splice // in any other
	keys    []newKey      // for game.project to gain
	err     error
}

type newValue struct {
	node document.Node
	text string
}

type newKey struct {
	key   settings.Key
	value string
}

func (m *mover) plan(ctx context.Context, files []*project.File) ([]plan, error) {
	all := make([]plan, len(files))
	err := parallel.Each(ctx, "finding references", len(files), func(i int) {
		if all[i] = m.planFile(files[i]); all[i].isEmpty() && len(files) > project.ManyFiles {
			files[i].Release()
		}
	})
	if err != nil {
		return nil, err
	}
	var plans []plan
	for _, p := range append(all, m.planList(project.IgnoreName), m.planList(unloadName), m.planConfig()) {
		if p.err != nil {
			return nil, p.err
		} else if !p.isEmpty() {
			plans = append(plans, p)
		}
	}
	return plans, nil
}

func (m *mover) planFile(f *project.File) plan {
	p := plan{file: f}
	if !paths.MayHave(f) {
		return p
	}
	var content []byte
	var err error
	if !gltf.IsModel(f.Path) { // of which only the start is read
		content, err = f.Bytes()
	}
	switch {
	case err != nil:
		m.workspace.Notef("%v; if it names %s, that is not changed", err, m.routes[0].from)
	case f.Type != nil:
		m.planDocument(&p)
	case f.IsSettings():
		m.planSettings(&p, content)
	default:
		for _, r := range paths.Of(f) {
			m.planReference(&p, r)
		}
	}
	return p
}

func (m *mover) planDocument(p *plan) {
	doc, err := p.file.Parsed()
	if p.err = err; err != nil || p.file.IsGoSource() {
		return
	}
	for _, r := range paths.Of(p.file) {
		if to := m.follow(r.Name); to != r.Name {
			p.values = append(p.values, newValue{r.Node, to})
		}
	}
	if faults := doc.Faults(); len(faults) > 0 {
		if from := m.routes[0].from; len(p.values) > 0 || len(mentions(roughlyDecoded(doc.Source()), from)) > 0 {
			fault := doc.Describe(faults[0])
			fault.Message += "; the file mentions " + from + ", so it must parse before that can move"
			p.err = fault
		}
		return
	}
	for entry := range doc.Root().Each("path_settings") { // the patterns of texture profiles
		if pattern := entry.Get("path"); m.carrySpelled(pattern.Text()) != pattern.Text() {
			p.values = append(p.values, newValue{pattern, m.carrySpelled(pattern.Text())})
		}
	}
}

var escape = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\+([0-3][0-7]{2}|['"])`) })

// roughlyDecoded undoes the escapes that a path can have, at any depth, in text that does not parse.
func roughlyDecoded(source []byte) string {
	return escape().ReplaceAllStringFunc(string(text.Searchable(source)), func(escaped string) string {
		escaped = strings.TrimLeft(escaped, `\`)
		if code, err := strconv.ParseUint(escaped, 8, 8); err == nil {
			return string([]byte{byte(code)})
		}
		return escaped
	})
}

// planReference plans for a reference outside the text format, which may depend on where its own file is.
func (m *mover) planReference(p *plan, r index.Use) {
	holder, to := p.file.Resource(), m.follow(r.Name)
	newHolder := m.carry(holder)
	if r.Form != index.Relative && to == r.Name || r.Form == index.Relative && relative(holder, r.Name) == relative(newHolder, to) {
		return
	}
	leadsSomewhere := r.Target() != nil || m.project.Resolve(r.Name).Usable()
	if to == r.Name && !leadsSomewhere {
		return // it may be meant for the new place
	}
	if splice, err := paths.Spell(r, to, newHolder); err == nil {
		p.splices = append(p.splices, splice)
	} else if leadsSomewhere {
		p.refuse(r.Finding(), err.Error())
	}
}

func relative(holder, resource string) string {
	way, _ := filepath.Rel(filepath.FromSlash(path.Dir(holder)), filepath.FromSlash(resource)) // both start at the root
	return way
}

func (p *plan) isEmpty() bool { return len(p.values)+len(p.splices)+len(p.keys) == 0 }

func (p *plan) splice(span text.Span, spelled string) {
	p.splices = append(p.splices, text.Splice{Start: span.Start, End: span.End, Text: []byte(spelled)})
}

// refuse keeps the first reason.
func (p *plan) refuse(at *diag.Finding, reason string) {
	if p.err == nil {
		at.Severity, at.Message = diag.Error, reason
		p.err = at
	}
}

func (p *plan) stage() error {
	if len(p.values) > 0 {
		for _, v := range p.values {
			v.node.SetValue(v.text)
		}
		return nil
	}
	content, err := p.file.Bytes()
	if err == nil && gltf.IsModel(p.file.Path) {
		content, err = gltf.Apply(content, p.splices)
	} else if err == nil {
		content, err = text.Apply(content, p.splices)
	}
	for i := 0; err == nil && i < len(p.keys); i++ {
		file := ini.Parse(content)
		err = file.Set(p.keys[i].key.Section, p.keys[i].key.Name, p.keys[i].value)
		content = file.Bytes()
	}
	if err == nil {
		p.file.Write(content)
	}
	return err
}
