package snapshot

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"
)

// MaxFileSize is the most that is read from one file.
const MaxFileSize = 256 << 20

// ErrTooLarge says that a file is over MaxFileSize.
var ErrTooLarge = errors.New("it is larger than 256 MiB, the most that refold reads")

var errSpecial = errors.New("it is a pipe or a device, not an ordinary file")

// openAtOnce is os.Open, except that it does not wait for a pipe to get a writer.
func openAtOnce(path string) (*os.File, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

// contents is an open file, on the disk or in a library, and the size that it claims.
type contents struct {
	io.ReadCloser
	size uint64
}

// openOrdinary refuses what might never end, or never start.
func openOrdinary(path string) (contents, error) {
	file, err := openAtOnce(path)
	if err != nil {
		return contents{}, err
	}
	info, err := file.Stat()
	if err == nil && info.Mode()&(fs.ModeNamedPipe|fs.ModeDevice|fs.ModeSocket) != 0 {
		err = errSpecial
	}
	if err != nil {
		_ = file.Close()
		return contents{}, err
	}
	return contents{file, uint64(info.Size())}, nil
}

func readContents(c contents, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	defer c.Close()
	if c.size > MaxFileSize {
		return nil, ErrTooLarge
	}
	var content bytes.Buffer
	content.Grow(int(c.size) + bytes.MinRead)
	if _, err = content.ReadFrom(io.LimitReader(c, MaxFileSize+1)); content.Len() > MaxFileSize {
		return nil, ErrTooLarge
	}
	return content.Bytes(), err
}
