package ops

import (
	"errors"
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/progress"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/check"
)

func applyOp() *Op {
	return &Op{
		Name: "apply", Group: Editing, Effect: Edits, new: func() handler { return &apply{source: value.Text("-")} },
		Summary: "Run many operations as one change: all or nothing",
		Details: "The input is a JSON array, or JSON lines. Each operation has its verb as \"op\" and its arguments by name:\n" +
			`  {"op": "add", "file": "main/main.collection", "kind": "object", "target": "gem", "fields": {"position": [10, 20]}}` + "\n" +
			"Later operations see what earlier ones did, and only the final state is judged.\n" +
			"A failure names the operation's position, from 1, and nothing is written.",
		Examples: []string{`apply <<'EOF'` + "\n" + `{"op": "rm", "file": "main/main.collection", "target": "coin1"}` + "\nEOF"},
	}
}

type apply struct{ source value.Value }

func (o *apply) params() []Param {
	return []Param{input("operations", &o.source, "a JSON file of operations; standard input when left out").at("FILE").optional().also("ops")}
}

// A step is one operation of a batch.
type step struct {
	op   *Op
	args []value.Member
}

// StepError says which operation of a batch failed.
type StepError struct {
	Position int // from 1
	Op       string
	Err      error
}

func (e *StepError) label() string {
	if e.Op == "" {
		return fmt.Sprintf("operation %d", e.Position)
	}
	return fmt.Sprintf("operation %d (%s)", e.Position, e.Op)
}

func (e *StepError) Error() string { return e.label() + ": " + e.Err.Error() }
func (e *StepError) Unwrap() error { return e.Err }

// StepResult is what one operation of a batch reported.
type StepResult struct {
	Position int    `json:"operation"`
	Result   Result `json:"result"`
}

// Results is the result of apply, when any of its operations reports something.
type Results []StepResult

// Text implements Result.
func (r Results) Text() string {
	var out strings.Builder
	for _, step := range r {
		out.WriteString(step.Result.Text())
	}
	return out.String()
}

// ErrNoOperations refuses empty input, which mostly means that the program that was to write it failed.
var ErrNoOperations = errors.New("the input is empty; a batch with nothing to do is written []")

func (o *apply) run(c *call) (Result, error) {
	operations, err := c.readJSON(o.source)
	if err != nil {
		return nil, err
	}
	if len(operations) == 0 {
		return nil, ErrNoOperations
	}
	if len(operations) == 1 && operations[0].Kind == value.List {
		operations = operations[0].Items
	}
	var results Results
	known := map[string]*Op{}
	stage := progress.Begin(c.ctx, "running operations", len(operations))
	defer stage.End()
	for i, operation := range operations {
		s, err := parseStep(operation, known)
		var result Result
		if err == nil {
			result, err = c.step(s)
		}
		if v, ok := result.(verdict); err == nil && ok && v.Failed() {
			err = failureOf(result)
		}
		if err != nil {
			name, _ := operation.Member("op")
			return nil, &StepError{i + 1, name.Text, err}
		}
		if stage.Step(); result != nil {
			results = append(results, StepResult{i + 1, result})
		}
	}
	if results == nil {
		return nil, nil
	}
	return results, nil
}

// failureOf gives the reason that a step's verdict fails the batch.
func failureOf(result Result) error {
	if checked, ok := result.(*Findings); ok {
		return &check.Refusal{Findings: checked.Findings}
	}
	return fmt.Errorf("it did not pass: %s", diag.List(strings.Split(strings.TrimSpace(result.Text()), "\n")))
}

func parseStep(operation value.Value, known map[string]*Op) (s step, err error) {
	name, found := operation.Member("op")
	if !found {
		return s, errors.New(`an operation is a JSON object with the verb as "op", such as {"op": "set", "file": "a.go", …}`)
	}
	if s.op = known[name.Text]; s.op == nil {
		if s.op, err = Lookup(name.Text); err != nil {
			return s, err
		}
		known[name.Text] = s.op
	}
	if s.op.Name == "apply" {
		return s, errors.New("apply cannot be nested; list its operations here")
	}
	s.args = slices.DeleteFunc(slices.Clone(operation.Members), func(m value.Member) bool { return m.Name == "op" })
	return s, nil
}

// step runs one operation of a batch. Files that it only reports as faulty fail the batch, which is all or nothing.
func (c *call) step(s step) (Result, error) {
	c.steps = append(c.steps, s)
	result, err := c.do(s.op, s.args)
	if i := slices.IndexFunc(c.findings, func(f diag.Finding) bool { return f.Severity == diag.Error }); err == nil && i >= 0 {
		err = &c.findings[i]
	}
	return result, err
}

// blame finds the operation that brought in the first finding of a refusal, by running parts of the batch again.
func (c *call) blame(err error) error {
	refusal, refused := errors.AsType[*check.Refusal](err)
	if !refused || len(c.steps) == 0 {
		return err
	}
	first := refusal.Findings[0]
	culprit := sort.Search(len(c.steps)-1, func(last int) bool {
		again := c.transaction.newCall()
		for _, s := range c.steps[:last+1] {
			if _, err := again.step(s); err != nil {
				return true
			}
		}
		_, err := again.judged()
		earlier, ok := errors.AsType[*check.Refusal](err)
		return ok && slices.ContainsFunc(earlier.Findings, func(f diag.Finding) bool {
			return f.File == first.File && f.Rule == first.Rule && f.Message == first.Message
		})
	})
	return &StepError{culprit + 1, c.steps[culprit].op.Name, err}
}
