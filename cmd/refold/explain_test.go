package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	words "mvdan.cc/sh/v3/shell"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/feature/explain"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/testutil/corpus"
)

func TestReferenceIsCurrent(t *testing.T) {
	const page = "../../docs/reference.md"
	want := explain.ManualOf(ops.Table()).Reference()
	if *update {
		if err := os.WriteFile(page, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if string(corpus.Read(t, page)) != want {
		t.Error("docs/reference.md is stale; run: go test ./cmd/refold -run Reference -update")
	}
}

// TestExplainExamples stages the example of each type, field, kind, setting and guide on the example project.
// Its last command must do something, and only a file or library that the user is to bring may be missed.
func TestExplainExamples(t *testing.T) {
	dir := exampleShell(t).runner.Dir
	done := map[string]bool{}
	for _, topic := range explain.ManualOf(ops.Table()).All() {
		script := strings.Join(topic.Example, "\n")
		if slices.Contains([]string{"index", "operation", "rule"}, topic.Kind) || done[script] && script != "" {
			continue
		}
		done[script] = true
		if topic.Help == "" || script == "" {
			t.Errorf("%s lacks help or an example", topic.Name)
			continue
		}
		before, _ := stage(t, dir, topic.Example[:len(topic.Example)-1])
		after, err := stage(t, dir, topic.Example)
		if err != nil {
			t.Errorf("%s:\n%s\n%v", topic.Name, script, err)
			continue
		}
		if after.Result == nil && slices.EqualFunc(before.Changes, after.Changes, func(a, b ops.FileChange) bool { return a.Diff == b.Diff }) {
			t.Errorf("%s: the last command changes nothing:\n%s", topic.Name, script)
		}
		for _, f := range after.Findings {
			usersOwn := strings.HasPrefix(f.Rule, "missing-") && strings.Contains(f.Message, "/assets/")
			if !usersOwn && f.Rule != "missing-library" {
				t.Errorf("%s:\n%s\n%s [%s]", topic.Name, script, f.Message, f.Rule)
			}
		}
	}
	t.Logf("%d different examples", len(done))
}

// stage runs command lines as one dry run.
func stage(t *testing.T, dir string, lines []string) (*ops.Outcome, error) {
	session := ops.NewSession(t.Context(), ops.Options{Dir: dir, DryRun: true})
	var result verb.Result
	for _, line := range lines {
		fields, err := words.Fields(line, nil)
		if err != nil {
			return nil, err
		}
		op, args, err := ops.Parse(fields[1:])
		if err == nil {
			result, err = session.Do(op, args)
		}
		if err != nil {
			return nil, err
		}
	}
	outcome, err := session.Finish()
	if err == nil {
		outcome.Result = result
	}
	return outcome, err
}

func topicsOfKind(kind string) []explain.Topic {
	return slices.DeleteFunc(explain.ManualOf(ops.Table()).All(), func(topic explain.Topic) bool { return topic.Kind != kind })
}

// TestExplainRules runs each rule's example in a shell: check must report the rule, and no longer after the mending.
func TestExplainRules(t *testing.T) {
	for _, topic := range topicsOfKind("rule") {
		t.Run(topic.Name, func(t *testing.T) {
			sh, reports := exampleShell(t), regexp.MustCompile(`(?m) \[`+topic.Name+`\]$`).MatchString
			for _, line := range topic.Example {
				output, status := sh.run(line)
				if strings.Contains(line, "# reports") {
					if !reports(output) {
						t.Fatalf("check does not report it; internal/feature/explain/source/rules.txt needs an example that causes it\n%s", output)
					}
				} else if status != 0 {
					t.Fatalf("%s: exit %d\n%s", line, status, output)
				}
			}
			if output, _ := sh.run("refold check"); reports(output) && !strings.Contains(topic.Example[len(topic.Example)-1], "# reports") {
				t.Errorf("it is not mended:\n%s", output)
			}
		})
	}
}

// TestExplainCalls gives apply the JSON example of each operation, which must do what its command line does.
func TestExplainCalls(t *testing.T) {
	for _, topic := range explain.ManualOf(ops.Table()).Operations {
		if topic.Call == "" {
			continue
		}
		t.Run(topic.Name, func(t *testing.T) {
			sh := shellFor(t, topic.Name)
			line := topic.Example[0]
			if op, _ := ops.Lookup(topic.Name); op.Effect != verb.Reads {
				line += " --dry-run"
			}
			_, status := sh.run(line)
			want := sh.stdout.String()
			if output, got := sh.run("echo '" + topic.Call + "' | refold apply --dry-run"); got != 0 || status != 0 || sh.stdout.String() != want {
				t.Errorf("%s: exit %d\n%s\nbut %s: exit %d\n%s", topic.Call, got, output, line, status, want)
			}
		})
	}
}
