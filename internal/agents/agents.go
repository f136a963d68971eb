// Package agents holds what a project needs for coding agents: a skill page, and the entry for refold's server.
package agents

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/refold/refold/internal/value"
)

// The files, from the project's top.
const (
	SkillPath   = ".agents/skills/refold/SKILL.md"
	ServersPath = ".mcp.json"
)

// Skill is the one page that an agent needs.
//
//go:embed SKILL.md
var Skill string

const byteOrderMark = "\uFEFF"

// WithServer returns the contents of .mcp.json with refold's server in it. Every other byte stays, and so does an entry that is there.
func WithServer(src []byte) ([]byte, error) {
	text, hasMark := bytes.CutPrefix(src, []byte(byteOrderMark))
	if len(bytes.TrimSpace(text)) == 0 {
		text = []byte("{}\n")
	}
	config, err := value.Parse(text)
	if err != nil {
		return nil, err
	}
	servers, hasServers := config.Member("mcpServers")
	if config.Kind != value.Object || hasServers && servers.Kind != value.Object {
		return nil, errors.New(`expected a JSON object, with the servers in an object "mcpServers"`)
	}
	if _, there := servers.Member("refold"); there {
		return src, nil
	}
	entry, depth, end := []string{`"refold": {`, "\t" + `"command": "refold",`, "\t" + `"args": ["mcp"]`, "}"}, 1, bytes.LastIndexByte(text, '}')
	if hasServers {
		if end, err = endOfMember(text, "mcpServers"); err != nil {
			return nil, err
		}
	} else {
		entry, depth = slices.Concat([]string{`"mcpServers": {`}, indented(entry), []string{"}"}), 0
	}
	for range depth + 1 {
		entry = indented(entry)
	}
	last := len(bytes.TrimRight(text[:end], " \t\r\n"))
	added := "\n" + strings.Join(entry, "\n")
	if text[last-1] != '{' {
		added = "," + added
	}
	if !bytes.Contains(text[last:end], []byte("\n")) {
		added += "\n" + strings.Repeat("\t", depth)
	}
	if added = strings.ReplaceAll(added, "\t", indentOf(text)); bytes.Contains(text, []byte("\r\n")) {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	if text = slices.Concat(text[:last], []byte(added), text[last:]); hasMark {
		text = append([]byte(byteOrderMark), text...)
	}
	return text, nil
}

// endOfMember returns where the last byte of a top-level member's value is.
func endOfMember(text []byte, name string) (end int, err error) {
	decoder := json.NewDecoder(bytes.NewReader(text))
	for _, err = decoder.Token(); err == nil && decoder.More(); {
		var key json.Token
		if key, err = decoder.Token(); err == nil {
			err = decoder.Decode(new(json.RawMessage))
		}
		if key == name {
			end = int(decoder.InputOffset()) - 1
		}
	}
	return end, err
}

func indented(lines []string) []string {
	deeper := make([]string, len(lines))
	for i, line := range lines {
		deeper[i] = "\t" + line
	}
	return deeper
}

func indentOf(text []byte) string {
	for line := range strings.Lines(string(text)) {
		if rest := strings.TrimLeft(line, " \t"); len(rest) < len(line) && strings.HasPrefix(rest, `"`) {
			return line[:len(line)-len(rest)]
		}
	}
	return "  "
}
