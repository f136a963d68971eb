// Package agents holds what a project needs for coding agents: a skill page, and the entry for refold's server.
package agents

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/base/value"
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

// WithServer returns the contents of .mcp.json with refold's server in it. Every other byte stays, and so does an entry that is there.
func WithServer(src []byte) ([]byte, error) {
	content, hasMark := bytes.CutPrefix(src, []byte(text.BOM))
	if len(bytes.TrimSpace(content)) == 0 {
		content = []byte("{}\n")
	}
	config, err := value.Parse(content)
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
	entry, depth, end := []string{`"refold": {`, "\t" + `"command": "refold",`, "\t" + `"args": ["mcp"]`, "}"}, 1, bytes.LastIndexByte(content, '}')
	if hasServers {
		if end, err = endOfMember(content, "mcpServers"); err != nil {
			return nil, err
		}
	} else {
		entry, depth = slices.Concat([]string{`"mcpServers": {`}, indented(entry), []string{"}"}), 0
	}
	for range depth + 1 {
		entry = indented(entry)
	}
	last := len(bytes.TrimRight(content[:end], " \t\r\n"))
	added := "\n" + strings.Join(entry, "\n")
	if content[last-1] != '{' {
		added = "," + added
	}
	if !bytes.Contains(content[last:end], []byte("\n")) {
		added += "\n" + strings.Repeat("\t", depth)
	}
	if added = strings.ReplaceAll(added, "\t", indentOf(content)); bytes.Contains(content, []byte("\r\n")) {
		added = strings.ReplaceAll(added, "\n", "\r\n")
	}
	if content = slices.Concat(content[:last], []byte(added), content[last:]); hasMark {
		content = append([]byte(text.BOM), content...)
	}
	return content, nil
}

// endOfMember returns where the last byte of a top-level member's value is.
func endOfMember(content []byte, name string) (end int, err error) {
	decoder := json.NewDecoder(bytes.NewReader(content))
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

func indentOf(content []byte) string {
	for line := range strings.Lines(string(content)) {
		if rest := strings.TrimLeft(line, " \t"); len(rest) < len(line) && strings.HasPrefix(rest, `"`) {
			return line[:len(line)-len(rest)]
		}
	}
	return "  "
}
