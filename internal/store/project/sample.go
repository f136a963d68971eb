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
			return look(io.NewSectionReader(withStart(file, opened.size), 0, int64(opened.size)))
		}
	}
	content, err := f.Bytes() // it is staged, or packed in a library
	if err != nil {
		return err
	}
	return look(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))))
}

// A started file has its first block at hand. Most looks fall within it, and each would cost a system call.
type started struct {
	io.ReaderAt
	start []byte
}

func withStart(file io.ReaderAt, size uint64) started {
	start := make([]byte, min(size, 4096))
	n, _ := file.ReadAt(start, 0) // a failure shows again in the read that needs those bytes
	return started{file, start[:n]}
}

func (s started) ReadAt(p []byte, offset int64) (int, error) {
	if offset+int64(len(p)) <= int64(len(s.start)) {
		return copy(p, s.start[offset:]), nil
	}
	return s.ReaderAt.ReadAt(p, offset)
}
