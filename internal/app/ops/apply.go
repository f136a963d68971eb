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
	"github.com/refold/refold/internal/feature/verb"
)

func applyOp() *verb.Op {
	return &verb.Op{
		Name: "apply", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return &apply{source: value.Text("-")} },
		Summary: "Run many operations as one change: all or nothing",
		Details: "The input is a JSON array, or JSON lines. Each operation has its verb as \"op\" and its arguments by name:\n" +
			`  {"op": "add", "file": "main/main.collection", "kind": "object", "target": "gem", "fields": {"position": [10, 20]}}` + "\n" +
			"Later operations see what earlier ones did, and only the final state is judged.\n" +
			"A failure names the operation's position, from 1, and nothing is written.",
		Examples: []string{`apply <<'EOF'` + "\n" + `{"op": "rm", "file": "main/main.collection", "target": "coin1"}` + "\nEOF"},
	}
}

type apply struct{ source value.Value }

func (o *apply) Params() []verb.Param {
	return []verb.Param{verb.Input("operations", &o.source, "a JSON file of operations; standard input when left out").At("FILE").Optional().Alias("ops")}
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
	Position int         `json:"operation"`
	Result   verb.Result `json:"result"`
}

// Results is the result of apply, when any of its operations reports something.
type Results []StepResult

// Text implements verb.Result.
func (r Results) Text() string {
	var out strings.Builder
	for _, step := range r {
		out.WriteString(step.Result.Text())
	}
	return out.String()
}

// ErrNoOperations refuses empty input, which mostly means that the program that was to write it failed.
var ErrNoOperations = errors.New("the input is empty; a batch with nothing to do is written []")

func (o *apply) Run(c *verb.Call) (verb.Result, error) {
	operations, err := c.ReadJSON(o.source)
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
	known := map[string]*verb.Op{}
	stage := progress.Begin(c.Context, "running operations", len(operations))
	defer stage.End()
	for i, operation := range operations {
		s, err := parseStep(c.Table, operation, known)
		var result verb.Result
		if err == nil {
			result, err = c.DoStep(s)
		}
		if err == nil && verb.Failed(result) {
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

// failureOf says why a step's result fails the batch.
func failureOf(result verb.Result) error {
	if checked, ok := result.(*check.Findings); ok {
		return &check.Refusal{Findings: checked.Findings}
	} else if explained, ok := result.(interface{ Reason() string }); ok {
		return errors.New(explained.Reason())
	}
	return fmt.Errorf("it did not pass: %s", diag.List(strings.Split(strings.TrimSpace(result.Text()), "\n")))
}

func parseStep(table verb.Table, operation value.Value, known map[string]*verb.Op) (s verb.Step, err error) {
	name, found := operation.Member("op")
	if !found {
		return s, errors.New(`an operation is a JSON object with the verb as "op", such as {"op": "set", "file": "a.go", …}`)
	}
	if s.Op = known[name.Text]; s.Op == nil {
		if s.Op, err = table.Lookup(name.Text); err != nil {
			return s, err
		}
		known[name.Text] = s.Op
	}
	if s.Op.Name == "apply" {
		return s, errors.New("apply cannot be nested; list its operations here")
	}
	s.Args = slices.DeleteFunc(slices.Clone(operation.Members), func(m value.Member) bool { return m.Name == "op" })
	return s, nil
}

// blame finds the operation that brought in the first finding of a refusal, by running parts of the batch again.
func (s *transaction) blame(c *verb.Call, err error) error {
	refusal, refused := errors.AsType[*check.Refusal](err)
	if !refused || len(c.Steps) == 0 {
		return err
	}
	first := refusal.Findings[0]
	culprit := sort.Search(len(c.Steps)-1, func(last int) bool {
		again := s.newCall()
		for _, step := range c.Steps[:last+1] {
			if _, err := again.DoStep(step); err != nil {
				return true
			}
		}
		_, err := s.judge(again)
		earlier, ok := errors.AsType[*check.Refusal](err)
		return ok && slices.ContainsFunc(earlier.Findings, func(f diag.Finding) bool {
			return f.File == first.File && f.Rule == first.Rule && f.Message == first.Message
		})
	})
	return &StepError{culprit + 1, c.Steps[culprit].Op.Name, err}
}
