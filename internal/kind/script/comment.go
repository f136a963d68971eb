package script

import (
	"bytes"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/syntax/lua"
)

const ignoreMark = "refold:ignore"

// Ignored maps a line, counted from 1, to the rules that a refold:ignore comment silences there.
// A comment that is alone on its line is for the next line.
func (u *unit) Ignored() map[int][]string {
	if !bytes.Contains(u.src, []byte(ignoreMark)) {
		return nil
	}
	rules, lines := map[int][]string{}, text.NewLines(u.src)
	for _, comment := range u.tree.Comments {
		list, found := strings.CutPrefix(strings.Trim(string(u.src[comment.Start:comment.End]), "-[=] \t"), ignoreMark)
		if !found {
			continue
		}
		line, _ := lines.Position(comment.Start)
		before := bytes.TrimRight(u.src[text.BOMLength(u.src):comment.Start], " \t")
		if len(before) == 0 || before[len(before)-1] == '\n' {
			line++
		}
		// Words after the last rule may give the reason.
		for item := range strings.SplitSeq(list, ",") {
			words := strings.Fields(item)
			if len(words) > 0 {
				rules[line] = append(rules[line], strings.TrimSuffix(words[0], ":"))
			}
			if len(words) > 1 {
				break
			}
		}
	}
	return rules
}

// NeedsPreprocessor reports whether a file with errors has none in any variant that the Lua preprocessor makes of it.
func (u *unit) NeedsPreprocessor() bool {
	if len(u.tree.Errors) == 0 || !bytes.Contains(u.src, []byte("#IF")) {
		return false
	}
	for _, variant := range []string{"DEBUG", "RELEASE", "HEADLESS"} {
		var kept []byte
		var dropping []bool
		for line := range bytes.Lines(u.src) {
			directive := ""
			if rest, isComment := bytes.CutPrefix(bytes.TrimLeft(line, " \t"+text.BOM), []byte("--")); isComment {
				directive = strings.Join(strings.Fields(string(rest)), " ")
			}
			switch last := len(dropping) - 1; {
			case strings.HasPrefix(directive, "#IF "):
				dropping = append(dropping, directive != "#IF "+variant)
			case directive == "#ELSE" && last >= 0:
				dropping[last] = !dropping[last]
			case directive == "#ENDIF" && last >= 0:
				dropping = dropping[:last]
			case !slices.Contains(dropping, true):
				kept = append(kept, line...)
			}
		}
		if len(lua.Parse(kept).Errors) > 0 {
			return false
		}
	}
	return true
}
