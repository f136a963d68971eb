package model

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// Cannot refuses an edit that makes no sense for the kind of thing.
func Cannot(t Thing, done string) error {
	return t.Node.Errorf("%s cannot be %s", Article(t.Kind), done)
}

// Article puts "a" or "an" before a noun.
func Article(noun string) string {
	if noun != "" && (noun[0] == 'a' || noun[0] == 'e' || noun[0] == 'i' || noun[0] == 'o') {
		return "an " + noun
	}
	return "a " + noun
}

// UnknownKind refuses to add a kind of thing that the scope cannot hold.
func UnknownKind(s Scope, kind string, kinds []string) error {
	if len(kinds) == 0 {
		return s.Root.Errorf("%s has nothing to add by kind; use set, with += for a list", Article(s.Type.Extension))
	}
	return s.Root.Errorf("%s has no kind %q to add%s", Article(s.Type.Extension), kind, SuggestKind(kind, kinds))
}

// SuggestKind is diag.Suggest, but knows what the editor and other file types call the same thing.
func SuggestKind(kind string, kinds []string) string {
	meant := map[string]string{
		"go": "object", "gameobject": "object", "game_object": "object", "instance": "object",
		"circle": "sphere pie", "rect": "box", "rectangle": "box", "collider": "collisionobject", "body": "collisionobject",
		"text": "label", "label": "text", "sprite": "box", "image": "sprite box", "node": "box", "gui": "template",
		"atlas": "texture", "particles": "particlefx", "uniform": "constant", "keyboard": "key", "controller": "gamepad",
	}[kind]
	for name := range strings.FieldsSeq(meant) {
		if slices.Contains(kinds, name) {
			return diag.DidYouMean(name)
		}
	}
	return diag.Suggest(kind, kinds)
}

// Taken refuses an id that another thing has.
func Taken(other document.Node, id string) error {
	f := other.Finding()
	f.Rule, f.Message = "duplicate-id", fmt.Sprintf("the id %q is already taken", id)
	return f
}

// Refuse gives the error of an assignment the thing's place, and advice if the field is unknown.
func (t Thing) Refuse(a field.Assignment, err error) error {
	if unknown, ok := errors.AsType[*field.UnknownError](err); ok && unknown.Name == a.Path[0].Name {
		t.adviseOn(unknown)
	}
	return Locate(t.Node, err)
}

// adviseOn says where to look for a field that the thing lacks, or that the name is a target.
func (t Thing) adviseOn(unknown *field.UnknownError) {
	if unknown.Topic = t.Kind; !t.IsFile() {
		return
	}
	if meant, _ := t.Family().Find(t.Scope, unknown.Name); meant.Node.Exists() {
		name := "FIELD"
		if field.Knows(meant.Node, "value") {
			name = "value"
		}
		unknown.Advice = fmt.Sprintf("; it is %s, and so a target: refold set %s %s %s=VALUE", Article(meant.Kind), t.File.Name, meant.Address, name)
	}
}

// OwnAncestor refuses to put a thing under one of its own descendants.
func OwnAncestor(t Thing, parent string) error {
	f := t.Node.Finding()
	f.Rule, f.Message = "parent-cycle", "it cannot go under "+parent+": that would make it its own ancestor, a cycle"
	return f
}

// LackError says that a thing has no such part, where other matches of a pattern may.
type LackError struct{ Err error }

func (e LackError) Error() string { return e.Err.Error() }
func (e LackError) Unwrap() error { return e.Err }

// Lacks reports whether an error says only that a thing has no such field, property or script.
func Lacks(err error) bool {
	return errors.As(err, new(LackError)) || errors.As(err, new(*field.UnknownError))
}
