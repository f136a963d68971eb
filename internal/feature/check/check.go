// Package check finds what is wrong with a project's files. Edits are judged by the same rules.
package check

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/gltf"
)

// Rule is one kind of finding.
type Rule struct {
	ID       string
	Severity diag.Severity
	// Blocks says that the fault breaks the file itself, so an edit that causes it is refused.
	// After any other finding the file is only incomplete, or the fault lies in another.
	Blocks  bool
	Summary string
	Help    string // why it matters, and what to do
}

var rules []*Rule

func define(id string, severity diag.Severity, blocks bool, summary, help string) *Rule {
	rules = append(rules, &Rule{id, severity, blocks, summary, help})
	return rules[len(rules)-1]
}

func blocking(id, summary, help string) *Rule { return define(id, diag.Error, true, summary, help) }
func fault(id, summary, help string) *Rule    { return define(id, diag.Error, false, summary, help) }
func doubt(id, summary, help string) *Rule    { return define(id, diag.Warning, false, summary, help) }

// Rules returns every rule, by id.
func Rules() []*Rule {
	return slices.SortedFunc(slices.Values(rules), func(a, b *Rule) int { return strings.Compare(a.ID, b.ID) })
}

// RuleByID returns the rule with that id, or nil.
func RuleByID(id string) *Rule {
	if i := slices.IndexFunc(rules, func(r *Rule) bool { return r.ID == id }); i >= 0 {
		return rules[i]
	}
	return nil
}

// A pass checks one file.
type pass struct {
	*Checker
	file    *project.File
	project *project.Project
	focus   *text.Span // for an edit, the stretch that changed; entries outside it are not opened

	result
	repairs  []repair
	searches int // for suggestions, so far
	reported map[string]bool
}

// mostSearches is how many findings of a file get a suggestion from among the project's own names.
// Thousands of faults that each search thousands of names would take minutes.
const mostSearches = 100

func (p *pass) maySearch() bool {
	p.searches++
	return p.searches <= mostSearches
}

// hint returns what suggest does, or nothing once the file has had its share of searches.
func (p *pass) hint(suggest func() string) string {
	if !p.maySearch() {
		return ""
	}
	return suggest()
}

// A result is what is kept of a pass. It holds no nodes, so the file's memory can go.
type result struct {
	findings []diag.Finding
	links
	unjudged unjudged

	// Only the judge of an edit needs these.
	doubts []unsureUse
	meant  map[role]bool
}

// Checker checks the files of one workspace, which must not change meanwhile. It is safe for many goroutines.
type Checker struct {
	index   *index.Index
	judging bool // an edit is being judged, so nothing is read only to give advice
	recalls bool // record which names mean something, to see what an edit takes away

	results     memo[result]
	graph       memo[links]
	shaders     memo[*shader]
	sheets      memo[int]
	materials   memo[materialFacts]
	pages       memo[paging]
	glyphs      memo[[]rune]
	mediaFaults memo[error]
	limits      memo[census]            // for each game.project
	byName      memo[map[string]string] // for each game.project, its files by their base names
}

// memo keeps one value for each file. Two goroutines may both work one out.
type memo[T any] struct{ values sync.Map }

func (m *memo[T]) peek(f *project.File) (T, bool) {
	stored, known := m.values.Load(f)
	value, _ := stored.(T) // a nil error has no type
	return value, known
}

func (m *memo[T]) get(f *project.File, compute func() T) T {
	if value, known := m.peek(f); known {
		return value
	}
	computed := compute()
	m.values.Store(f, computed)
	return computed
}

func (c *Checker) run(f *project.File, focus *text.Span) *pass {
	p := &pass{Checker: c, file: f, project: f.Project(), focus: focus}
	if c.recalls {
		p.meant = map[role]bool{}
	}
	switch {
	case f.Type != nil:
		if !f.IsGoSource() {
			p.document()
		}
	case f.IsSettings():
		p.settings()
		p.libraries()
		fallthrough
	case paths.MayHave(f) && !gltf.IsModel(f.Path):
		p.plainText()
	}
	return p
}

// plainText judges a file that is not in Defold's text format.
func (p *pass) plainText() {
	references := paths.Of(p.file)
	switch source, err := p.file.Bytes(); {
	case err != nil:
		p.cannotRead(err)
	case p.file.IsLua():
		p.lua(source)
	case schema.Extension(p.file.Path) == "fnt":
		p.bitmapFont(source)
		references = references[:min(1, len(references))] // Defold reads only the first page
	}
	p.scriptInRelease()
	for _, r := range references {
		p.reference(r)
	}
	if p.file.IsLua() {
		p.dropIgnored()
	}
}

func (c *Checker) result(f *project.File) result {
	return c.results.get(f, func() result { return c.run(f, nil).result })
}

// Alone returns the findings of one file, leaving out those that need the whole project.
func Alone(x *index.Index, f *project.File) []diag.Finding {
	return (&Checker{index: x, judging: true}).run(f, nil).findings
}

func hasRules(f *project.File) bool { return paths.MayHave(f) || f.IsSettings() }

func (p *pass) inFocus(entry document.Node) bool {
	return p.focus == nil || entry.Parent().Parent().Exists() && !entry.Is("TileCell") || p.touches(entry)
}

// touches reports whether a node is in the stretch that is checked.
func (p *pass) touches(n document.Node) bool {
	if p.focus == nil {
		return true
	}
	span := n.Span()
	return span.Start <= p.focus.End && span.End >= p.focus.Start
}

// rulesFor returns the rules about a message's meaning. They run when the fields that they read are sound.
func rulesFor(message string) func(*pass, document.Node) {
	switch message {
	case "Collection":
		return (*pass).collection
	case "GameObject":
		return (*pass).gameObject
	case "EmbeddedComponent":
		return (*pass).embeddedComponent
	case "CollectionProxy":
		return (*pass).proxy
	case "Property":
		return (*pass).propertyValue
	case "Sprite":
		return (*pass).sprite
	case "Emitter":
		return (*pass).emitter
	case "Atlas", "TPAtlas":
		return (*pass).atlas
	case "TileSource":
		return (*pass).tileSource
	case "Tilemap":
		return (*pass).tilemap
	case "CollisionObject":
		return (*pass).collisionObject
	case "ConvexShape":
		return (*pass).convexShape
	case "Material":
		return (*pass).material
	case "Compute":
		return (*pass).compute
	case "Gui":
		return (*pass).gui
	case "Font":
		return (*pass).font
	case "Label":
		return (*pass).label
	case "InputBinding":
		return (*pass).inputBinding
	case "Model":
		return (*pass).model
	case "SpineScene":
		return (*pass).spineScene
	case "Sound":
		return (*pass).sound
	}
	return nil
}

// hidesRules reports whether a fault in a field could mislead the rules of its message, which are then left out.
func hidesRules(message string, f *schema.Field) bool {
	var read []string
	switch message {
	case "Collection":
		read = []string{"instances", "embedded_instances", "collection_instances"}
	case "Gui":
		return f.Is(schema.Repeated) || f.Name == "max_nodes"
	case "Atlas":
		read = []string{"images", "animations", "rename_patterns"}
	case "Sprite":
		read = []string{"default_animation", "tile_set", "textures", "material"}
	case "Emitter":
		read = []string{"animation", "tile_source"}
	case "Tilemap":
		read = []string{"tile_set", "layers"}
	case "CollisionObject":
		read = []string{"type", "mass", "collision_shape", "embedded_collision_shape"}
	default:
		return true
	}
	return slices.Contains(read, f.Name)
}

func (p *pass) report(rule *Rule, at document.Node, format string, args ...any) *diag.Finding {
	return p.add(rule, at.Finding(), fmt.Sprintf(format, args...))
}

// add returns the stored finding, which is valid until the next one is added.
func (p *pass) add(rule *Rule, f *diag.Finding, message string) *diag.Finding {
	p.findings = append(p.findings, describeAs(rule, f, message))
	return &p.findings[len(p.findings)-1]
}

func describeAs(rule *Rule, f *diag.Finding, message string) diag.Finding {
	f.Rule, f.Severity, f.Message = rule.ID, rule.Severity, text.WithoutSecrets(message)
	return *f
}

func related(n document.Node, message string) *diag.Related {
	return n.Finding().AsRelated(message)
}

// at returns a block's field to point at, or the block when the field is left out.
func at(block document.Node, name string) document.Node { return block.Get(name).Or(block) }
