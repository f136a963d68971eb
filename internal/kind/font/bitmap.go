package font

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/refold/refold/internal/base/text"
)

// BitmapCharacters returns the characters that a .fnt file has glyphs for, or why Defold cannot read it.
func BitmapCharacters(content []byte) (characters []rune, err error) {
	content = bytes.TrimSpace(content[text.BOMLength(content):])
	switch {
	case bytes.HasPrefix(content, []byte("BMF")):
		return nil, errors.New("this BMFont is in the binary form; export it as text")
	case bytes.HasPrefix(content, []byte("<")):
		return nil, errors.New("this BMFont is XML; export it as text")
	}
	hasInfo, hasPage := false, false
	for line := range bytes.Lines(content) {
		isCharacter := false
		for word := range bytes.FieldsSeq(line) {
			if id, ok := bytes.CutPrefix(word, []byte("id=")); ok && isCharacter {
				if number, err := strconv.ParseInt(string(id), 10, 32); err == nil {
					characters = append(characters, rune(number))
				}
				break
			}
			hasInfo, hasPage = hasInfo || string(word) == "info", hasPage || string(word) == "page"
			if isCharacter = isCharacter || string(word) == "char"; !isCharacter {
				break
			}
		}
	}
	switch {
	case !hasInfo:
		return nil, errors.New("the BMFont has no info line")
	case !hasPage:
		return nil, errors.New("the BMFont has no page line, which names its image")
	}
	return characters, nil
}
