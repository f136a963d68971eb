package settings

import (
	"strings"

	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/syntax/ini"
)

// Read parses a game.project, and fails on its first syntax error.
func Read(f *project.File) (*ini.File, error) {
	content, err := f.Bytes()
	if err != nil {
		return nil, err
	}
	parsed := ini.Parse(content)
	if err := parsed.Err(f.Name); err != nil {
		return nil, err
	}
	return parsed, nil
}

// JoinName makes the name of a setting from the words that stand where a target and a field would.
func JoinName(words ...string) string {
	return strings.Trim(strings.Join(words, "."), ".")
}
