package safefile

import (
	"errors"
	"io/fs"
	"os"
	"syscall"
)

const errNotSameDevice = syscall.Errno(17)

func isCrossDevice(err error) bool { return errors.Is(err, errNotSameDevice) }

// mayWrite leaves access lists to the rename, which honours them.
func mayWrite(string) bool { return true }

func keepOwner(*os.File, fs.FileInfo) {}

func flush(f *os.File) error { return f.Sync() }

// syncFolder has no counterpart here.
func syncFolder(string) {}

func isPlanted(fs.FileInfo, string) bool { return false }
