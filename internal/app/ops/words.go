package ops

import (
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
)

// Parse reads the words of one of refold's own examples, from the verb on. It leaves out --json, --dry-run
// and any other flag that is not an argument of the operation.
func Parse(words []string) (*Op, []value.Member, error) {
	op, err := Lookup(strings.Join(words[:min(2, len(words))], " "))
	if err != nil {
		if op, err = Lookup(words[0]); err != nil {
			return nil, nil, err
		}
	}
	var plain []string
	var flags []value.Member
	params := op.Params()
	for words = words[1+strings.Count(op.Name, " "):]; len(words) > 0; words = words[1:] {
		flag, text, joined := strings.Cut(words[0], "=")
		i := slices.IndexFunc(params, func(p Param) bool { return flag == "--"+p.Flag() || p.Short != "" && flag == "-"+p.Short })
		switch {
		case i < 0 && strings.HasPrefix(flag, "--"):
		case i < 0:
			plain = append(plain, words[0])
		case joined:
			flags = append(flags, value.Field(params[i].Name, value.Text(text)))
		case params[i].Type == Switch:
			flags = append(flags, value.Field(params[i].Name, value.Boolean(true)))
		case len(words) == 1:
			return nil, nil, diag.Usagef("%s needs a value", flag)
		default:
			words = words[1:]
			flags = append(flags, value.Field(params[i].Name, value.Text(words[0])))
		}
	}
	args, err := op.Positionals(plain)
	return op, append(args, flags...), err
}

// splitWords cuts a line at the spaces outside single quotes.
func splitWords(line string) []string {
	quoted := false
	words := strings.FieldsFunc(line, func(r rune) bool {
		quoted = quoted != (r == '\'')
		return r == ' ' && !quoted
	})
	for i, word := range words {
		words[i] = strings.ReplaceAll(word, "'", "")
	}
	return words
}
