package safefile

import (
	"crypto/rand"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// The journal takes its second name once every step is made.
const (
	journalName = "journal"
	doneName    = "done"
)

// workspace is a commit's place in a project folder.
type workspace struct {
	disk
	root, dir string
	batches   []batch
}

func (d disk) workspace(root string) (*workspace, error) {
	dir, err := realFolder(root)
	if err != nil {
		return nil, failure("open", root, err)
	}
	return &workspace{disk: d, root: dir, dir: filepath.Join(dir, workName)}, nil
}

func realFolder(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func (w *workspace) file(name string) string { return filepath.Join(w.dir, name) }
func (w *workspace) staged(id int) string    { return w.file(strconv.Itoa(id) + ".new") }
func (w *workspace) backup(id int) string    { return w.file(strconv.Itoa(id) + ".old") }

// holds reports whether the workspace has an ordinary file of that name, reached through no link.
func (w *workspace) holds(name string) bool {
	if dir, err := os.Lstat(w.dir); err != nil || !dir.IsDir() || isPlanted(dir, w.root) {
		return false
	}
	info, err := os.Lstat(w.file(name))
	return err == nil && !isSpecial(info)
}

// put moves a file from the workspace into place, by a copy if that is on another volume.
func (w *workspace) put(from, path string) error {
	renameErr := w.rename(from, path)
	if !isCrossDevice(renameErr) {
		return renameErr
	}
	info, err := os.Lstat(from)
	if err != nil || isSpecial(info) {
		return renameErr
	}
	data, err := os.ReadFile(from)
	if err != nil {
		return err
	}
	return w.writeThrough(w.clearBeside(path), path, data, info, 0, func() error { return nil })
}

// clearBeside returns a free temporary name next to path, having removed what a killed write left there.
func (w *workspace) clearBeside(path string) string {
	dir, prefix := filepath.Dir(path), ".refold-"+sum([]byte(filepath.Base(path)))[:12]
	temp := filepath.Join(dir, prefix)
	if within(path, w.root) {
		if exists(temp) {
			_ = w.remove(temp)
		}
		return temp
	}
	// The lock does not reach here, so two writers must never share a name.
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name(), prefix) {
			_ = w.remove(filepath.Join(dir, entry.Name()))
		}
	}
	return temp + "-" + rand.Text()
}
