//go:build unix

package safefile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

func isCrossDevice(err error) bool { return errors.Is(err, syscall.EXDEV) }

// mayWrite is asked because a rename would replace even a file that belongs to someone else.
func mayWrite(path string) bool {
	const writeAccess = 2
	return !errors.Is(syscall.Access(path, writeAccess), fs.ErrPermission)
}

// keepOwner does what it may: only root can give a file away, but a member can keep its group.
func keepOwner(f *os.File, like fs.FileInfo) {
	if old, ok := like.Sys().(*syscall.Stat_t); ok && f.Chown(int(old.Uid), int(old.Gid)) != nil {
		_ = f.Chown(-1, int(old.Gid))
	}
}

// flush avoids File.Sync, which on macOS empties the drive's whole cache every time.
func flush(f *os.File) error {
	for {
		if err := syscall.Fsync(int(f.Fd())); !errors.Is(err, syscall.EINTR) {
			return err
		}
	}
}

// syncFolder ignores failure, as some volumes cannot sync a folder.
func syncFolder(dir string) {
	if f, err := os.OpenFile(dir, os.O_RDONLY|syscall.O_DIRECTORY, 0); err == nil {
		_ = closeAfter(f, flush(f))
	}
}

// isPlanted reports whether an entry of a folder that is open to all, such as /tmp, is another user's.
func isPlanted(entry fs.FileInfo, folder string) bool {
	if owner, ok := entry.Sys().(*syscall.Stat_t); !ok || int(owner.Uid) == os.Geteuid() {
		return false
	}
	info, err := os.Stat(folder)
	return err != nil || info.Mode()&fs.ModeSticky != 0
}
