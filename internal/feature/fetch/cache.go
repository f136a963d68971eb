package fetch

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"
	"unicode"

	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/safefile"
)

// A cache is the folder of a project's zips. A zip gets its real name only once it is whole and sound.
type cache string

// A stagedZip is the path of a download under a name that nobody mounts, or empty.
type stagedZip string

const stagedEnding = ".zip.tmp"

// stage writes a download into the cache. The caller discards it, whatever the error.
func (c cache) stage(url string, body io.Reader) (staged stagedZip, size int64, err error) {
	if err := os.MkdirAll(string(c), 0o777); err != nil {
		return "", 0, diskFault(err)
	}
	file, err := os.OpenFile(filepath.Join(string(c), project.CachePrefix(url)+rand.Text()+stagedEnding), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return "", 0, diskFault(err)
	}
	if size, err = io.Copy(file, body); err == nil {
		err = file.Sync()
	}
	if closed := file.Close(); err == nil {
		err = closed
	}
	return stagedZip(file.Name()), size, diskFault(err)
}

func (s stagedZip) discard() {
	if s != "" {
		_ = os.Remove(string(s)) // it is gone if it was installed, and otherwise a later sweep takes it
	}
}

// install gives a download its real name, then removes the URL's other zips, and returns the new path.
func (c cache) install(ctx context.Context, staged stagedZip, url, tag string) (string, error) {
	// Without the lock, two fetches that got different versions could remove each other's.
	unlock, err := safefile.Lock(ctx, string(c))
	if err != nil {
		return "", err
	}
	defer unlock()
	if !isUsableTag(tag) {
		tag = ""
	}
	name := project.CacheName(url, tag)
	if err := os.Rename(string(staged), filepath.Join(string(c), name)); err != nil {
		return "", diskFault(err)
	}
	entries, err := os.ReadDir(string(c))
	for _, entry := range entries {
		if other := entry.Name(); other != name && strings.HasPrefix(other, project.CachePrefix(url)) && strings.HasSuffix(other, ".zip") {
			// On Windows and macOS, a name that differs only in letter case is the file that was just replaced.
			if c.isSame(other, name) {
				err = errors.Join(err, os.Rename(filepath.Join(string(c), other), filepath.Join(string(c), name)))
			} else {
				err = errors.Join(err, os.Remove(filepath.Join(string(c), other)))
			}
		}
	}
	return filepath.Join(string(c), name), diskFault(err)
}

func (c cache) isSame(a, b string) bool {
	first, errFirst := os.Lstat(filepath.Join(string(c), a))
	second, errSecond := os.Lstat(filepath.Join(string(c), b))
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// isUsableTag reports whether an ETag fits into a file's name and a request's header.
func isUsableTag(tag string) bool {
	const longest = 150 // with the hash, in Base64, it stays under 255 bytes
	return len(tag) <= longest && !strings.ContainsFunc(tag, unicode.IsControl)
}

// sweep removes the downloads of fetches that were killed. A newer one may belong to a fetch that still runs.
func (c cache) sweep() {
	entries, _ := os.ReadDir(string(c)) // there is no cache before the first download
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && strings.HasSuffix(entry.Name(), stagedEnding) && time.Since(info.ModTime()) > 2*longestDownload {
			stagedZip(filepath.Join(string(c), entry.Name())).discard()
		}
	}
}

// diskFault words an error of the file system, and returns any other as it is.
func diskFault(err error) error {
	if withPath, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s cannot be written: %w", project.LibraryCache[1:], withPath.Err)
	}
	return err
}
