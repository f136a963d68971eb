package safefile

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"io"
	"io/fs"
	"os"
)

const chunkSize = 64 << 10

// verify confirms that the file at path, which the user knows as name, holds want.
func verify(path, name string, want []byte) (fs.FileInfo, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, &ChangedError{name}
	case err != nil:
		return nil, err
	case isSpecial(info):
		return nil, errors.New("it is not an ordinary file")
	case info.Size() != int64(len(want)):
		return nil, &ChangedError{name}
	}
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	chunk := make([]byte, min(len(want)+1, chunkSize))
	for {
		n, err := f.Read(chunk)
		atEnd := errors.Is(err, io.EOF)
		switch {
		case err != nil && !atEnd:
			return nil, err
		case !bytes.HasPrefix(want, chunk[:n]), atEnd && len(want) > n:
			return nil, &ChangedError{name}
		case atEnd:
			return info, nil
		}
		want = want[n:]
	}
}

// isSpecial lets fs.ModeIrregular pass, which on Windows marks ordinary files in a synced folder.
func isSpecial(info fs.FileInfo) bool { return info.Mode().Type()&^fs.ModeIrregular != 0 }

func sum(data []byte) string {
	digest := sha256.Sum256(data)
	return hex.EncodeToString(digest[:])
}

// sumAt returns the sum of a file, "" when there is nothing at path, and "-" for anything but a file.
func sumAt(path string) (string, error) {
	info, err := os.Lstat(path)
	switch {
	case isAbsence(err):
		return "", nil
	case err != nil:
		return "", err
	case isSpecial(info):
		return "-", nil
	}
	f, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer f.Close()
	digest := sha256.New()
	_, err = io.Copy(digest, f)
	return hex.EncodeToString(digest.Sum(nil)), err
}
