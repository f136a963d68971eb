package main

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// parser reads one source file. It judges each line alone; resolve judges them together.
type parser struct {
	*schema
	at      string
	message *message // where a field goes
	enum    *enum    // where a value goes
	last    *decl    // where help goes

	lifetime lifetime // of the line in hand
}

// keywords gives the form of each kind of line. Options follow the fixed words.
var keywords = map[string]struct {
	form    string
	options bool
	read    func(p *parser, words, options []string) error
}{
	"defold":  {"VERSION", false, (*parser).readVersion},
	"group":   {"NAME EXTENSIONS", false, (*parser).readGroup},
	"format":  {"EXTENSION", true, (*parser).readFormat},
	"type":    {"EXTENSION MESSAGE", true, (*parser).readType},
	"message": {"NAME PROTO_NAME", true, (*parser).readMessage},
	"field":   {"NUMBER NAME TYPE", true, (*parser).readField},
	"enum":    {"NAME PROTO_NAME", false, (*parser).readEnum},
	"value":   {"NUMBER NAME", true, (*parser).readValue},
}

func (s *schema) parse(file, text string) {
	p := parser{schema: s}
	for i, line := range strings.Split(text, "\n") {
		p.at = fmt.Sprintf("%s:%d", file, i+1)
		if err := p.readLine(strings.TrimSpace(line)); err != nil {
			s.errorf(p.at, "%v", err)
			p.last = &decl{} // swallows the help of the bad line
		}
	}
}

func (p *parser) readLine(line string) error {
	if line == "" || line[0] == '#' {
		return nil
	}
	if help, ok := strings.CutPrefix(line, "|"); ok {
		return p.readHelp(strings.TrimSpace(help))
	}
	p.last = nil
	words := strings.Fields(line)
	word, rest := words[0], words[1:]
	keyword, ok := keywords[word]
	if !ok {
		return fmt.Errorf("unknown keyword %q", word)
	}
	fixed := len(strings.Fields(keyword.form))
	if len(rest) < fixed || len(rest) > fixed && !keyword.options {
		return fmt.Errorf("want: %s %s", word, keyword.form)
	}
	options := rest[fixed:]
	p.lifetime = lifetime{}
	if word != "message" { // a block comes and goes with the field that holds it
		var err error
		if options, err = p.lifetime.take(options); err != nil {
			return err
		}
	}
	return keyword.read(p, rest[:fixed], options)
}

func (p *parser) readHelp(help string) error {
	switch {
	case p.last == nil:
		return errors.New("help must follow a type, message, field, enum or value")
	case p.last.help != "":
		return errors.New("help must be one line")
	}
	p.last.help = help
	return nil
}

func (p *parser) declare(d *decl, name string) {
	d.at, d.name, d.lifetime = p.at, name, p.lifetime
	p.last = d
}

func (p *parser) readVersion(words, _ []string) error {
	if p.version != "" {
		return errors.New("the version is stated twice")
	}
	p.version = words[0]
	return nil
}

func (p *parser) readGroup(words, _ []string) error {
	if p.groups[words[0]] != nil {
		return fmt.Errorf("group %s is declared twice", words[0])
	}
	extensions, err := p.expand(strings.Split(words[1], ","))
	p.groups[words[0]] = extensions
	return err
}

// expand replaces each @group in a list of extensions with its members.
func (s *schema) expand(list []string) ([]string, error) {
	var all []string
	for _, item := range list {
		name, isGroup := strings.CutPrefix(item, "@")
		switch {
		case isGroup && s.groups[name] == nil:
			return nil, fmt.Errorf("unknown group %q", name)
		case isGroup:
			all = append(all, s.groups[name]...)
		case item == "" || item != strings.ToLower(item) || strings.Contains(item, "."):
			return nil, fmt.Errorf("extension %q must be a lower-case word without a dot", item)
		default:
			all = append(all, item)
		}
	}
	return all, nil
}

func (p *parser) readFormat(words, options []string) error {
	if len(options) > 0 {
		return unknownOption(options[0])
	}
	p.formats = append(p.formats, new(decl))
	p.declare(p.formats[len(p.formats)-1], words[0])
	return nil
}

func (p *parser) readType(words, options []string) error {
	t := &fileType{message: words[1]}
	p.declare(&t.decl, words[0])
	p.types = append(p.types, t)
	p.message, p.enum = nil, nil
	for _, option := range options {
		switch name, value, _ := strings.Cut(option, "="); {
		case roles[option] != "":
			t.role = roles[option]
		case name == "library" && value != "":
			t.library = value
		case name == "alias_of" && value != "":
			t.aliasOf = value
		case option == "free_form":
			t.freeForm = true
		case name == "keeps":
			for part := range strings.SplitSeq(value, ",") {
				if transformParts[part] == "" {
					return fmt.Errorf("%q is not position, rotation or scale", part)
				}
				t.keeps = append(t.keeps, transformParts[part])
			}
		default:
			return unknownOption(option)
		}
	}
	return nil
}

func (p *parser) readMessage(words, options []string) error {
	m := &message{index: len(p.messages), proto: words[1]}
	p.declare(&m.decl, words[0])
	p.messages = append(p.messages, m)
	p.message, p.enum = m, nil
	for _, option := range options {
		switch option {
		case "axes=3":
			m.axes = 3
		case "axes=4":
			m.axes = 4
		default:
			return unknownOption(option)
		}
	}
	return nil
}

func (p *parser) readField(words, options []string) error {
	if p.message == nil {
		return errors.New("a field must be inside a message")
	}
	number, err := strconv.Atoi(words[0])
	if err != nil || number < 1 {
		return fmt.Errorf("field number %q is not a positive integer", words[0])
	}
	f := &field{number: number, typeName: words[2], traits: map[string]bool{}}
	p.declare(&f.decl, words[1])
	p.message.fields = append(p.message.fields, f)
	for _, option := range options {
		switch name, value, _ := strings.Cut(option, "="); {
		case slices.ContainsFunc(traits, func(t trait) bool { return t.word == option }):
			f.traits[option] = true
		case name == "resource":
			f.traits[name] = true
			f.extensions = strings.Split(value, ",")
		case name == "default" && value != "":
			f.defaultText = value
		case name == "key" && value != "":
			f.key = value
		case name == "defines" && value != "":
			f.defines = value
		case name == "names" && value != "":
			f.names = value
		case name == "in" && value != "":
			f.in = strings.Split(value, ",")
		default:
			return unknownOption(option)
		}
	}
	return nil
}

func (p *parser) readEnum(words, _ []string) error {
	e := &enum{index: len(p.enums), proto: words[1]}
	p.declare(&e.decl, words[0])
	p.enums = append(p.enums, e)
	p.message, p.enum = nil, e
	return nil
}

func (p *parser) readValue(words, options []string) error {
	if p.enum == nil {
		return errors.New("a value must be inside an enum")
	}
	number, err := strconv.Atoi(words[0])
	if err != nil {
		return fmt.Errorf("value number %q is not an integer", words[0])
	}
	v := &enumValue{number: number}
	p.declare(&v.decl, words[1])
	p.enum.values = append(p.enum.values, v)
	for _, option := range options {
		if option != "sentinel" {
			return unknownOption(option)
		}
		v.sentinel = true
	}
	return nil
}

func unknownOption(option string) error { return fmt.Errorf("unknown option %q", option) }
