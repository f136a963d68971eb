package check

import "github.com/refold/refold/internal/schema/document"

var duplicateBinding = doubt("duplicate-binding", "One input is bound to the same action twice.",
	"The second entry is a slip, or was meant for another input or action. One input may have several actions, and one action several inputs.")

func (p *pass) inputBinding(root document.Node) {
	first := map[[3]string]document.Node{}
	for trigger := range root.Children() {
		if !trigger.Has("input") || !trigger.Has("action") {
			continue
		}
		input, action := trigger.String("input"), trigger.String("action")
		if key := [3]string{trigger.Name(), input, action}; first[key].Exists() {
			p.report(duplicateBinding, trigger, "%s is bound to %q twice", input, action).Related = related(first[key], "first bound here")
		} else {
			first[key] = trigger
		}
	}
}
