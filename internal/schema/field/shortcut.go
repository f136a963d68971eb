package field

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// Shortcut is a field that users think of and the file stores some other way.
// It hides a real field of the same name, except inside JSON.
type Shortcut struct {
	Name    string
	Help    string
	Example string // a value
	Stored  string // the real field that it changes
	Takes   string // MESSAGE.FIELD, if it takes the enum values or paths of a real field
	Alias   bool   // another name for the shortcut before it

	get   func(block document.Node) value.Value                    // null where it does not apply
	set   func(in Input, block document.Node, v value.Value) error // name.x=1 arrives as {"x": 1}
	unset func(block document.Node)
}

// Like returns the field that Takes names, or nil.
func (s *Shortcut) Like() *schema.Field {
	message, name, _ := strings.Cut(s.Takes, ".")
	return fieldOf(schema.MessageByName(message), name)
}

// The tables are by message. They are filled on first use, because their functions lead back to them.
var (
	shortcutsOnce, curvesOnce sync.Once
	shortcuts, curves         map[string][]Shortcut
)

// Shortcuts lists the shortcuts of a message.
func Shortcuts(message *schema.Message) []Shortcut {
	if message == nil {
		return nil
	}
	shortcutsOnce.Do(func() {
		shortcuts = map[string][]Shortcut{}
		transformShortcuts(shortcuts)
		textureShortcuts(shortcuts)
		materialShortcuts(shortcuts)
		shapeShortcuts(shortcuts)
		lightShortcuts(shortcuts)
	})
	if message.Name == "Emitter" || message.Name == "Modifier" { // they have most of all the shortcuts
		curvesOnce.Do(func() {
			curves = maps.Clone(shortcuts)
			curveShortcuts(curves)
		})
		return curves[message.Name]
	}
	return shortcuts[message.Name]
}

func findShortcut(message *schema.Message, name string) *Shortcut {
	list := Shortcuts(message)
	if i := slices.IndexFunc(list, func(s Shortcut) bool { return s.Name == name }); i >= 0 {
		return &list[i]
	}
	return nil
}

// Stored returns the real field behind a name, which may be a shortcut; nil if there is none.
func Stored(message *schema.Message, name string) *schema.Field {
	if s := findShortcut(message, name); s != nil {
		name = s.Stored
	}
	return fieldOf(message, name)
}

func (in Input) setShortcut(block document.Node, s *Shortcut, a Assignment) error {
	v := a.Value
	for _, step := range slices.Backward(a.Path[1:]) {
		v = value.ObjectOf(value.Field(step.Name, v))
	}
	if a.Mode != Replace || slices.ContainsFunc(a.Path, func(step Step) bool { return step.Pick != Whole }) {
		return fmt.Errorf("%s is set as a whole, as in %[1]s=%s", s.Name, s.Example)
	}
	return s.set(in, block, v)
}

func unsetShortcut(block document.Node, s *Shortcut, path Path) error {
	if len(path) == 1 && s.unset != nil {
		s.unset(block)
		return nil
	}
	if s.unset == nil {
		return fmt.Errorf("%s has no default to go back to; set it instead", s.Name)
	}
	// One part goes back to what an absent block would give.
	original, err := Descend(s.get(document.Node{}), path[0], path[1:])
	if err != nil {
		return err
	}
	return Input{}.setShortcut(block, s, Assignment{Path: path, Value: original})
}
