package parts

import (
	"fmt"
	"strings"

	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/schema/field"
)

// stageField says which of a material's two lists a constant is in.
const stageField = "stage"

func constant(list string) *part {
	p := &part{kind: "constant", list: list, key: "name", facts: []string{"type", "value"}, finish: giveValue}
	if list != "constants" {
		p.aliases = []string{strings.TrimSuffix(list, "s")}
	}
	return p
}

// giveValue gives a constant that the user fills the zeros that the editor would.
func giveValue(constant document.Node) {
	vectors := map[string]int{"CONSTANT_TYPE_USER": 1, "CONSTANT_TYPE_USER_COLOR": 1, "CONSTANT_TYPE_USER_MATRIX4": 4}[constant.String("type")]
	for i := len(constant.List("value")); i < vectors; i++ {
		constant.Append("value")
	}
}

// stage picks the list for a new constant. Unless stage= says, the engine's matrices
// go to the vertex program and the user's values to the fragment program.
func (f Family) stage(a *model.Addition) (*part, error) {
	vertex, fragment := f.parts[0], f.parts[1]
	var stage string
	if rest, given, found := field.Take(a.Fields, stageField); found {
		a.Fields, stage = rest, strings.ToLower(given.Text)
	} else if _, kind, found := field.Take(a.Fields, "type"); found && !strings.Contains(strings.ToLower(kind.Text), "user") && !strings.HasSuffix(strings.ToLower(kind.Text), "time") {
		return vertex, nil
	}
	switch stage {
	case "vertex":
		return vertex, nil
	case "fragment", "":
		return fragment, nil
	}
	return nil, fmt.Errorf("stage is vertex or fragment, not %q", stage)
}
