package luanames

import (
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// This file says which names may stand at a place in Lua. A marked name means nothing, so reading it gives
// the choices that a finding would list. Each of those is then read in its place, and kept if it works.

// Choices is the names that work in place of one.
type Choices struct {
	Span  text.Span // what each replaces, which holds the mark
	Kind  script.Kind
	Words []string
	IsCut bool // there are more, which do not hold what has been typed
}

// mostReadings limits the owners that are asked. A module's constant may have thousands.
const mostReadings = 32

// ChoicesAt returns what may stand where one of a file's literals holds a mark. As in check, a name need work for only one owner.
func ChoicesAt(x *index.Index, file *project.File, mark string) (c Choices) {
	g, f := open(x, file)
	if f == nil {
		return c
	}
	mentions := mentionsIn(f)
	if !f.IsPrivate() {
		mentions = append(slices.Clip(g.mentionsOf(f)), mentions...)
	}
	readings := 0
	for _, m := range mentions {
		piece, isMarked := markedPiece(m.Use, mark)
		if !isMarked || len(c.Words) > 0 && c.Kind != m.Kind {
			continue
		}
		c.Span, c.Kind = f.Locate(piece), m.Kind
		runners := g.runnersOf(m.file, m.Function)
		if len(runners) == 0 {
			runners = []runner{{run: &run{}}}
		}
		for _, runner := range runners {
			owners := g.owners(runner.path)
			if len(owners) == 0 {
				owners = []Owner{{}}
			}
			for i := 0; i < len(owners) && readings < mostReadings; i, readings = i+1, readings+1 {
				trial{reading{game: g, mention: m, runner: runner, owner: &owners[i]}, mark, piece}.addChoices(&c)
			}
			if readings == mostReadings {
				break
			}
		}
	}
	slices.Sort(c.Words)
	c.Words = slices.Compact(c.Words)
	return c
}

// markedPiece returns the part of a literal that is being typed: in an address one id, and elsewhere all of the literal.
func markedPiece(use *script.Use, mark string) (script.Piece, bool) {
	pieces, separators := use.Name.Pieces, ""
	switch a := use.Address; use.Kind {
	case script.KindAddress:
		pieces, separators = slices.Concat(a.Socket.Pieces, a.Path.Pieces, a.Component.Pieces), "/"
	case script.KindFactoryObject:
		separators = "/"
	}
	for _, p := range pieces {
		if at := strings.Index(p.Value, mark); at >= 0 {
			start, end := strings.LastIndexAny(p.Value[:at], separators)+1, len(p.Value)
			if i := strings.IndexAny(p.Value[at:], separators); i >= 0 {
				end = at + i
			}
			p.Value, p.Offset = p.Value[start:end], p.Offset+start
			return p, true
		}
	}
	return script.Piece{}, false
}

// A trial reads a use with other words in place of its marked piece.
type trial struct {
	reading
	mark  string
	piece script.Piece
}

func (t trial) with(word string) *miss {
	replace := func(old script.Text) script.Text {
		old.Pieces = slices.Clone(old.Pieces)
		for i := range old.Pieces {
			old.Pieces[i].Value = strings.Replace(old.Pieces[i].Value, t.piece.Value, word, 1)
		}
		return old
	}
	use, r := *t.Use, t.reading
	use.Name, use.AllFields = replace(use.Name), false
	if use.Kind == script.KindAddress {
		a := *use.Address
		if use.Mode == script.Object && strings.Contains(a.Component.String(), t.mark) { // the call ignores it, but it should be there
			use.Mode = script.LookedUp
		}
		a.Socket, a.Path, a.Component = replace(a.Socket), replace(a.Path), replace(a.Component)
		if use.Address = &a; t.endsAddress() && strings.ContainsAny(word, "#:") {
			use.Address = script.ParseAddress(a.String())
		}
	}
	r.Use = &use
	return r.read()
}

// endsAddress reports whether the piece ends a string that is a whole address, so that a component may follow it.
func (t trial) endsAddress() bool {
	a := t.Address
	return t.Kind == script.KindAddress && a.IsKnown() && !a.Path.Hashed && a.Component.IsEmpty() &&
		strings.HasSuffix(a.Path.String(), t.piece.Value) && t.By != "go.get_id" && (t.By != "msg.url" || t.At == t.piece.Literal)
}

// after returns the choices for a name that follows a prefix.
func (t trial) after(prefix string) (words []string) {
	m := t.with(prefix + t.mark)
	if m == nil || m.choices == nil {
		return nil
	}
	// Other literals may spell the rest of the name, as in "button_" .. "play".
	before, behind, isThis := strings.Cut(m.name.String(), t.mark)
	for _, choice := range m.choices() {
		rest, starts := strings.CutPrefix(choice, before)
		if word, ends := strings.CutSuffix(rest, behind); isThis && starts && ends && word != "" {
			words = append(words, prefix+word)
		}
	}
	return words
}

func (t trial) addChoices(c *Choices) {
	typed, _, _ := strings.Cut(t.piece.Value, t.mark)
	words, isCut := index.Shortlist(slices.DeleteFunc(t.candidates(), func(word string) bool { return word == "" || strings.Contains(word, t.mark) }), typed)
	c.IsCut = c.IsCut || isCut
	for _, word := range words {
		switch m := t.with(word); {
		case m == nil || m.message == "" || strings.HasSuffix(word, ":"):
			c.Words = append(c.Words, word)
		case m.problem == BadType && t.endsAddress() && !strings.Contains(word, "#"):
			for _, id := range m.choices() {
				c.Words = append(c.Words, word+"#"+id)
			}
		case t.Kind != script.KindAddress && t.Kind != script.KindFactoryObject:
		case m.name.String() == word[strings.LastIndexByte(word, '/')+1:] && len(t.after(word+"/")) > 0: // a sub-collection
			c.Words = append(c.Words, word+"/")
		}
	}
}

// candidates returns the names that are worth a trial.
func (t trial) candidates() []string {
	words := t.after("")
	switch t.Kind {
	case script.KindFactoryObject:
		if t.Name.String() == t.piece.Value {
			words = t.after("/")
		}
	case script.KindAddress:
		if strings.HasPrefix(t.Address.Path.String(), t.piece.Value) {
			words = append(words, t.after("/")...)
		}
		if t.endsAddress() && t.Address.String() == t.piece.Value {
			words = append(words, t.after("#")...)
			for _, socket := range append(slices.Collect(maps.Keys(t.census().worlds)), "@render", "@system") {
				if (t.Mode == script.Posted || t.Mode == script.Built) && (len(t.Types) == 0 || !strings.HasPrefix(socket, "@")) {
					words = append(words, socket+":")
				}
			}
		}
	case script.KindMessage:
		words = append(words, t.messages()...)
	case script.KindProperty: // A script that is being typed has errors, so that none of its properties counts as missing.
		t.at(t.Address, func(at target) *miss {
			for _, component := range at.components("script") {
				words = append(words, t.x.Offered(index.Property, scene.ScopeIn(at.object.File, component)).Names()...)
			}
			return abstain()
		})
	case script.KindCustomResource:
		for _, folder := range t.folders() {
			files, _ := t.x.Workspace.FilesUnder(t.project.Path(folder)) // check reports a folder that is missing
			for _, f := range files {
				words = append(words, f.Resource())
			}
		}
	case script.KindBuiltResource:
		for _, extension := range t.Types {
			files, _ := t.x.FilesWith(t.project, strings.TrimSuffix(extension, "c")) // check reports a folder that cannot be listed
			for _, f := range files {
				words = append(words, strings.TrimSuffix(f.Resource(), schema.Extension(f.Path))+extension)
			}
		}
	case script.KindSetting:
		for _, key := range settings.Of(t.project).Keys() {
			words = append(words, key.Field())
		}
		for _, entry := range t.project.Settings().Entries() {
			words = append(words, entry.Section+"."+entry.Key)
		}
	}
	return words
}

// messages returns those that have another end: a handler for one that is sent, and a sender for one that is handled.
func (t trial) messages() []string {
	if t.Mode == script.Compared {
		return append(slices.Collect(maps.Keys(t.habits().sent)), slices.DeleteFunc(script.EngineMessages(), func(name string) bool {
			defined, _ := script.EngineMessage(name)
			return defined.To != ""
		})...)
	}
	socket := t.Address.Socket.String()
	names := slices.DeleteFunc(slices.AppendSeq(script.EngineMessages(), maps.Keys(t.habits().handled)), func(name string) bool {
		defined, isEngines := script.EngineMessage(name)
		return isEngines && (defined.To == "" || (defined.To[0] == '@' || strings.HasPrefix(socket, "@")) && defined.To != socket) || hasWord(unlistedMessages, name)
	})
	if socket == "@render" {
		names = append(names, strings.Fields(builtinRenderMessages)...)
	}
	return names
}
