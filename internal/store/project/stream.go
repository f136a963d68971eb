package project

import (
	"bytes"
	"fmt"
	"io"

	"github.com/refold/refold/internal/store/snapshot"
)

// MaxFileSize is the most that is read from one file.
const MaxFileSize = snapshot.MaxFileSize

// ErrTooLarge says that a file is over MaxFileSize.
var ErrTooLarge = snapshot.ErrTooLarge

// ReadStream reads what has no size to ask for. One that is too long is refused without a second copy of it.
func ReadStream(name string, stream io.Reader) ([]byte, error) {
	var chunks [][]byte
	for total, size := 0, 4<<10; ; size = min(2*size, 4<<20) {
		chunk, err := io.ReadAll(io.LimitReader(stream, int64(size)))
		chunks, total = append(chunks, chunk), total+len(chunk)
		switch {
		case err != nil:
			return nil, fmt.Errorf("%s cannot be read: %w", name, err)
		case total > MaxFileSize:
			return nil, fmt.Errorf("%s cannot be read: %w", name, ErrTooLarge)
		case len(chunk) < size:
			return bytes.Join(chunks, nil), nil
		}
	}
}

// Reader streams the file, for when only its start is needed.
func (f *File) Reader() (io.ReadCloser, error) {
	if source := f.unread(); source != nil {
		if reader, err := source.Reader(); err == nil {
			return reader, nil
		}
	}
	content, err := f.Bytes()
	return io.NopCloser(bytes.NewReader(content)), err
}

// Sample lends a file for reading at any offset, so that a large one can be judged by a few of its bytes.
// It returns what look does, or why the file cannot be opened.
func (f *File) Sample(look func(*io.SectionReader) error) error {
	if source := f.unread(); source != nil {
		opened := false
		if err := source.Sample(func(r *io.SectionReader) error { opened = true; return look(r) }); opened {
			return err
		}
	}
	content, err := f.Bytes()
	if err != nil {
		return err
	}
	return look(io.NewSectionReader(bytes.NewReader(content), 0, int64(len(content))))
}

// unread returns the source of a file whose bytes the workspace has not asked for, or else nil.
func (f *File) unread() *snapshot.Source {
	f.mutex.Lock()
	defer f.mutex.Unlock()
	if f.loaded {
		return nil
	}
	return f.version()
}
