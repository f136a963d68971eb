package project

import (
	"errors"
	"io/fs"
	"os"
)

// Vanished returns a file that a project path led to, and that another program has since moved or removed; or nil.
func (w *Workspace) Vanished() *File {
	for _, f := range w.order {
		if f.resolved.Load() && !w.base.HasText(f.origin) && f.origin != "" && (f.existed || !f.written) {
			if _, err := os.Lstat(f.origin); errors.Is(err, fs.ErrNotExist) {
				return f
			}
		}
	}
	return nil
}
