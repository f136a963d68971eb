package tiles

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/base/value"
)

const (
	separators = ";\t,|"
	padding    = separators + " \"'\u00a0" // what a spreadsheet may put around a line's only cell

	besideCells = 1000 // room for lines and commas that are no part of the largest grid
)

// Read reads what Grid.Text gives, also after a spreadsheet has saved it, or a grid in JSON.
// Errors in CSV count rows as a spreadsheet does, from the first line.
func Read(name string, src []byte) (*Grid, error) {
	r := gridReader{name: name}
	content, err := decode(src)
	if err != nil {
		return nil, r.fault(0, 0, err)
	}
	if start := strings.TrimSpace(content); strings.HasPrefix(start, "[") || strings.HasPrefix(start, "{") {
		return r.readJSON(content)
	}
	if strings.Count(content, "\n") > MaxGridCells+besideCells {
		return nil, r.fault(0, 0, errGridSize)
	}
	if err := r.sortLines(content); err != nil {
		return nil, err
	}
	if err := r.frameRows(); err != nil {
		return nil, err
	}
	if len(r.lines) == 0 && !r.placed {
		return nil, r.fault(0, 0, errors.New("the grid is empty"))
	}
	if r.separator == 0 {
		r.separator = guessSeparator(r.lines)
	}
	for _, l := range r.lines {
		if err := r.readRow(l); err != nil {
			return nil, err
		}
	}
	r.frameColumns()
	return &r.grid, nil
}

type gridReader struct {
	name      string
	grid      Grid
	placed    bool
	size      Point // what the # size= line says, or zero
	filled    int   // the width up to the last cell that is not blank
	separator rune
	lines     []line // one for each row of the grid
	buffer    bufio.Reader
}

type line struct {
	number int
	text   string
}

func (r *gridReader) fault(line, column int, err error) error {
	return &diag.Finding{Place: diag.Place{File: r.name, Line: line, Column: column}, Severity: diag.Error, Message: err.Error()}
}

func (r *gridReader) readJSON(content string) (*Grid, error) {
	if strings.Count(content, ",") > MaxGridCells+besideCells {
		return nil, r.fault(0, 0, errGridSize)
	}
	v, err := value.Parse([]byte(content))
	if syntax, ok := errors.AsType[*value.SyntaxError](err); ok {
		return nil, r.fault(syntax.Line, syntax.Column, errors.New("bad JSON: "+syntax.Message))
	}
	var g *Grid
	if err == nil {
		g, err = FromJSON(v)
	}
	if err != nil {
		return nil, r.fault(0, 0, err)
	}
	return g, nil
}

// decode returns UTF-8 with LF line endings.
func decode(src []byte) (string, error) {
	if bytes.HasPrefix(src, []byte("PK\x03\x04")) || bytes.HasPrefix(src, []byte("\xd0\xcf\x11\xe0")) {
		return "", errors.New("this is a spreadsheet's own format; save it as CSV")
	}
	if src = text.DecodeUnicode(src); bytes.IndexByte(src, 0) >= 0 {
		return "", errors.New("this is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as CSV")
	}
	// A program that writes CRLF through a Windows text stream doubles the CR.
	endings := strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")
	return endings.Replace(strings.TrimSuffix(string(src), "\x1a")), nil
}

// sortLines tells rows, which may be blank, from the other lines.
func (r *gridReader) sortLines(content string) error {
	number := 0
	for row := range strings.Lines(content) {
		number++
		row = strings.TrimSuffix(row, "\n")
		comment, hashed := strings.CutPrefix(strings.TrimLeft(row, padding), "#")
		if name, given, assigns := strings.Cut(comment, "="); hashed && assigns {
			if known, err := r.readHeader(name, given); err != nil {
				return r.fault(number, 1, err)
			} else if known {
				continue
			}
		}
		switch {
		case strings.Trim(row, " ") == "":
			r.lines = append(r.lines, line{})
		case hashed && (comment == "" || comment[0] == ' '): // but not a formula's #REF!
			if words := strings.FieldsFunc(strings.ToLower(comment), func(r rune) bool { return r == ' ' || r == ':' }); len(words) == 2 && words[0] == "at" {
				return r.fault(number, 1, errors.New("the grid's place is written # at=X,Y"))
			}
		case r.separator == 0 && len(row) == len("sep=;") && strings.HasPrefix(row, "sep=") && strings.Contains(separators, row[4:]):
			r.separator = rune(row[4]) // Excel's own way to name it
		default:
			r.lines = append(r.lines, line{number, row})
		}
	}
	if len(r.lines) > MaxGridCells {
		return r.fault(0, 0, errGridSize)
	}
	return nil
}

// guessSeparator prefers semicolons and tabs, beside which a comma is a decimal comma.
func guessSeparator(lines []line) rune {
	var commas, tabs, tabsBetweenTiles, bars bool
	for _, l := range lines {
		if strings.Contains(l.text, ";") {
			return ';'
		}
		commas, bars = commas || strings.Contains(l.text, ","), bars || strings.Contains(l.text, "|")
		if strings.Contains(l.text, "\t") {
			tabs = true
			for part := range strings.SplitSeq(l.text, ",") {
				tabsBetweenTiles = tabsBetweenTiles || strings.Contains(strings.TrimSpace(part), "\t")
			}
		}
	}
	switch {
	case tabsBetweenTiles || tabs && !commas:
		return '\t'
	case bars && !commas:
		return '|'
	}
	return ','
}

func (r *gridReader) readRow(l line) error {
	if strings.Count(l.text, string(r.separator)) >= MaxGridCells {
		return r.fault(l.number, 1, errGridSize)
	}
	// Each line is read alone: no tile holds a line break, and package csv would drop blank lines.
	r.buffer.Reset(strings.NewReader(l.text))
	fields := csv.NewReader(&r.buffer)
	fields.Comma, fields.LazyQuotes = r.separator, true
	cells, err := fields.Read()
	if err != nil && !errors.Is(err, io.EOF) {
		return r.fault(l.number, 1, err)
	}
	row := make([]Tile, len(cells))
	for i, cell := range cells {
		if cell = strings.TrimSpace(strings.Trim(cell, ` "'`)); cell != "" {
			r.filled = max(r.filled, i+1)
		}
		if row[i], err = ParseTile(cell); err != nil {
			_, column := fields.FieldPos(i)
			return r.fault(l.number, column, fmt.Errorf("row %d, column %d: %w", l.number, i+1, err))
		}
	}
	if err := r.grid.addRow(row); err != nil {
		return r.fault(l.number, 1, err)
	}
	return nil
}
