package safefile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
)

const childVariable = "SAFEFILE_TEST_CHILD"

func TestMain(m *testing.M) {
	if os.Getenv(childVariable) == "" {
		os.Exit(m.Run())
	}
	if err := runChild(os.Args[1], os.Args[2], os.Args[3]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// runChild appends arg to a file, or commits a scenario and announces step arg.
func runChild(root, job, arg string) error {
	unlock, err := Lock(context.Background(), root)
	if err != nil {
		return err
	}
	defer unlock()
	if job == "append" {
		old, err := os.ReadFile(filepath.Join(root, "list"))
		if err != nil {
			return err
		}
		return commit(context.Background(), root, under(root, replace("list", string(old), string(old)+arg+"\n")))
	}
	stop, err := strconv.Atoi(arg)
	if err != nil {
		return err
	}
	return disk{before: func() error {
		if stop--; stop == -1 {
			fmt.Print("!")
			_, _ = io.ReadAll(os.Stdin)
		}
		return nil
	}}.commit(context.Background(), root, under(root, scenarios[job].changes...))
}

func child(t *testing.T, args ...string) *exec.Cmd {
	t.Helper()
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, args...)
	cmd.Env, cmd.Stderr = append(os.Environ(), childVariable+"=1"), os.Stderr
	return cmd
}

// killAt kills a child as it waits before a step, or just after letting it go on.
// It reports whether the child got that far.
func killAt(t *testing.T, root, job string, stop int, running bool) bool {
	t.Helper()
	cmd := child(t, root, job, strconv.Itoa(stop))
	in, err := cmd.StdinPipe()
	must(t, err)
	out, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	if n, _ := out.Read(make([]byte, 1)); n == 0 {
		must(t, cmd.Wait())
		return false
	}
	if running {
		must(t, in.Close())
	}
	_ = cmd.Process.Kill()
	_ = cmd.Wait()
	return true
}

func TestKillAtEveryStep(t *testing.T) {
	for _, job := range []string{"one write", "several", "move a folder"} {
		for _, running := range []bool{false, true} {
			t.Run(fmt.Sprint(job, " ", running), func(t *testing.T) {
				s := scenarios[job]
				for stop, killed := 0, true; killed; stop++ {
					root := s.before.build(t)
					killed = killAt(t, root, job, stop, running)
					s.expectWhole(t, root)
					unlock, err := Lock(t.Context(), root)
					must(t, err)
					message := mustRecover(t, root)
					unlock()
					switch got := readTree(t, root); {
					case strings.HasPrefix(message, "undid"):
						expect(t, root, s.before)
					case message != "" || !killed || !maps.Equal(got, s.before):
						expect(t, root, s.after)
					}
				}
			})
		}
	}
}

func TestTwentyWriters(t *testing.T) {
	root := tree{"list": ""}.build(t)
	var children []*exec.Cmd
	for i := range 20 {
		cmd := child(t, root, "append", strconv.Itoa(i))
		must(t, cmd.Start())
		children = append(children, cmd)
	}
	for _, cmd := range children {
		must(t, cmd.Wait())
	}
	if got := readTree(t, root); len(got) != 1 || strings.Count(got["list"], "\n") != 20 {
		t.Errorf("got %q", got)
	}
}

func TestLockWaitsUntilCancelled(t *testing.T) {
	for _, name := range []string{"XDG_CACHE_HOME", "HOME", "LocalAppData"} {
		t.Setenv(name, t.TempDir())
	}
	for _, lock := range []func(context.Context, string) (func(), error){Lock, lockByProxy} {
		root := t.TempDir()
		unlock, err := lock(t.Context(), root)
		must(t, err)
		ctx, cancel := context.WithTimeout(t.Context(), 5*lockRetry)
		if _, err := lock(ctx, root); !errors.Is(err, context.DeadlineExceeded) {
			t.Errorf("a second lock gave %v", err)
		}
		cancel()
		expect(t, root, tree{})
		unlock()
		unlock, err = lock(t.Context(), root)
		must(t, err)
		unlock()
	}
}
