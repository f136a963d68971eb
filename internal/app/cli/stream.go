package cli

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/refold/refold/internal/base/diag"
)

// A stream is standard output or standard error. On a terminal it has colour, and
// control characters from a file are spelled out; elsewhere text passes unchanged.
type stream struct {
	io.Writer
	terminal, colour bool
}

func newStream(w io.Writer) stream {
	file, _ := w.(*os.File)
	terminal := isTerminal(file)
	return stream{w, terminal, terminal && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && enableColour(file)}
}

func isTerminal(r io.Reader) bool {
	file, _ := r.(*os.File)
	return file != nil && term.IsTerminal(int(file.Fd()))
}

const (
	red    = "31"
	green  = "32"
	yellow = "33"
	cyan   = "36"
)

var labelColours = map[string]string{"error": red, "warning": yellow, "note": cyan}

func (s stream) paint(colour, text string) string {
	if !s.colour || colour == "" {
		return text
	}
	return "\x1b[" + colour + "m" + text + "\x1b[0m"
}

func (s stream) label(label string) string { return s.paint(labelColours[label], label) }

func (s stream) text(text string) error { return s.lines(text, func(string) string { return "" }) }

func (s stream) diff(text string) error {
	return s.lines(text, func(line string) string { return map[byte]string{'-': red, '+': green, '@': cyan}[line[0]] })
}

func (s stream) lines(text string, colourOf func(line string) string) error {
	if s.terminal {
		var safe strings.Builder
		for line := range strings.Lines(text) {
			safe.WriteString(s.paint(colourOf(line), diag.Printable(strings.TrimRight(line, "\r\n"))) + "\n")
		}
		text = safe.String()
	}
	_, err := io.WriteString(s, text)
	return err
}

func (s stream) json(result any) error {
	encoded, err := diag.JSON(result, s.terminal)
	if err == nil {
		_, err = s.Write(encoded)
	}
	return err
}

func (s stream) line(label, message string) {
	fmt.Fprintf(s, "%s: %s\n", s.label(label), diag.Printable(message))
}

func (s stream) finding(f *diag.Finding) {
	fmt.Fprint(s, f.Text(s.label))
}
