package main

import "strings"

// resolveRelation checks a field's defines=, names= and in=, and marks what other files can therefore see.
func (s *schema) resolveRelation(m *message, f *field) {
	var key *field
	if entry := named(s.messages, f.typeName); entry != nil {
		key = named(entry.fields, f.key)
	}
	holdsName := isString(f) || key != nil && isString(key)
	switch {
	case f.defines != "" && (!isList(f) || !holdsName):
		s.errorf(f.at, "defines needs a list of strings, or of blocks with a string as their key")
	case f.names != "" && !holdsName:
		s.errorf(f.at, "names needs a string, or a list of blocks with a string as their key")
	case f.names != "" && !s.isDefined(f.names):
		s.errorf(f.at, "nothing defines the kind %q", f.names)
	case f.in != nil && f.names == "":
		s.errorf(f.at, "in needs names")
	}
	for _, path := range f.in {
		if path != "." && path != "/" && !s.leadsToResource(m, path) {
			s.errorf(f.at, "in=%s is not a resource field of %s, or of one of its lists", path, m.name)
		}
	}
	if f.defines != "" || f.traits["resource"] || f.traits["embeds_object"] || f.traits["embeds_component"] {
		f.traits["shared"] = true
	}
	if f.defines != "" && key != nil {
		key.traits["shared"] = true
	}
}

// unlisted is the kinds that no list of a text-format file has: those of scripts, of other tools' files, and those of a whole project.
var unlisted = map[string]bool{"property": true, "action": true, "group": true, "sound-group": true, "skin": true, "frame": true, "mesh": true}

func (s *schema) isDefined(kind string) bool {
	for _, m := range s.messages {
		for _, f := range m.fields {
			if f.defines == kind {
				return true
			}
		}
	}
	return unlisted[kind]
}

func (s *schema) leadsToResource(m *message, path string) bool {
	if list, name, inList := strings.Cut(path, "."); inList {
		f := named(m.fields, list)
		if f == nil || !isBlockList(f) {
			return false
		}
		m, path = named(s.messages, f.typeName), name
	}
	f := named(m.fields, path)
	return f != nil && f.traits["resource"]
}
