package field

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/document"
)

// Get returns the value at a path from a block: the default where it is absent, and a list for [*].
func Get(block document.Node, path Path) (value.Value, error) {
	return get(block, block.Message(), path)
}

// get takes the message beside the block, since the block may be absent.
func get(block document.Node, message *schema.Message, path Path) (value.Value, error) {
	step, rest := path[0], path[1:]
	if s := findShortcut(message, step.Name); s != nil {
		v := s.get(block)
		if v.Kind == value.Null {
			return v, fmt.Errorf("%s does not apply here", s.Name)
		}
		return Descend(v, step, rest)
	}
	f := fieldOf(message, step.Name)
	if f == nil && !block.Has(step.Name) {
		return value.Value{}, unknownField(block, message, step.Name)
	}
	if step.Pick == Whole && len(rest) == 0 {
		if f == nil {
			return block.MeaningOf(step.Name), nil
		} else if !block.Exists() {
			return short(document.DefaultMeaning(f), document.Node{}, f), nil
		}
		v := short(block.MeaningOf(step.Name), block.Get(step.Name), f)
		for i, entry := range block.List(step.Name)[:len(v.Items)] {
			v.Items[i] = short(v.Items[i], entry, f)
		}
		return v, nil
	}
	nodes, err := pick(block, f, step)
	if err != nil {
		return value.Value{}, err
	}
	list := value.ListOf()
	for _, n := range nodes {
		v := short(n.Meaning(), n, f)
		if len(rest) > 0 {
			inner, innerMessage, err := enter(n, f, step, rest[0])
			if err != nil {
				return value.Value{}, err
			}
			if v, err = get(inner, innerMessage, rest); err != nil {
				return value.Value{}, err
			}
		}
		if step.Pick != Every {
			return v, nil
		}
		list.Items = append(list.Items, v)
	}
	return list, nil
}

// short gives a vector the form in which it is typed.
func short(v value.Value, n document.Node, f *schema.Field) value.Value {
	if f != nil && f.Kind == schema.Block && f.Message().Axes > 0 && v.Kind == value.Object {
		axes := n.Axes(f.Message())
		v.Text = Join(axes[:f.Message().Axes])
	}
	return v
}

func fieldOf(message *schema.Message, name string) *schema.Field {
	if message == nil {
		return nil
	}
	return message.Field(name)
}

// enter returns the block that a path goes on into: the node itself, or the data inside it.
func enter(n document.Node, f *schema.Field, step, next Step) (document.Node, *schema.Message, error) {
	switch inner := n.Opened(); {
	case inner.Exists():
		return inner, inner.Message(), nil
	case f != nil && f.Kind == schema.Block:
		return n, f.Message(), nil
	case n.IsBlock():
		return n, nil, nil
	}
	return n, nil, fmt.Errorf("%s is a single value and has no field %q", step.Name, next.Name)
}

// pick returns the nodes that a step names. A singular field gives one, which may be absent.
func pick(block document.Node, f *schema.Field, step Step) ([]document.Node, error) {
	if f != nil && !f.Is(schema.Repeated) || f == nil && step.Pick == Whole {
		if step.Pick != Whole {
			return nil, fmt.Errorf("%s is not a list, so it takes no […]", step.Name)
		}
		return []document.Node{block.Get(step.Name)}, nil
	}
	if step.Pick == ByKey {
		if entry := block.Find(step.Name, step.Key); entry.Exists() {
			return []document.Node{entry}, nil
		}
	}
	entries := block.List(step.Name)
	switch {
	case step.Pick == Every:
		return entries, nil
	case step.Pick == Whole && len(entries) == 1 && f.Kind == schema.Block && f.Message().Axes > 0:
		return entries, nil // a constant's value is nearly always one vector
	case step.Pick == Whole:
		return nil, fmt.Errorf("%s is a list: pick from it with %[1]s[0], %[1]s[ID] or %[1]s[*]", step.Name)
	case step.Pick == ByPosition && step.Position < len(entries):
		return entries[step.Position : step.Position+1], nil
	case step.Pick == ByPosition && slices.Contains(block.Keys(step.Name), step.Key):
		return nil, fmt.Errorf("%s has no position %d; for the id, write %[1]s[%[3]q]", step.Name, step.Position, step.Key)
	case step.Pick == ByPosition:
		return nil, fmt.Errorf("%s has no position %d: its length is %d, and positions count from 0", step.Name, step.Position, len(entries))
	}
	key := fullKey(f, step.Key)
	for _, entry := range entries {
		if own := entry.Key(); own == key || strings.HasPrefix(own, "/") && document.Stem(own) == key {
			return []document.Node{entry}, nil
		}
	}
	keys := slices.DeleteFunc(block.Keys(step.Name), func(key string) bool { return key == "" })
	return nil, fmt.Errorf("%s has no entry %q%s", step.Name, step.Key, diag.Suggest(step.Key, keys))
}

// fullKey completes the short name of a key that is an enum.
func fullKey(list *schema.Field, key string) string {
	if list != nil && list.Key != "" {
		if f := list.Message().Field(list.Key); f.Kind == schema.Enum {
			if name, err := Enum(f.Name, f.Enum(), key); err == nil {
				return name
			}
		}
	}
	return key
}

// Descend follows the rest of a path through a value that is not a block of the file.
func Descend(v value.Value, step Step, rest Path) (value.Value, error) {
	if step.Pick == ByPosition && step.Position < len(v.Items) {
		v = v.Items[step.Position]
	} else if step.Pick != Whole && step.Pick != Every {
		return v, fmt.Errorf("%s has no entry %s", step.Name, step.Key)
	}
	if len(rest) == 0 {
		return v, nil
	}
	if i := slices.Index(axisNames, rest[0].Name); i >= 0 && i < len(v.Items) {
		return Descend(v.Items[i], rest[0], rest[1:])
	}
	member, found := v.Member(rest[0].Name)
	if !found {
		var names []string
		for _, m := range v.Members {
			names = append(names, m.Name)
		}
		return v, fmt.Errorf("%s has no field %q%s", step.Name, rest[0].Name, diag.Suggest(rest[0].Name, names))
	}
	return Descend(member, rest[0], rest[1:])
}

// Names lists what a path from the block may start with: fields, shortcuts and what the file adds.
func Names(block document.Node) []string { return names(block, block.Message()) }

func names(block document.Node, message *schema.Message) []string {
	var all []string
	if message != nil {
		all = message.FieldNames()
	}
	add := func(name string) {
		if !slices.Contains(all, name) {
			all = append(all, name)
		}
	}
	for _, s := range Shortcuts(message) {
		add(s.Name)
	}
	for child := range block.Children() {
		if child.Field() == nil {
			add(child.Name())
		}
	}
	return all
}

// Knows reports whether a path from the block may start with the name.
func Knows(block document.Node, name string) bool {
	return fieldOf(block.Message(), name) != nil || findShortcut(block.Message(), name) != nil || block.Has(name)
}

// UnknownError is a field that neither the schema nor the file has.
type UnknownError struct {
	Name    string
	Choices []string
	Setting bool   // --force would have added it
	Advice  string // ends the message, from a caller that knows what was meant
	Topic   string // what explain lists the choices under
}

func (e *UnknownError) Error() string {
	message := "no field " + strconv.Quote(e.Name)
	if advice := cmp.Or(e.Advice, advise(e.Name, e.Choices)); advice != "" {
		return message + advice
	}
	if message += diag.Suggest(e.Name, e.Choices); e.Topic != "" && len(e.Choices) > diag.MostListed && diag.Nearest(e.Name, e.Choices) == "" {
		message += "; refold explain " + e.Topic + " lists them all"
	}
	if e.Setting && diag.NearMiss(e.Name, e.Choices) == "" {
		message += " (--force adds a field that refold does not know)"
	}
	return message
}

func unknownField(block document.Node, message *schema.Message, name string) error {
	return &UnknownError{Name: name, Choices: names(block, message)}
}
