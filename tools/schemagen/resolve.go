package main

// maxFields is the width of Message.Required.
const maxFields = 64

// resolve links names to their declarations and checks what no single line can show.
func (s *schema) resolve() {
	for _, t := range s.types {
		s.checkType(t)
	}
	for _, f := range s.formats {
		s.checkDecl("format", f, named(s.formats, f.name) == f)
	}
	for _, e := range s.enums {
		s.checkEnum(e)
	}
	for _, m := range s.messages {
		s.resolveMessage(m)
	}
	for _, m := range s.messages {
		for _, f := range m.fields {
			s.resolveRelation(m, f)
		}
	}
}

func (s *schema) checkDecl(what string, d *decl, isFirst bool) {
	if !isFirst {
		s.errorf(d.at, "%s %s is declared twice", what, d.name)
	}
	if d.help == "" {
		s.errorf(d.at, "%s %s has no help line", what, d.name)
	}
}

func (s *schema) checkType(t *fileType) {
	s.checkDecl("type", &t.decl, named(s.types, t.name) == t)
	if named(s.messages, t.message) == nil {
		s.errorf(t.at, "unknown message %q", t.message)
	}
	if t.role == "" && t.keeps != nil {
		s.errorf(t.at, "only a component keeps a transform")
	}
	if t.aliasOf != "" {
		if present := named(s.types, t.aliasOf); present == nil || present.aliasOf != "" || present.message != t.message {
			s.errorf(t.at, "alias_of must name the present type of message %s", t.message)
		}
	}
}

func (s *schema) checkEnum(e *enum) {
	s.checkDecl("enum", &e.decl, named(s.enums, e.name) == e && named(s.messages, e.name) == nil)
	if len(e.values) == 0 {
		s.errorf(e.at, "enum %s has no values", e.name)
	}
	taken := map[int]bool{}
	for _, v := range e.values {
		if named(e.values, v.name) != v {
			s.errorf(v.at, "value %s is declared twice", v.name)
		}
		if taken[v.number] && !v.sentinel {
			s.errorf(v.at, "number %d is taken; mark an alias as a sentinel", v.number)
		}
		taken[v.number] = true
	}
}

func (s *schema) resolveMessage(m *message) {
	s.checkDecl("message", &m.decl, named(s.messages, m.name) == m)
	if len(m.fields) > maxFields {
		s.errorf(m.at, "message %s has more than %d fields", m.name, maxFields)
	}
	for i, f := range m.fields {
		s.checkDecl("field", &f.decl, named(m.fields, f.name) == f)
		if i > 0 && f.number <= m.fields[i-1].number {
			s.errorf(f.at, "field numbers must ascend")
		}
		s.resolveField(f)
	}
}

func (s *schema) resolveField(f *field) {
	m, e := named(s.messages, f.typeName), named(s.enums, f.typeName)
	switch {
	case scalarKinds[f.typeName] != "":
		f.kind = scalarKinds[f.typeName]
	case m != nil:
		f.kind, f.target = "Block", m.index
	case e != nil:
		f.kind, f.target = "Enum", e.index
	default:
		s.errorf(f.at, "unknown type %q", f.typeName)
		return
	}
	for _, t := range traits {
		if f.traits[t.word] && t.fits != nil && !t.fits(f) {
			s.errorf(f.at, "%s needs %s", t.word, t.needs)
		}
	}
	if f.key != "" {
		if !isBlockList(f) {
			s.errorf(f.at, "key needs a list of blocks")
		} else if key := named(m.fields, f.key); key == nil || isList(key) || named(s.messages, key.typeName) != nil {
			s.errorf(f.at, "key %q is not a single plain field of %s", f.key, m.name)
		}
	}
	var err error
	if f.extensions, err = s.expand(f.extensions); err != nil {
		s.errorf(f.at, "%v", err)
	}
	if !f.resolveDefault(e) {
		s.errorf(f.at, "%q cannot be the default of a field of type %s", f.defaultText, f.typeName)
	}
}
