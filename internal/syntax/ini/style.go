package ini

// lineEnding returns the last ending in the file, which is the one that appended lines stand beside.
func (f *File) lineEnding() string {
	for i := len(f.lines) - 1; i >= 0; i-- {
		if l := &f.lines[i]; l.end < l.next {
			return string(f.src[l.end:l.next])
		}
	}
	return "\n"
}

// entryText spells an entry with the indent and spacing of the nearest one at or above line i.
func (f *File) entryText(i int, key, value string) string {
	for ; i >= 0; i-- {
		if l := &f.lines[i]; l.kind == entryLine && l.Value != "" {
			return string(f.src[l.start:l.KeySpan.Start]) + key + string(f.src[l.KeySpan.End:l.ValueSpan.Start]) + value
		}
	}
	return key + " = " + value
}

// isCompact reports whether the last section follows the one before it with no blank line.
func (f *File) isCompact() bool {
	for i := len(f.lines) - 1; i > 0; i-- {
		if f.lines[i].kind == headerLine {
			return f.lines[i-1].kind != blankLine
		}
	}
	return false
}
