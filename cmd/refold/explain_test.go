package main

import (
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	words "mvdan.cc/sh/v3/shell"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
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
// Each of its commands must do something, and only a file or library that the user is to bring may be missed.
func TestExplainExamples(t *testing.T) {
	dir := exampleShell(t).runner.Dir
	done, staged := map[string]bool{}, map[string]*ops.Outcome{"": {}}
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
		// The example of a field that no source file should have is to read it, which may find nothing.
		var after *ops.Outcome
		var err error
		if topic.Remark == "never in a source file" || topic.Removed != "" {
			after, err = stage(t, dir, topic.Example)
		} else {
			after, err = stageWithEffect(t, dir, topic.Example, staged)
		}
		if err != nil {
			t.Errorf("%s:\n%s\n%v", topic.Name, script, err)
			continue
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

// stageWithEffect is stage for lines that must each have an effect: one that reads must print something, one with --check
// must pass, and any other must change a file. Examples share their first lines, so outcomes are kept by script.
func stageWithEffect(t *testing.T, dir string, lines []string, staged map[string]*ops.Outcome) (*ops.Outcome, error) {
	script := strings.Join(lines, "\n")
	if known := staged[script]; known != nil {
		return known, nil
	}
	before, err := stageWithEffect(t, dir, lines[:len(lines)-1], staged)
	if err != nil {
		return nil, err
	}
	after, err := stage(t, dir, lines)
	if err != nil {
		return nil, err
	}
	last := lines[len(lines)-1]
	op, _, err := parseCall(last)
	switch {
	case err != nil:
		return nil, err
	case after.Failed():
		return nil, fmt.Errorf("%s: it fails", last)
	case op.Effect == verb.Reads:
		if strings.TrimSpace(after.Result.Text()) == "" {
			return nil, fmt.Errorf("%s: it prints nothing", last)
		}
	case strings.HasSuffix(last, " --check"):
	case slices.EqualFunc(before.Changes, after.Changes, func(a, b ops.FileChange) bool { return a.File == b.File && a.Diff == b.Diff }):
		return nil, fmt.Errorf("%s: it changes nothing", last)
	}
	staged[script] = after
	return after, nil
}

func parseCall(line string) (*verb.Op, []value.Member, error) {
	fields, err := words.Fields(line, nil)
	if err != nil {
		return nil, nil, err
	}
	return ops.Parse(fields[1:])
}

// stage runs command lines as one dry run.
func stage(t *testing.T, dir string, lines []string) (*ops.Outcome, error) {
	session := ops.NewSession(t.Context(), ops.Options{Dir: dir, DryRun: true})
	var result verb.Result
	for _, line := range lines {
		op, args, err := parseCall(line)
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
			if !strings.Contains(strings.Join(topic.Example, "\n"), "# reports") {
				t.Fatal("the example never runs check")
			}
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
			if strings.Contains(topic.Example[len(topic.Example)-1], "# reports") {
				return // no command mends it
			}
			// A check that cannot run does not report the rule either.
			if output, status := sh.run("refold check"); reports(output) || status != 0 {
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
			// This gives the verbs that compare, check and tidy something to find.
			const spoil = `refold set main/coin.go sprite blend_mode=add && echo 'default_animation:"gone", tile_set:"/main/main.atlas"' > main/old.sprite`
			if output, status := sh.run(spoil); status != 0 {
				t.Fatal(output)
			}
			line := topic.Example[0]
			if op, _ := ops.Lookup(topic.Name); op.Effect != verb.Reads {
				line += " --dry-run"
			}
			_, status := sh.run(line)
			want := sh.stdout.String()
			if want == "" {
				t.Fatalf("%s prints nothing to compare with", line)
			}
			output, got := sh.run("echo '" + topic.Call + "' | refold apply --dry-run")
			same := got == 0 && status == 0 && sh.stdout.String() == want
			if topic.Name == "diff" { // a difference fails a batch, whose error then quotes it
				same = got == 1 && status == 1 && strings.Contains(output, strings.ReplaceAll(strings.TrimSpace(want), "\n", ", "))
			}
			if !same {
				t.Errorf("%s: exit %d\n%s\nbut %s: exit %d\n%s", topic.Call, got, output, line, status, want)
			}
		})
	}
}
