package move

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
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

// plan returns the edits of all files but Lua's. Ignored has the ignored paths among what moves.
func (m *mover) plan(ignored []string) (plans []plan, err error) {
	if err := m.checkUnparsed(); err != nil {
		return nil, err
	}
	uses, err := m.users()
	if err != nil {
		return nil, err
	}
	others, err := m.pathHolders(ignored)
	if err != nil {
		return nil, err
	}
	for _, u := range uses {
		if u.File.Type == nil {
			others = append(others, u.File)
		} else if _, err := u.File.Root(); err == nil && m.follow(u.Name) != u.Name {
			if len(plans) == 0 || plans[len(plans)-1].file != u.File {
				plans = append(plans, plan{file: u.File})
			}
			last := &plans[len(plans)-1]
			last.values = append(last.values, newValue{u.Node, m.follow(u.Name)})
		}
	}
	planned := map[*project.File]bool{}
	for _, f := range others {
		if !planned[f] && !f.IsLua() {
			plans, planned[f] = append(plans, m.planFile(f)), true
		}
	}
	plans = append(plans, m.planList(project.IgnoreName), m.planList(unloadName), m.planConfig())
	plans = append(plans, m.planRecords()...)
	for _, p := range plans {
		if p.err != nil && !p.file.IsIgnored() {
			return nil, p.err
		}
	}
	return plans, nil
}

// pathHolders returns the files that may have to change although no reference in them leads to what moves:
// those with patterns or keys of their own, and those that move and may have relative paths.
func (m *mover) pathHolders(ignored []string) ([]*project.File, error) {
	files, err := m.index.FilesWith(m.project, "project", "settings", "texture_profiles")
	if err != nil || m.made {
		return files, err
	}
	for _, resource := range append(ignored, m.routes[0].from) {
		// A link that leads nowhere has no files, and checkLibraries reports a folder that cannot be listed.
		moving, _ := m.workspace.FilesUnder(m.project.Path(resource))
		for _, f := range moving {
			if f.Type == nil && f.Project().Root == m.project.Root {
				files = append(files, f)
			}
		}
	}
	return files, nil
}

func (m *mover) planFile(f *project.File) plan {
	p := plan{file: f}
	switch {
	case f.Type != nil:
		m.planPatterns(&p)
	case f.HoldsSettings():
		m.planSettings(&p)
	default:
		for _, u := range m.index.PathsIn(f) {
			m.planReference(&p, u)
		}
	}
	return p
}

// planPatterns plans for the patterns of texture profiles.
func (m *mover) planPatterns(p *plan) {
	root, err := p.file.Root()
	if err != nil {
		return
	}
	for entry := range root.Each("path_settings") {
		if pattern := entry.Get("path"); m.carrySpelled(pattern.Text()) != pattern.Text() {
			p.values = append(p.values, newValue{pattern, m.carrySpelled(pattern.Text())})
		}
	}
}

// checkUnparsed refuses a move that is mentioned by a file of the game that does not parse.
func (m *mover) checkUnparsed() error {
	files, err := m.index.Unparsed(m.project)
	from := m.routes[0].from
	for _, f := range files {
		doc, unreadable := f.Parsed()
		if unreadable != nil {
			continue // noteMentions tells of it
		}
		named := slices.ContainsFunc(m.index.PathsIn(f), func(u index.Use) bool { return m.follow(u.Name) != u.Name })
		if !named && !isMentioned(roughlyDecoded(doc.Source()), from) {
			continue
		}
		fault := doc.Describe(doc.Faults()[0])
		if !f.IsIgnored() {
			fault.Message += "; the file mentions " + from + ", so it must parse before that can move"
			return fault
		}
		m.workspace.Notef("%s: this ignored file does not parse, so its mention of %s is not changed", fault.Place, from)
	}
	return err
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
	if r.Form != index.Relative && !m.changes(r) || r.Form == index.Relative && relative(holder, r.Name) == relative(newHolder, to) {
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
		p.err = refusal(at, reason)
	}
}

func refusal(at *diag.Finding, reason string) error {
	at.Severity, at.Message = diag.Error, reason
	return at
}

func stageAll(plans []plan) error {
	for _, p := range plans {
		if err := p.stage(); err != nil {
			return err
		}
	}
	return nil
}

func (p *plan) stage() error {
	if p.isEmpty() {
		return nil
	}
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
