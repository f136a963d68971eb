// Package calls runs operations for tests. A call that fails ends the test.
package calls

import (
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
)

// Run runs an operation whose arguments are given as name, value, name, value.
func Run(t testing.TB, dir, name string, pairs ...string) *ops.Outcome {
	t.Helper()
	op, err := ops.Lookup(name)
	if err != nil {
		t.Fatal(err)
	}
	var args []value.Member
	for i := 0; i < len(pairs); i += 2 {
		args = append(args, value.Field(pairs[i], value.Text(pairs[i+1])))
	}
	outcome, err := ops.Run(t.Context(), ops.Options{Dir: dir}, op, args)
	if err != nil {
		t.Fatalf("%s %.200s: %v", name, strings.Join(pairs, " "), err)
	}
	return outcome
}

// Apply runs a batch of operations, given as JSON lines.
func Apply(t testing.TB, options ops.Options, lines string) *ops.Outcome {
	t.Helper()
	op, _ := ops.Lookup("apply")
	options.Stdin = strings.NewReader(lines)
	outcome, err := ops.Run(t.Context(), options, op, nil)
	if err != nil {
		t.Fatal(err)
	}
	return outcome
}
