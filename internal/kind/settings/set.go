package settings

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/syntax/ini"
)

// Editor changes a game.project by its keys' types.
type Editor struct {
	File  *ini.File
	Input field.Input
	Keys  Table
}

// Set makes one assignment to section.key, whose name may end in "+" or "-", or to a whole section.
// A value that equals the default is written too, as defaults change between releases of Defold.
func (e Editor) Set(assignment value.Member) error {
	name, mode := field.CutMode(assignment.Name)
	if k, isKey := e.Keys.find(e.File, name); isKey {
		return e.set(k, mode, assignment.Value)
	}
	section, err := assignment.Value.Structured()
	if err != nil || section.Kind != value.Object || mode != field.Replace {
		return fmt.Errorf("%q is not a section.key such as display.width%s", name, e.Keys.suggest(e.File, name))
	}
	return e.Fill(value.ObjectOf(value.Field(name, section)))
}

// Fill sets every key of a tree in the shape that All returns.
func (e Editor) Fill(tree value.Value) error {
	for _, section := range tree.Members {
		if section.Value.Kind != value.Object {
			return fmt.Errorf("the section %q takes an object of keys, not %s", section.Name, section.Value.Kind)
		}
		for _, m := range section.Value.Members {
			if err := e.set(e.Keys.keyIn(e.File, section.Name, m.Name), field.Replace, m.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

// Unset removes a key, one numbered item of a list, or a whole section.
func (e Editor) Unset(name string) error {
	if _, err := e.Keys.Get(e.File, name); err != nil {
		if k, isKey := e.Keys.find(e.File, name); !isKey || e.Keys.Misspelled(k.Section, k.Name) != "" {
			return err
		}
		return nil
	}
	if k, isKey := e.Keys.find(e.File, name); isKey {
		return e.unset(k)
	}
	for _, entry := range e.File.Entries() {
		if entry.Section == name {
			e.File.Unset(name, entry.Key)
		}
	}
	return nil
}

func (e Editor) unset(k Key) error {
	e.File.Unset(k.Section, k.Name)
	if k.Kind == Numbered {
		return e.File.SetList(k.Section, k.Name, nil)
	}
	return e.renumber(k)
}

// renumber closes the gaps in the list that a key such as dependencies#2 belongs to: Bob stops at the first.
func (e Editor) renumber(item Key) error {
	name, isItem := cutNumber(item.Name)
	if list := e.Keys.keyIn(e.File, item.Section, name); isItem && list.Kind == Numbered {
		return e.writeList(list, list.items(e.File))
	}
	return nil
}

func (e Editor) set(k Key, mode field.Mode, v value.Value) error {
	_, known := e.Keys.Lookup(k.Section, k.Name)
	if meant := e.Keys.Misspelled(k.Section, k.Name); meant != "" && !k.isIn(e.File) && !e.Input.Force && !e.Input.Exact {
		return fmt.Errorf("Defold has no setting %s%s (--force writes it as it is)", k.Field(), diag.DidYouMean(meant)) //nolint:staticcheck // starts with a name
	}
	if !known && (v.Kind == value.List || mode != field.Replace) && e.File.Get(k.Section, k.Name) == "" {
		k.Kind = Numbered
	}
	switch {
	case v.Kind == value.Null:
		return e.unset(k)
	case k.IsList():
		return e.setList(k, mode, v)
	case mode != field.Replace:
		return fmt.Errorf("%s is not a list, so it takes = and not += or -=", k.Field())
	}
	spelled, err := e.spell(k, v)
	if err != nil || k.isIn(e.File) && k.same(k.stored(e.File), spelled) {
		return err
	}
	if err := e.File.Set(k.Section, k.Name, spelled); err != nil {
		return err
	}
	return e.renumber(k)
}

func (e Editor) setList(k Key, mode field.Mode, v value.Value) error {
	present := k.items(e.File)
	given, err := e.spellList(k, v, present)
	if err != nil {
		return err
	}
	items := slices.Clone(present)
	for _, item := range given {
		isItem := func(other string) bool { return k.same(item, other) }
		switch has := slices.ContainsFunc(items, isItem); {
		case mode == field.Append && !has:
			items = append(items, item)
		case mode == field.Drop && !slices.ContainsFunc(present, isItem):
			return fmt.Errorf("%s does not hold %q%s", k.Field(), item, diag.Suggest(item, present))
		case mode == field.Drop:
			items = slices.DeleteFunc(items, isItem)
		}
	}
	if mode == field.Replace {
		items = given
	}
	switch {
	case e.Input.Exact && len(items) == 0:
		return e.File.Set(k.Section, k.Name, "")
	case slices.Equal(items, present) && (k.isIn(e.File) || mode != field.Replace):
		return nil
	}
	return e.writeList(k, items)
}

func (e Editor) writeList(k Key, items []string) error {
	switch {
	case len(items) == 0 && k.Default == "":
		return e.unset(k)
	case k.Kind != Numbered:
		separator := ","
		if strings.Contains(k.stored(e.File), ", ") {
			separator = ", "
		}
		return e.File.Set(k.Section, k.Name, strings.Join(items, separator))
	case k.stored(e.File) != "": // older projects keep the list on one line
		if err := e.File.Set(k.Section, k.Name, ""); err != nil {
			return err
		}
	}
	return e.File.SetList(k.Section, k.Name, items)
}

// spellList reads a JSON list or text between commas. An item that is there already keeps its spelling.
func (e Editor) spellList(k Key, v value.Value, present []string) (items []string, err error) {
	if v, err = v.Structured(); err != nil {
		return nil, fmt.Errorf("%s: %w", k.Field(), err)
	}
	if v.IsScalar() && k.Field() == "project.dependencies" {
		v = value.Strings(splitURLs(v.Text))
	} else if v.IsScalar() {
		v = value.Strings(k.split(v.Text))
	} else if v.Kind != value.List {
		return nil, fmt.Errorf("%s takes a list, not %s", k.Field(), v.Kind)
	}
	for _, given := range v.Items {
		item := given.Text
		if k.Kind == Numbered {
			if item, err = unhidden(item, present); err != nil {
				return nil, err
			}
			given.Text = item
		}
		if !given.IsScalar() || !slices.Contains(present, item) {
			if item, err = e.spell(k, given); err != nil {
				return nil, err
			}
		}
		if k.Kind != Numbered && len(k.split(item)) != 1 {
			return nil, fmt.Errorf("%s cannot hold %q, which Defold would not read as one item", k.Field(), item)
		}
		items = append(items, item)
	}
	return items, nil
}

// splitURLs cuts at white space, and at a comma only if another URL follows, since a URL may have commas of its own.
func splitURLs(given string) (urls []string) {
	for word := range strings.FieldsSeq(given) {
		for i, part := range strings.Split(strings.Trim(word, ","), ",") {
			if scheme, _, _ := strings.Cut(strings.ToLower(part), "://"); i > 0 && (scheme != "http" && scheme != "https" || len(scheme) == len(part)) {
				urls[len(urls)-1] += "," + part
			} else {
				urls = append(urls, part)
			}
		}
	}
	return slices.DeleteFunc(urls, func(url string) bool { return url == "" })
}

// unhidden returns the present URL that was shown with its credential hidden, so that what get prints can be set again.
func unhidden(url string, present []string) (string, error) {
	if !strings.Contains(url, text.Hidden) || len(text.Secrets(url)) == 0 {
		return url, nil
	}
	if i := slices.IndexFunc(present, func(other string) bool { return text.WithoutSecrets(other) == url }); i >= 0 {
		return present[i], nil
	}
	return "", fmt.Errorf("%s has %s in the place of its credential; give the whole URL", url, text.Hidden)
}

func (k Key) same(a, b string) bool {
	if k.Kind == Integer || k.Kind == Number {
		x, errX := strconv.ParseFloat(a, 64)
		y, errY := strconv.ParseFloat(b, 64)
		return a == b || errX == nil && errY == nil && x == y
	}
	return a == b || k.Kind == PathList && k.Resource(a) == k.Resource(b)
}

// spell reads one value by its key's type, and returns it as the file holds it.
func (e Editor) spell(k Key, v value.Value) (string, error) {
	switch _, known := e.Keys.Lookup(k.Section, k.Name); {
	case !v.IsScalar():
		return "", fmt.Errorf("%s takes one value, not %s", k.Field(), v.Kind)
	case !utf8.ValidString(v.Text):
		return "", fmt.Errorf("the value of %s is not UTF-8 text", k.Field())
	case k.Kind == Boolean && !e.Input.Exact, v.Kind == value.Bool && (k.Kind == Boolean || !known):
		truth, err := field.Boolean(k.Field(), v)
		if truth {
			return "1", nil
		}
		return "0", err
	case e.Input.Exact:
		return v.Text, nil
	case k.Kind == Integer || k.Kind == Number:
		number, err := field.Number(k.Field(), v, 64)
		if err == nil && k.Kind == Integer && (number != math.Trunc(number) || math.Abs(number) > math.MaxInt32) {
			err = fmt.Errorf("%s takes a whole number that fits 32 bits, not %s", k.Field(), v.Text)
		}
		return strconv.FormatFloat(number, 'f', -1, 64), err
	case k.HoldsPaths():
		return e.spellPath(k, v.Text)
	}
	if i := slices.IndexFunc(k.Choices, func(choice string) bool { return strings.EqualFold(choice, v.Text) }); i >= 0 {
		return k.Choices[i], nil
	} else if len(k.Choices) > 0 && !e.Input.Force {
		return "", fmt.Errorf("%s cannot be %q; the choices are %s", k.Field(), v.Text, diag.List(k.Choices))
	}
	return v.Text, nil
}

func (e Editor) spellPath(k Key, given string) (string, error) {
	if k.Kind == CompiledPath && given != "" {
		if given = k.Resource(given); len(k.Extensions) > 0 && !k.takes(given) {
			return "", fmt.Errorf("%s takes a .%s file, not %s", k.Field(), strings.Join(k.Extensions, " or ."), given)
		}
	}
	resource, err := e.Input.Path(given)
	return k.Stored(resource), err
}
