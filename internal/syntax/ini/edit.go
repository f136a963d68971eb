package ini

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/text"
)

// Set changes a key's value. A new key goes at the end of its section, and a new section at the end of the file.
func (f *File) Set(section, key, value string) error {
	if err := f.validate(section, key, value); err != nil {
		return err
	}
	if entry, ok := f.Lookup(section, key); ok {
		f.replace(entry.ValueSpan, value)
	} else {
		f.add(section, key, value)
	}
	return nil
}

// Unset removes every line of a key, and its section if that is left empty. It reports whether the key was there.
func (f *File) Unset(section, key string) bool {
	found := false
	for i := f.find(section, key); i >= 0; i = f.find(section, key) {
		f.removeEntry(i)
		found = true
	}
	return found
}

// SetList makes key#0, key#1 and so on hold the values, reusing the lines that are there.
// The editor cannot read a plain key beside numbered ones, so an empty one is replaced and any other is refused.
func (f *File) SetList(section, key string, values []string) error {
	if err := f.validate(section, key, values...); err != nil {
		return err
	}
	if strings.Contains(key, "#") {
		return fmt.Errorf("%q is one item of a list, not a list", key)
	}
	if f.Get(section, key) != "" {
		return fmt.Errorf("%s.%s holds a single value; unset it before making it a list", section, key)
	}
	// Rewriting moves no line, and removal goes from the bottom up, so the indexes stay good.
	items := f.items(section, key)
	kept, last := min(len(items), len(values)), -1
	for i, item := range items[:kept] {
		f.replace(f.lines[item.line].ValueSpan, values[i])
		f.replace(f.lines[item.line].KeySpan, itemKey(key, i))
		last = max(last, item.line)
	}
	if last < 0 {
		last = f.find(section, key)
	}
	for i := kept; i < len(values); i++ {
		if last < 0 {
			f.add(section, itemKey(key, i), values[i])
		} else {
			f.insertAfter(last, itemKey(key, i), values[i])
			last++
		}
	}
	spare := items[kept:]
	slices.SortFunc(spare, func(a, b item) int { return b.line - a.line })
	for _, item := range spare {
		f.removeEntry(item.line)
	}
	if len(values) > 0 {
		f.Unset(section, key)
	}
	return nil
}

func itemKey(key string, i int) string { return key + "#" + strconv.Itoa(i) }

func (f *File) validate(section, key string, values ...string) error {
	switch {
	case text.IsUTF16(f.src), bytes.IndexByte(f.src, 0) >= 0: // a new line beside a zero would read as UTF-16
		return errors.New(utf16Message)
	case !isName(section):
		return fmt.Errorf("%q is not a valid section name", section)
	case !isName(key) || key[0] == '#' || isConflictMarker(key):
		return fmt.Errorf("%q is not a valid key", key)
	}
	for _, value := range values {
		if strings.ContainsAny(value, "\r\n") {
			return fmt.Errorf("the value of %s.%s cannot hold a line break", section, key)
		}
		if value != "" && (isSpace(value[0]) || isSpace(value[len(value)-1])) {
			return fmt.Errorf("the value of %s.%s cannot start or end with white space, which Defold drops", section, key)
		}
	}
	return nil
}

func isName(name string) bool {
	return name != "" && utf8.ValidString(name) && !isSpace(name[0]) && !isSpace(name[len(name)-1]) &&
		!strings.ContainsFunc(name, func(r rune) bool { return r < ' ' || r == '[' || r == ']' || r == '=' })
}

func (f *File) replace(span text.Span, with string) {
	*f = *Parse(slices.Concat(f.src[:span.Start], []byte(with), f.src[span.End:]))
}

func (f *File) add(section, key, value string) {
	for i := len(f.lines) - 1; i >= 0; i-- {
		if l := &f.lines[i]; l.Section == section && (l.kind == entryLine || l.kind == headerLine) {
			f.insertAfter(i, key, value)
			return
		}
	}
	f.appendSection(section, key, value)
}

func (f *File) insertAfter(i int, key, value string) {
	l, entry := &f.lines[i], f.entryText(i, key, value)
	if l.end == l.next {
		f.replace(text.Span{Start: l.end, End: l.end}, f.lineEnding()+entry)
	} else {
		f.replace(text.Span{Start: l.next, End: l.next}, entry+string(f.src[l.end:l.next]))
	}
}

// appendSection leaves the file ending as it did: with a blank line, a line break or neither.
func (f *File) appendSection(section, key, value string) {
	eol, last := f.lineEnding(), len(f.lines)-1
	block := "[" + section + "]" + eol + f.entryText(last, key, value)
	gap := eol
	if f.isCompact() && f.lines[last].kind != blankLine {
		gap = ""
	}
	switch {
	case last >= 0 && f.lines[last].end == f.lines[last].next:
		block = eol + gap + block
	case last < 0 || f.lines[last].kind == blankLine:
		block += eol + eol
	default:
		block = gap + block + eol
	}
	f.replace(text.Span{Start: len(f.src), End: len(f.src)}, block)
}

// removeEntry undoes insertAfter, or appendSection when the entry is alone in its section.
func (f *File) removeEntry(i int) {
	first, last := i, i
	before, after := i-1, i+1
	for f.lines[before].kind == blankLine {
		before--
	}
	for after < len(f.lines) && f.lines[after].kind == blankLine {
		after++
	}
	if f.lines[before].kind == headerLine && (after == len(f.lines) || f.lines[after].kind == headerLine) {
		first, last = before, after-1
		if i == len(f.lines)-1 && first > 0 && f.lines[first-1].kind == blankLine {
			first--
		}
	}
	span := text.Span{Start: f.lines[first].start, End: f.lines[last].next}
	if f.lines[last].end == span.End && first > 0 {
		span.Start = f.lines[first-1].end
	}
	f.replace(span, "")
}
