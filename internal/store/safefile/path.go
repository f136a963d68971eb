package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
)

const maxLinks = 40

// resolve follows the links in a path whose end need not exist. The last name is followed only if follow is set.
func resolve(path string, follow bool) (string, error) {
	for range maxLinks {
		dir := filepath.Dir(path)
		if dir == path {
			return path, nil
		}
		realDir, err := filepath.EvalSymlinks(dir)
		if errors.Is(err, fs.ErrNotExist) {
			realDir, err = resolve(dir, true)
		}
		if err != nil {
			return "", err
		}
		path = filepath.Join(realDir, filepath.Base(path))
		info, err := os.Lstat(path)
		switch {
		case err != nil && !errors.Is(err, fs.ErrNotExist):
			return "", err
		case err != nil || !follow || info.Mode()&fs.ModeSymlink == 0:
			return path, nil
		}
		if target, err := filepath.EvalSymlinks(path); !errors.Is(err, fs.ErrNotExist) {
			return target, err
		}
		// The link dangles, so a write creates what it points to.
		if path, err = os.Readlink(path); err != nil {
			return "", err
		}
		if !filepath.IsAbs(path) {
			path = filepath.Join(realDir, path)
		}
	}
	return "", syscall.ELOOP
}

// within reports whether path is dir or lies under it. Both are clean.
func within(path, dir string) bool {
	return strings.HasPrefix(path, dir) &&
		(len(path) == len(dir) || os.IsPathSeparator(path[len(dir)]) || os.IsPathSeparator(dir[len(dir)-1]))
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func isAbsence(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// blocks reports whether something stands at to, other than from itself under another letter case.
func blocks(to, from string) bool {
	there, err := os.Lstat(to)
	if err != nil {
		return false
	}
	moved, err := os.Lstat(from)
	return err != nil || !strings.EqualFold(to, from) || !os.SameFile(there, moved)
}
