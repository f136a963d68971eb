package main

import (
	"encoding/binary"
	"errors"
	"flag"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/rogpeppe/go-internal/testscript"
)

var update = flag.Bool("update", false, "rewrite the files in scripts that a failing cmp compares with")

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"refold": main}) }

// TestScripts runs testdata/script/*.txtar. Besides testscript's own commands, they have:
//
//	refold ARG...             runs refold, which must exit with 0
//	exits N refold ARG...     runs a program, which must exit with N
//	restyle FILE STYLE...     rewrites a file with crlf, tabs, a bom or no-last-newline
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir:           "testdata/script",
		UpdateScripts: *update,
		Cmds:          map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "restyle": restyle},
	})
}

func exits(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: exits STATUS PROGRAM [ARG...]")
	}
	want, err := strconv.Atoi(args[0])
	ts.Check(err)
	got, err := 0, ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		got, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	// A panic exits with 2, as wrong usage does.
	if strings.Contains(ts.ReadFile("stderr"), "\ngoroutine ") {
		ts.Fatalf("the program panicked")
	}
	if got != want {
		ts.Fatalf("exit status %d, want %d", got, want)
	}
}

func restyle(ts *testscript.TestScript, negated bool, args []string) {
	if negated || len(args) < 2 {
		ts.Fatalf("usage: restyle FILE STYLE...")
	}
	text := ts.ReadFile(args[0])
	for _, style := range args[1:] {
		switch style {
		case "crlf":
			text = strings.ReplaceAll(text, "\n", "\r\n")
		case "tabs":
			text = strings.ReplaceAll(text, "  ", "\t")
		case "bom":
			text = "\uFEFF" + text
		case "no-last-newline":
			text = strings.TrimRight(text, "\r\n")
		case "utf-16":
			wide := []byte{0xff, 0xfe}
			for _, unit := range utf16.Encode([]rune(text)) {
				wide = binary.LittleEndian.AppendUint16(wide, unit)
			}
			text = string(wide)
		default:
			ts.Fatalf("no style %q", style)
		}
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o666))
}
