package model

import (
	"regexp"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema/field"
)

// Resolve returns the things that a target names: one, or every match of a pattern with *.
// With follow, a pattern also matches things in referenced files.
func Resolve(s Scope, target string, follow bool) ([]Thing, error) {
	if target == "" || target == "." {
		return []Thing{s.Itself()}, nil
	}
	t, err := s.Family().Find(s, target)
	if t.Node.Exists() || err != nil && !IsPattern(target) {
		return []Thing{t}, err
	}
	// References are followed only as far as the target could reach.
	outline, err := s.Family().Outline(s, follow && strings.ContainsAny(target, "#/"))
	if err != nil {
		return nil, err
	}
	all, wanted := Flatten(outline), strings.TrimLeft(target, "/#")
	if s.Type.Extension == "collection" {
		wanted = strings.TrimPrefix(target, "/")
	}
	pattern, kind := compile(wanted), ""
	if prefix, rest, ok := strings.Cut(wanted, ":"); ok && slices.ContainsFunc(all, func(t Thing) bool { return t.Kind == prefix }) {
		pattern, kind = compile(rest), prefix
	}
	var matches []Thing
	var addresses []string
	for _, t := range all {
		addresses = append(addresses, t.Address)
		if t.Unread != nil && IsPattern(target) && reachesInto(wanted, t.Address) {
			s.Notef("%s was not searched for %s: %v", t.Address, target, t.Unread)
		}
		// A colon may be part of an id, but * does not stand for the one after a kind.
		unasked := kind == "" && strings.Contains(t.Address, t.Kind+":") && !strings.Contains(wanted, ":")
		if !unasked && (kind == "" || kind == t.Kind) && pattern.MatchString(strings.TrimPrefix(t.Address, kind+":")) {
			matches = append(matches, t)
		}
	}
	switch {
	case len(matches) > 0:
		return matches, nil
	case !follow && strings.ContainsAny(target, "#/"):
		// What was meant may lie in a referenced file, which an edit should then name.
		beyond, err := Resolve(s, target, true)
		if err == nil {
			err = beyond[0].Editable()
		}
		return beyond, err
	case IsPattern(target):
		return nil, s.File.Errorf("nothing matches %q", target)
	}
	if path, err := field.ParsePath(target); err == nil && field.Knows(s.Root, path[0].Name) {
		return nil, s.File.Errorf("no target %q; for the file's own field, put a dot before it: . %s", target, target)
	}
	return nil, s.File.Errorf("no target %q%s", target, suggest(wanted, addresses))
}

// reachesInto reports whether a pattern could match something inside the thing at an address.
func reachesInto(pattern, address string) bool {
	for i, r := range pattern {
		if (r == '/' || r == '#') && compile(pattern[:i]).MatchString(address) {
			return true
		}
	}
	return false
}

func suggest(target string, addresses []string) string {
	for _, address := range addresses {
		if strings.HasSuffix(address, "#"+strings.TrimPrefix(target, "#")) || strings.HasSuffix(address, ":"+target) {
			return diag.DidYouMean(address)
		}
	}
	return diag.Suggest(target, addresses)
}

// One is Resolve for verbs that take a single thing of the file itself.
func One(s Scope, target string) (Thing, error) {
	things, err := Resolve(s, target, IsPattern(target))
	if err != nil {
		return Thing{}, err
	}
	if len(things) > 1 {
		return Thing{}, s.File.Errorf("%q matches %d things, and only one will do: %s", target, len(things), diag.List(Addresses(things)))
	}
	if IsPattern(target) {
		err = things[0].Editable()
	}
	return things[0], err
}

// IsPattern reports whether a target may match many things.
func IsPattern(target string) bool { return strings.Contains(target, "*") }

// compile makes * match within one name, so that enemy* takes objects but not their components.
func compile(pattern string) *regexp.Regexp {
	return regexp.MustCompile("^" + strings.ReplaceAll(regexp.QuoteMeta(strings.ToValidUTF8(pattern, "\uFFFD")), `\*`, "[^/#]*") + "$")
}

// Flatten lists an outline's things, each before its children.
func Flatten(outline []Thing) []Thing {
	var all []Thing
	var add func([]Thing)
	add = func(things []Thing) {
		for _, t := range things {
			all = append(all, t)
			add(t.Children)
		}
	}
	add(outline)
	return all
}

// Addresses returns the address of each thing.
func Addresses(things []Thing) []string {
	addresses := make([]string, len(things))
	for i, t := range things {
		addresses[i] = t.Address
	}
	return addresses
}
