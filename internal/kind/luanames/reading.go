package luanames

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/script"
)

// The kinds in the schema that only Lua looks up by name.
const (
	constant index.Kind = "constant"
	layer    index.Kind = "layer"
	emitter  index.Kind = "emitter"
)

// A reading is one use, as it is for one owner of one script that runs it.
type reading struct {
	*game
	mention
	runner runner
	owner  *Owner
	found  *findings // nil when the use is only judged
}

// A level is how sure it is that a miss is a mistake.
type level uint8

const (
	unknowable level = iota
	ifTypo           // only if it is a slip of the keys away from a name that is there
	likely
	sure
)

// A miss is why a use does not work for one owner. A nil one says that it works, or may.
type miss struct {
	problem Problem
	level   level
	name    script.Text
	message string
	choices func() []string
	// only is the one scope that the choices come from, if there is just one.
	only *lookup
	// idle is set when this owner does not get so far, or is no part of the game, and so has no say if others have.
	idle bool
	// plain is set when the message needs no owner added.
	plain bool
}

// A lookup is one name that is asked of one scope.
type lookup struct {
	kind  index.Kind
	scope index.Scope
	name  string
}

// offer replaces the choices of a miss that may have had those of one scope.
func (m *miss) offer(choices func() []string) { m.choices, m.only = choices, nil }

func abstain() *miss { return &miss{idle: true} }

func newMiss(problem Problem, l level, name script.Text, format string, args ...any) *miss {
	return &miss{problem: problem, level: l, name: name, message: fmt.Sprintf(format, args...)}
}

func (m *miss) atMost(l level) *miss {
	if m != nil {
		m.level = min(m.level, l)
	}
	return m
}

// forAll returns a miss only if each of some cases has one. It goes on after one that works only to gather uses.
func forAll[T any](r *reading, cases []T, judge func(T) *miss) (kept *miss) {
	const mostConsulted = 20 // for a suggestion
	works := false
	for i, one := range cases {
		switch m := judge(one); {
		case m == nil && r.found == nil:
			return nil
		case m == nil:
			works = true
		case kept == nil || kept.idle && (!m.idle || kept.level == unknowable):
			kept = m
		case m.idle:
		default:
			kept.atMost(m.level)
			if earlier := kept.choices; i < mostConsulted && earlier != nil && m.choices != nil && m.name.String() == kept.name.String() {
				kept.offer(func() []string { return slices.Concat(earlier(), m.choices()) })
			}
		}
	}
	if works {
		return nil
	}
	return kept
}

// read resolves the use, and returns what is wrong with it.
func (r *reading) read() *miss {
	if r.Kind == script.KindAddress {
		return r.address()
	}
	if _, known := r.Name.Known(); !known && r.Kind != script.KindNode || r.Name.IsEmpty() {
		return nil
	}
	switch r.Kind {
	case script.KindAction:
		return r.inProject(index.Action, BadAction, "no input is bound to the action %q")
	case script.KindGroup:
		return r.inProject(index.Group, BadGroup, "no collision object or tile has the group %q")
	case script.KindSoundGroup:
		return r.inProject(index.SoundGroup, BadGroup, "no sound is in the group %q")
	case script.KindMessage:
		return r.message()
	case script.KindMessageField:
		return r.messageField()
	case script.KindNode:
		return r.node()
	case script.KindNodeProperty:
		return r.nodeProperty()
	case script.KindTexture, script.KindFont, script.KindLayer, script.KindMaterial, script.KindParticleFX, script.KindLayout:
		return r.guiResource()
	case script.KindAnimation:
		return r.animation()
	case script.KindProperty, script.KindConstant:
		return r.property()
	case script.KindFactoryKey, script.KindFactoryObject:
		return r.factoryKey()
	case script.KindTileLayer, script.KindEmitter, script.KindShape, script.KindModelAnimation:
		return r.part()
	case script.KindSpineAnimation, script.KindSpineSkin, script.KindSpineBone, script.KindSpineSlot:
		return r.inSkeleton(index.Kind(strings.TrimPrefix(string(r.Kind), "spine-")))
	case script.KindRenderResource:
		return r.lookUp(BadName, "resource", r.Name, r.owner.Scene)
	case script.KindPredicate, script.KindSampler, script.KindJoint:
		return r.looseName()
	case script.KindCustomResource, script.KindBuiltResource:
		return r.resource()
	}
	return nil
}

// ceiling returns the most that a miss of this use can prove, whoever the owner.
func (r *reading) ceiling() level {
	inModule := !script.IsScript(r.file.Path)
	switch {
	case r.Guarded, r.Mode == script.Asked && r.Kind == script.KindAddress, r.owner.Idle:
		return unknowable
	case r.Mode == script.Asked, r.runner.reach != script.Called:
		return ifTypo
	case r.Indirect, r.Mode == script.Built, r.Mode == script.Compared, inModule && r.Conditional:
		return likely
	}
	return sure
}

// refer tells the index that a name is looked up in a scope.
func (r *reading) refer(kind index.Kind, name script.Text, in index.Scope) {
	if r.found == nil {
		return
	}
	u := index.Use{Kind: kind, Scope: in, Role: r.By}
	if r.ceiling() < likely {
		u.Certainty = index.Possible
	}
	literal := index.Literal{Caller: r.code.file(r.At.File), Call: r.At.Span, Owner: r.owner.Name}
	if r.runner.path != "" {
		literal.Script = r.code.file(r.runner.path)
	}
	r.found.add(u, name, literal)
}

// search looks a name up in scopes of which any may have it. It returns the first definition, and refers to them all.
func (r *reading) search(kind index.Kind, name script.Text, scopes ...index.Scope) (first index.Definition, answer index.Answer) {
	answer = index.Missing
	for _, scope := range scopes {
		switch d, found := r.x.Lookup(kind, scope, name.String()); {
		case found == index.Found:
			if r.refer(kind, name, scope); answer != index.Found {
				first, answer = d, found
			}
		case found == index.Unknown && answer == index.Missing:
			answer = found
		}
	}
	if answer == index.Missing && len(scopes) > 0 {
		r.refer(kind, name, scopes[0])
	}
	return first, answer
}

// lookUp is search for when only a miss matters.
func (r *reading) lookUp(problem Problem, kind index.Kind, name script.Text, scopes ...index.Scope) *miss {
	if _, answer := r.search(kind, name, scopes...); answer != index.Missing || len(scopes) == 0 {
		return nil
	}
	return r.lacks(problem, kind, name, scopes...)
}

func (r *reading) lacks(problem Problem, kind index.Kind, name script.Text, scopes ...index.Scope) *miss {
	x := r.x
	m := newMiss(problem, sure, name, "%s has no %s %q", Describe(scopes[0]), kind, name)
	m.plain = scopes[0] == r.owner.Object || scopes[0] == r.owner.Scene
	m.choices = func() (names []string) {
		for _, scope := range scopes {
			names = append(names, x.Offered(kind, scope).Names()...)
		}
		return names
	}
	if len(scopes) == 1 {
		m.only = &lookup{kind, scopes[0], name.String()}
	}
	return m
}

// Describe names the file of a scope and, for what is embedded, the object and the component.
func Describe(in index.Scope) string {
	id := ""
	for n := in.Block; n.Exists(); n = n.Parent() {
		if n.Is("EmbeddedComponent") {
			id = "#" + n.Key()
		} else if n.Is("EmbeddedInstance") {
			id = n.Key() + id
		}
	}
	if id == "" {
		return in.Resource()
	}
	return id + " in " + in.Resource()
}

func (r *reading) inProject(kind index.Kind, problem Problem, format string) *miss {
	_, answer := r.search(kind, r.Name, r.scope)
	if answer == index.Found {
		return nil
	}
	m := r.lacks(problem, kind, r.Name, r.scope)
	m.message, m.level, m.plain = fmt.Sprintf(format, r.Name), likely, true
	// A helper's parameter may get other values than the engine's, and shared code also runs in other games.
	isGuess := r.Indirect && r.Mode == script.Compared && (kind != index.Action || r.runner.Run == nil || !r.runner.Files[0].OnInput.Delegates)
	if answer == index.Unknown || isGuess || r.isShared() {
		m.level = ifTypo
	}
	return m
}

// anywhere judges a name whose scope only the running game knows. If one thing in the project has it, it means that.
func (r *reading) anywhere(problem Problem, kind index.Kind, name script.Text) *miss {
	all := r.everywhere(kind)
	scopes := all[name.String()]
	if len(scopes) == 1 {
		r.refer(kind, name, scopes[0])
	}
	if len(scopes) > 0 {
		return nil
	}
	m := newMiss(problem, ifTypo, name, "nothing in the project has the %s %q", kind, name)
	m.plain, m.choices = true, func() []string { return slices.Collect(maps.Keys(all)) }
	return m
}
