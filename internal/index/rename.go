package index

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

// This file has all that uses a thing follow its new name.

// Manner is how renames treat Lua.
type Manner struct {
	Force    bool // a string is rewritten even where that breaks another owner of its script
	LeaveLua bool
}

// RenameIn sets the manner of renames, until the function that it returns is called.
func (x *Index) RenameIn(m Manner) (restore func()) {
	x.manner = m
	return func() { x.manner = Manner{} }
}

// A Renaming is a new name for a thing, with the uses that are to follow it.
type Renaming struct {
	Definition
	To string
	// IsMove says that the thing is reached by another path. Respell has then answered for the patterns that may mean it.
	IsMove bool
	// Own lists the literals that define the thing, if Lua does.
	Own []Use
	// Broken has the strings that were rewritten by force, and so no longer mean something else that they did.
	Broken []diag.Finding

	fields, lua []Use
	clashes     []clash
	forced      bool
	outdates    bool // it changes the meaning of Lua that does not follow
}

// Rename stages a new name in all that uses a thing. The thing itself is the caller's to change, afterwards.
func (x *Index) Rename(d Definition, name string) error {
	r, err := x.Plan(d, name)
	if err != nil {
		return err
	}
	return x.Follow(r)
}

// Plan finds what must change with a thing's name, and refuses a name that would change what a use means.
func (x *Index) Plan(d Definition, name string) (r *Renaming, err error) {
	r = &Renaming{Definition: d, To: name, forced: x.manner.Force, outdates: x.manner.LeaveLua}
	if r.fields, err = x.followers(d); err == nil && !x.manner.LeaveLua && firstWord(d.Name) != "" {
		err = x.planLua(r)
	}
	if i := strings.IndexAny(name, ":#/"); err == nil && i >= 0 && (d.Kind == Object || d.Kind == Component || d.Kind == Socket) {
		for _, u := range slices.Concat(r.lua, r.fields) {
			if u.Lua != nil || u.Node.Name() == "value" {
				return nil, u.refusal("this address cannot follow the name %q, as %q has a meaning in addresses", name, name[i:i+1])
			}
		}
	}
	return r, err
}

func (x *Index) planLua(r *Renaming) error {
	s, err := x.surveyed(r.File, r.Name)
	if err == nil && firstWord(r.To) != "" {
		s, err = x.surveyed(r.File, r.To)
	}
	if err != nil {
		return err
	}
	for _, u := range s.byThing[r.identity()] {
		// Other names may share the literals of a joined one, so the judge of the edit announces it instead.
		if !u.Lua.Joined {
			r.lua = append(r.lua, u.Use)
		}
	}
	if r.lua, err = Changeable(oneForEachPlace(r.lua), "renamed"); err != nil {
		return err
	}
	for _, u := range r.lua {
		if x.renames.names[u.spelling()] == r.To { // an earlier rename has answered for it
			continue
		}
		rivals := slices.DeleteFunc(slices.Clone(s.bySpelling[u.spelling()]), func(other *luaUse) bool { return other.meant.Is(r.Definition) })
		if len(rivals) > 0 {
			r.clashes = append(r.clashes, clashAt(u, rivals))
		}
	}
	var captured Refusal
	for _, u := range s.dangling[wanted{r.Kind, r.To, r.File, r.Node.Parent()}] {
		// A use that is a fault today is mended by the new name. One that may rightly find nothing would act otherwise.
		if r.outdates = true; u.Certainty == Possible && !u.Lua.Joined && !r.forced {
			captured.add(u.Finding(), "%q means nothing here now, and would come to mean this %s; choose another name, or give --force", r.To, r.Kind)
		}
	}
	if len(captured.Findings) > 0 {
		return &captured
	} else if len(r.clashes) > 0 { // the rivals may be renamed next, and must then still be known
		_, err = x.surveyed(r.File, "")
	}
	return err
}

// Follow stages what Plan found. Lua is written once the row of renames is over.
func (x *Index) Follow(r *Renaming) error {
	s := x.survey
	if err := Rewrite(r.fields, func(Use) string { return r.To }); err != nil {
		return err
	}
	if x.survey, x.renamed, x.hasOldIDs = nil, r.Node, true; s != nil && !r.outdates {
		s.rename(r.Definition, r.To)
		x.survey = s
	}
	x.renames.hold(r)
	project.Later[lateRenames](x.Workspace).renames = &x.renames
	return nil
}

// WriteLua stages the Lua that renames hold back, for a caller that goes on to change Lua in another way.
func (x *Index) WriteLua() error { return x.renames.Flush() }

// NoteRemoval has a thing that only Lua defines counted among the Renamings, with no new name.
func (x *Index) NoteRemoval(d Definition) {
	x.renames.all = append(x.renames.all, &Renaming{Definition: d})
}

// Renamings returns the renames so far. Their nodes may be stale.
func (x *Index) Renamings() []*Renaming {
	x.dropOldIDs()
	return x.renames.all
}

// LookupNow is Lookup for a thing that Lua may define, whose text can lag behind a row of renames.
func (x *Index) LookupNow(kind Kind, in Scope, name string) (d Definition, answer Answer, err error) {
	if x.renames.touched[identity{kind: kind, name: name, file: in.File}] {
		err = x.renames.Flush()
	}
	d, answer = x.Lookup(kind, in, name)
	return d, answer, err
}

// endSurvey learns of an edit that other files may rely on. The one that completes a rename is in the survey already.
func (x *Index) endSurvey(n document.Node) {
	if !n.Exists() || n.Removed() || n != x.renamed && (n.Parent() != x.renamed || !isKey(n)) {
		x.survey = nil
	}
}

// renames is what a transaction's renames have yet to do.
type renames struct {
	index   *Index
	all     []*Renaming
	judged  int // how many of them have had their clashes judged
	uses    []Use
	names   map[spelling]string // what each of the uses is to say
	touched map[identity]bool   // the old and new names of things that have no node
}

// lateRenames has the workspace finish them.
type lateRenames struct{ *renames }

func (h *renames) isHolding() bool { return len(h.uses) > 0 }

func (h *renames) hold(r *Renaming) {
	if h.all = append(h.all, r); h.names == nil {
		h.names, h.touched = map[spelling]string{}, map[identity]bool{}
	}
	for _, u := range slices.Concat(r.Own, r.lua) {
		if _, held := h.names[u.spelling()]; !held {
			h.uses = append(h.uses, u)
		}
		h.names[u.spelling()] = r.To
	}
	if r.Kind == Property || r.Kind == Message {
		h.touched[r.identity()], h.touched[identity{kind: r.Kind, name: r.To, file: r.File}] = true, true
	}
	r.Own, r.fields, r.lua = nil, nil, nil
}

// Flush implements project.Backlog.
func (h *renames) Flush() error {
	uses, names := h.uses, h.names
	h.uses, h.names, h.touched = nil, nil, nil
	return Rewrite(uses, func(u Use) string { return names[u.spelling()] })
}

// Finish implements project.Finisher. Clashes are judged only now, so that a batch can give all that a string means one new name.
func (h *renames) Finish() error {
	if err := h.Flush(); err != nil {
		return err
	}
	var refusal Refusal
	for _, r := range h.all[h.judged:] {
		for _, c := range r.clashes {
			switch meaning := c.stillMeans(h.index, r); {
			case meaning == "":
			case r.forced:
				c.at.Message = fmt.Sprintf("this now says %q, and so no longer means %s", r.To, meaning)
				r.Broken = append(r.Broken, *c.at)
			default:
				refusal.add(c.at, "%q here also means %s, so it cannot follow a new name; rename both in one apply, or give --force or --no-lua", r.Name, meaning)
			}
		}
	}
	if len(refusal.Findings) > 0 {
		return &refusal
	}
	h.judged = len(h.all)
	return nil
}

// A clash is a Lua string that means other things besides the one that is renamed.
type clash struct {
	at     *diag.Finding
	rivals []luaUse
}

func clashAt(u Use, rivals []*luaUse) clash {
	c := clash{at: u.Exactly()}
	for _, rival := range rivals {
		c.rivals = append(c.rivals, *rival)
	}
	return c
}

// stillMeans describes the rivals that do not have the renamed thing's name by now. It is empty if all do.
func (c clash) stillMeans(x *Index, r *Renaming) string {
	name := r.To
	if now, isEntry := DefinitionAt(r.File, r.Node); isEntry {
		name = now.Name
	}
	left := slices.DeleteFunc(slices.Clone(c.rivals), func(u luaUse) bool {
		d, answer := x.Lookup(u.Kind, u.Scope, name)
		return u.meant.Node.Removed() || answer == Found && d.Node == u.meant.Node
	})
	if len(left) == 0 {
		return ""
	}
	meaning := fmt.Sprintf("the %s of %s", left[0].Kind, left[0].Scope.Resource())
	if owner := left[0].Lua.Owner; owner != "" && owner != left[0].Scope.Resource() {
		meaning += " when " + owner + " runs it"
	}
	if len(left) > 1 {
		meaning += fmt.Sprintf(" (and %d more)", len(left)-1)
	}
	return meaning
}

// Refusal is an edit that was not made, with each place that stands in its way.
type Refusal struct {
	Findings []diag.Finding
	Advice   string // what to do about all of them, if the verb knows
}

func (r *Refusal) Error() string {
	lines := make([]string, len(r.Findings))
	for i := range r.Findings {
		lines[i] = r.Findings[i].Error()
	}
	return strings.Join(lines, "\n")
}

func (r *Refusal) add(at *diag.Finding, format string, args ...any) {
	at.Severity, at.Message = diag.Error, fmt.Sprintf(format, args...)
	r.Findings = append(r.Findings, *at)
}
