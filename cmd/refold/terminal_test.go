//go:build unix

package main

import (
	"errors"
	"io"
	"os"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"time"

	"github.com/containerd/console"
)

// A terminal is a pseudo-terminal in which a command runs.
type terminal struct {
	game
	command *exec.Cmd
	keys    *os.File
	printed []byte
}

// openTerminal does not use creack/pty, whose v1.1.24 pairs a master with /dev/pts/0 when the stack moves during its ioctl.
func (g game) openTerminal(columns uint16) (master, device *os.File) {
	g.Helper()
	if runtime.GOOS != "linux" {
		g.Skip("pseudo-terminals are opened in Linux's way")
	}
	// With O_NONBLOCK, read deadlines outlast the library's calls of Fd.
	master, err := os.OpenFile("/dev/ptmx", os.O_RDWR|syscall.O_NOCTTY|syscall.O_NONBLOCK, 0)
	g.must(err)
	g.Cleanup(func() { _ = master.Close() })
	g.must(master.SetReadDeadline(time.Now().Add(patience)))
	pair, path, err := console.NewPtyFromFile(master)
	g.must(err)
	g.must(pair.Resize(console.WinSize{Height: 24, Width: columns}))
	device, err = os.OpenFile(path, os.O_RDWR|syscall.O_NOCTTY, 0)
	g.must(err)
	// Otherwise the terminal drops what is printed in the instant after Ctrl-C.
	keep := g.command("stty", "noflsh")
	keep.Stdin = device
	g.must(keep.Run())
	return master, device
}

func (g game) inTerminal(command *exec.Cmd, columns uint16) *terminal {
	g.Helper()
	keys, device := g.openTerminal(columns)
	defer device.Close()
	if command.Stdin == nil {
		command.Stdin = device
	}
	command.Stdout, command.Stderr = device, device
	command.Env = append(os.Environ(), "NO_COLOR=1", "GOMAXPROCS=1")
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: 2}
	g.must(command.Start())
	return &terminal{game: g, command: command, keys: keys}
}

// read takes what the command prints next, and reports whether it may print more.
func (t *terminal) read() bool {
	t.Helper()
	chunk := make([]byte, 4096)
	n, err := t.keys.Read(chunk)
	if t.printed = append(t.printed, chunk[:n]...); errors.Is(err, os.ErrDeadlineExceeded) {
		t.Fatalf("%q hung after printing:\n%.1000q", t.command.Args, t.printed)
	}
	return err == nil // Linux ends a terminal with an error
}

func (t *terminal) waitFor(pattern string) {
	t.Helper()
	for wanted := regexp.MustCompile(pattern); !wanted.Match(t.printed); {
		if !t.read() {
			t.Fatalf("%q ended without %s:\n%.1000q", t.command.Args, pattern, t.printed)
		}
	}
}

func (t *terminal) press(keys string) {
	_, err := io.WriteString(t.keys, keys)
	t.must(err)
}

// end returns what is left on the screen, where a carriage return lets text be overwritten.
func (t *terminal) end() (screen string, status int) {
	t.Helper()
	for open := true; open; {
		open = t.read()
	}
	for line := range strings.Lines(string(t.printed)) {
		shown := ""
		for part := range strings.SplitSeq(strings.TrimRight(line, "\n"), "\r") {
			shown = part + shown[min(len(part), len(shown)):]
		}
		screen += strings.TrimRight(shown, " ") + "\n"
	}
	return screen, t.ended(t.command, t.printed, t.command.Wait())
}

// interrupt presses Ctrl-C, and returns what was on the screen above the answer to that.
func (t *terminal) interrupt() string {
	t.Helper()
	t.press("\x03")
	screen, status := t.end()
	above, said := strings.CutSuffix(screen, "error: interrupted; nothing was written\n")
	if status != 130 || !said {
		t.Errorf("exit %d, and the screen shows %q", status, screen)
	}
	return strings.TrimSuffix(above, "^C")
}
