package safefile

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"sync"
	"syscall"

	"github.com/rogpeppe/go-internal/robustio"
)

// disk makes every change to the file system, so that a test can stop at any one of them.
type disk struct{ before func() error }

func (d disk) do(change func() error) error {
	if d.before != nil {
		if err := d.before(); err != nil {
			return err
		}
	}
	return change()
}

// rename retries while a virus scanner or an editor holds the file on Windows.
func (d disk) rename(from, to string) error {
	return d.do(func() error { return robustio.Rename(from, to) })
}

func (d disk) remove(path string) error {
	return d.do(func() error { return os.Remove(path) })
}

func (d disk) mkdir(path string) error {
	return d.do(func() error { return os.Mkdir(path, 0o777) })
}

// removeIfEmpty leaves anything but an empty folder alone, and reports whether path is gone.
func (d disk) removeIfEmpty(path string) (gone bool, err error) {
	err = d.do(func() error {
		gone = syscall.Rmdir(path) == nil || !exists(path)
		return nil
	})
	return gone, err
}

// create writes a file that must not exist yet, with the mode and owner of like if that is not nil, and else with
// the mode that is asked for, if any.
func (d disk) create(path string, data []byte, like fs.FileInfo, asked fs.FileMode) error {
	mode := cmp.Or(asked, 0o666)
	if like != nil {
		mode = like.Mode() & (fs.ModePerm | fs.ModeSetuid | fs.ModeSetgid | fs.ModeSticky)
	}
	var f *os.File
	err := d.do(func() (err error) {
		f, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode.Perm())
		return err
	})
	if err != nil {
		return err
	}
	err = d.do(func() error {
		_, err := f.Write(data)
		return err
	})
	if like != nil {
		keepOwner(f, like)
		// This fails on volumes that have no modes to keep.
		_ = f.Chmod(mode)
	}
	return closeAfter(f, err)
}

// writeThrough replaces path by way of temp, provided that confirm agrees at the last moment.
func (d disk) writeThrough(temp, path string, data []byte, like fs.FileInfo, asked fs.FileMode, confirm func() error) error {
	err := d.create(temp, data, like, asked)
	if err == nil {
		err = d.do(func() error { return withFile(temp, (*os.File).Sync) })
	}
	if err == nil {
		err = confirm()
	}
	if err == nil {
		err = d.rename(temp, path)
	}
	if err != nil && !errors.Is(err, fs.ErrExist) {
		_ = d.remove(temp)
	}
	return err
}

func withFile(path string, use func(*os.File) error) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return closeAfter(f, use(f))
}

func closeAfter(f *os.File, err error) error {
	if closeErr := f.Close(); err == nil {
		return closeErr
	}
	return err
}

// syncData hands a file to the drive. The journal's own sync then empties the drive's cache once for all.
func syncData(path string) error { return withFile(path, flush) }

// inParallel lets the file system fold many syncs into one wait for the drive.
func inParallel(paths []string, use func(string) error) error {
	errs := make([]error, min(len(paths), 32))
	var group sync.WaitGroup
	for worker := range errs {
		group.Go(func() {
			for i := worker; i < len(paths) && errs[worker] == nil; i += len(errs) {
				errs[worker] = use(paths[i])
			}
		})
	}
	group.Wait()
	return errors.Join(errs...)
}
