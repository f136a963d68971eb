package snapshot

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
)

// Limits on an archive. Nothing is unpacked to the disk, and each file in it is held to MaxFileSize.
const (
	MaxArchiveSize  = 2 << 30
	MaxArchiveFiles = 200_000
	maxArchiveIndex = 32 << 20 // the list of files, which is read whole before it can be counted
)

// An archiveFile is opened for each read of the disk, so that no handle outlives its use and keeps another
// program from replacing the zip. A window on it spares the many small reads that package zip makes.
type archiveFile struct {
	path    string
	indexed bool
	read    int // until it is indexed

	mutex  sync.Mutex
	window []byte
	start  int64 // of the window
}

const archiveWindow = 64 << 10

func (a *archiveFile) ReadAt(buffer []byte, offset int64) (int, error) {
	if !a.indexed {
		if a.read += len(buffer); a.read > maxArchiveIndex {
			return 0, fmt.Errorf("its list of files is larger than %d MiB", maxArchiveIndex>>20)
		}
	}
	if len(buffer) >= archiveWindow || offset < 0 {
		return a.readDisk(buffer, offset)
	}
	a.mutex.Lock()
	defer a.mutex.Unlock()
	if offset < a.start || offset-a.start > int64(len(a.window)-len(buffer)) {
		a.window = slices.Grow(a.window[:0], archiveWindow)[:archiveWindow]
		count, err := a.readDisk(a.window, offset)
		if a.window, a.start = a.window[:count], offset; count < len(buffer) {
			return copy(buffer, a.window), err
		}
	}
	return copy(buffer, a.window[offset-a.start:]), nil
}

func (a *archiveFile) readDisk(buffer []byte, offset int64) (int, error) {
	file, err := openAtOnce(a.path)
	if err != nil {
		return 0, err
	}
	defer file.Close()
	return file.ReadAt(buffer, offset)
}

// Archive reads the list of files in a zip, and leaves their contents on the disk.
func (s *Source) Archive() (*zip.Reader, error) {
	if s.path == "" {
		return nil, errors.New("it is not on the disk")
	}
	info, err := os.Stat(s.path)
	if err != nil {
		return nil, err
	}
	if info.Size() > MaxArchiveSize {
		return nil, fmt.Errorf("it is larger than %d GiB", MaxArchiveSize>>30)
	}
	file := &archiveFile{path: s.path}
	reader, err := zip.NewReader(file, info.Size())
	if reader == nil { // with a reader, the error is only about odd names, which are passed over
		return nil, err
	}
	if file.indexed = true; len(reader.File) > MaxArchiveFiles {
		return nil, fmt.Errorf("it has more than %d files", MaxArchiveFiles)
	}
	return reader, nil
}
