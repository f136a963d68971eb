package tiles

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// This file finds which rectangle a grid's lines stand for. Spreadsheets drop empty
// rows and columns at the end and pad short rows, and Tiled ends rows with a comma.

// readHeader takes in a line # at=X,Y or # size=WxH. It passes over any other name.
func (r *gridReader) readHeader(name, given string) (known bool, err error) {
	switch strings.ToLower(strings.TrimSpace(name)) {
	case "at":
		if r.grid.At, err = ParsePoint(given); r.placed {
			err = errRepeatedHeader
		}
		if r.placed = true; err != nil {
			return true, fmt.Errorf("the line # at=X,Y: %w", err)
		}
	case "size":
		size, err := ParsePoint(strings.ReplaceAll(strings.ToLower(given), "x", ","))
		switch {
		case err != nil || size.X < 1 || size.Y < 1:
			return true, errors.New("the line # size=WxH takes a width and a height in cells, such as 20x15")
		case r.size != Point{}:
			return true, fmt.Errorf("the line # size=WxH: %w", errRepeatedHeader)
		case size.X > MaxGridCells/size.Y:
			return true, errGridSize
		}
		r.size = size
	default:
		return false, nil
	}
	return true, nil
}

var errRepeatedHeader = errors.New("a grid has only one such line")

// frameRows settles which blank lines are rows. A stated height decides, and else those between other rows are.
func (r *gridReader) frameRows() error {
	isBlank := func(l line) bool { return l.text == "" }
	all, inner := r.lines, r.lines
	for len(inner) > 0 && isBlank(inner[0]) {
		inner = inner[1:]
	}
	for len(inner) > 0 && isBlank(inner[len(inner)-1]) {
		inner = inner[:len(inner)-1]
	}
	height := int(r.size.Y)
	if r.lines = inner; height == 0 {
		return nil
	}
	for _, rows := range [][]line{inner, all, slices.DeleteFunc(slices.Clone(inner), isBlank)} {
		if len(rows) == height {
			r.lines = rows
			return nil
		}
	}
	if len(inner) == 0 { // every row was cleared
		r.lines = make([]line, height)
		return nil
	}
	cure := fmt.Sprintf("if rows were meant to come or go, write # size=%dx%d, and the bottom one goes to y=%d", r.size.X, len(inner), r.grid.At.Y)
	if len(inner) < height {
		cure = "a spreadsheet drops empty rows at the end, so put -1 in the last one; or " + cure
	}
	return r.fault(0, 0, fmt.Errorf("the line # size= gives a height of %d, but the grid's is %d: %s", height, len(inner), cure))
}

// frameColumns takes off the blank cells at the right that are no column.
func (r *gridReader) frameColumns() {
	g := &r.grid
	switch last := len(g.Rows) - 1; {
	case r.size.X > 0:
		g.Width = max(int(r.size.X), r.filled)
	case r.filled == 0 || r.filled == g.Width:
	case last > 0 && len(g.Rows[last]) == g.Width-1: // as in Tiled's maps
		g.Width--
	case !r.placed:
		g.Width--
		g.trimmed = true
	}
	for i, row := range g.Rows {
		g.Rows[i] = row[:min(len(row), g.Width)]
	}
}
