package project

import (
	"bytes"
	"io"
)

// Sample lends a file for reading at any offset, so that a large one can be judged by a few of its bytes.
// It returns what look does, or why the file cannot be opened.
func (f *File) Sample(look func(*io.SectionReader) error) error {
	reader, err := f.Reader()
	if err != nil {
		return err
	}
	defer reader.Close()
	if opened, ok := reader.(contents); ok {
		if file, ok := opened.ReadCloser.(io.ReaderAt); ok {
			return look(io.NewSectionReader(file, 0, int64(opened.size)))
		}
	}
	content, err := f.Bytes() // it is staged, or packed in a library
	if err != nil {
		return err
	}
	return look(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))))
}
