package script

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:embed engine.txt
var engineText string

// signature says what the arguments and the result of an engine function name.
type signature struct {
	arguments []argument
	result    Kind
}

type argument struct {
	kind                Kind
	types               []string
	mode                Mode
	list, makes, within bool
}

// These stand in the table where an argument or a result is more than one name.
const (
	takesNothing    Kind = "-"
	nodeHandle      Kind = "@node"
	takesFields     Kind = "@fields"
	takesKeys       Kind = "@keys"
	takesObjects    Kind = "@objects"
	takesOptions    Kind = "@options"
	givesNodes      Kind = "@nodes"
	givesSpawned    Kind = "@spawned"
	givesCollection Kind = "@collection"
	givesHit        Kind = "@hit"
)

// Message is a message that the engine defines.
type Message struct {
	// To is "object", "any" component, a component's extension, "@system" or "@render".
	// It is empty for a message that the engine sends to scripts, and then only the fields that hold names are listed.
	To     string
	Fields []MessageField
}

// MessageField is a field of one of the engine's messages.
type MessageField struct {
	Name     string
	Optional bool
	// Holds is the kind of name in the field, or empty.
	Holds Kind
}

// EngineMessage returns the engine's message of that name.
func EngineMessage(name string) (Message, bool) {
	m, found := engine().messages[name]
	return m, found
}

// EngineMessages lists the names of the engine's messages.
func EngineMessages() []string { return slices.Sorted(maps.Keys(engine().messages)) }

func (m Message) holds(field string) Kind {
	for _, f := range m.Fields {
		if f.Name == field {
			return f.Holds
		}
	}
	return ""
}

type engineTable struct {
	functions  map[string]signature
	messages   map[string]Message
	namespaces map[string]bool
	// nameFields holds each field of a message from the engine that has a name in it.
	nameFields map[string]bool
}

var engine = sync.OnceValue(func() *engineTable {
	t := &engineTable{map[string]signature{}, map[string]Message{}, map[string]bool{}, map[string]bool{}}
	section := ""
	for line := range strings.Lines(engineText) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		if line[0] == '[' {
			section = strings.Trim(line, "[]")
			continue
		}
		names, rest, _ := strings.Cut(line, "=")
		for name := range strings.FieldsSeq(names) {
			if receiver, sent := strings.CutPrefix(section, "to "); sent {
				t.messages[name] = Message{receiver, readFields(rest)}
			} else if section == "from engine" {
				t.messages[name] = Message{"", readFields(rest)}
				for _, field := range t.messages[name].Fields {
					t.nameFields[field.Name] = true
				}
			} else {
				t.functions[section+"."+name], t.namespaces[section] = readSignature(rest), true
			}
		}
	}
	return t
})

func readFields(line string) (fields []MessageField) {
	for word := range strings.FieldsSeq(line) {
		name, kind, _ := strings.Cut(word, ":")
		name, optional := strings.CutSuffix(name, "?")
		fields = append(fields, MessageField{name, optional, Kind(kind)})
	}
	return fields
}

func readSignature(line string) signature {
	arguments, result, _ := strings.Cut(line, ">")
	s := signature{result: Kind(strings.TrimSpace(result))}
	for word := range strings.FieldsSeq(arguments) {
		parts := strings.Split(word, ",")
		kind, types, typed := strings.Cut(parts[0], ":")
		a := argument{kind: Kind(kind)}
		if typed {
			a.types = strings.Split(types, "|")
		}
		for _, flag := range parts[1:] {
			switch flag {
			case "list":
				a.list = true
			case "new":
				a.makes = true
			case "within":
				a.within = true
			default:
				a.mode = Mode(flag)
			}
		}
		s.arguments = append(s.arguments, a)
	}
	return s
}

// isBuiltIn reports whether Lua or the engine defines a global.
func isBuiltIn(name string) bool {
	switch name {
	case "_G", "hash", "require", "pcall", "xpcall", "setmetatable", "getmetatable", "rawset", "rawget", "next", "unpack", "select",
		"pairs", "ipairs", "assert", "error", "table", "coroutine", "debug", "io", "os", "package", "timer", "window", "http", "socket":
		return true
	}
	return onlyReads(name)
}

// onlyReads reports whether a global is a function, or a namespace of functions, that neither changes nor keeps a table.
func onlyReads(name string) bool {
	switch name {
	case "print", "pprint", "type", "tostring", "tonumber", "hash_to_hex", "string", "math", "bit", "vmath", "json":
		return true
	}
	return engine().namespaces[name]
}
