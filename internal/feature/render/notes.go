package render

import (
	"fmt"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
)

// notes gathers the targets that share a message, so that a hundred coins make one line.
type notes struct {
	messages []string
	targets  map[string][]string
}

// add reports whether the message is new.
func (n *notes) add(target, message string) bool {
	targets, known := n.targets[message]
	if n.targets == nil {
		n.targets = map[string][]string{}
	}
	if !known {
		n.messages = append(n.messages, message)
	}
	if !known || targets[len(targets)-1] != target {
		n.targets[message] = append(targets, target)
	}
	return !known
}

func (n *notes) lines() (lines []string) {
	const mostNamed, mostLines = 3, 50
	for _, message := range n.messages[:min(len(n.messages), mostLines)] {
		switch targets := n.targets[message]; {
		case slices.Equal(targets, []string{"."}):
		case len(targets) > mostNamed:
			message = fmt.Sprintf("%s and %d more: %s", strings.Join(targets[:mostNamed], ", "), len(targets)-mostNamed, message)
		default:
			message = strings.Join(targets, ", ") + ": " + message
		}
		lines = append(lines, message)
	}
	if rest := len(n.messages) - mostLines; rest > 0 {
		lines = append(lines, "and "+diag.Count(rest, "more note"))
	}
	return lines
}
