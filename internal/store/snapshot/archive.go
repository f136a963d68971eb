package snapshot

import (
	"archive/zip"
	"errors"
	"fmt"
	"os"
)

// Limits on an archive. Nothing is unpacked to the disk, and each file in it is held to MaxFileSize.
const (
	MaxArchiveSize  = 2 << 30
	MaxArchiveFiles = 200_000
	maxArchiveIndex = 32 << 20 // the list of files, which is read whole before it can be counted
)

// An archiveFile is opened for each read, so that no handle outlives its use.
type archiveFile struct {
	path    string
	indexed bool
	read    int // until it is indexed
}

func (a *archiveFile) ReadAt(buffer []byte, offset int64) (int, error) {
	if !a.indexed {
		if a.read += len(buffer); a.read > maxArchiveIndex {
			return 0, fmt.Errorf("its list of files is larger than %d MiB", maxArchiveIndex>>20)
		}
	}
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
