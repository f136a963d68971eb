package refold

import (
	"context"
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/query"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/snapshot"
)

// File is one file of a Project, or one that Parse read from memory.
type File struct {
	session *ops.Session
	path    string
}

// Parse reads one file from memory. The name's extension gives its type, and errors show the name.
// No other file is read, so references are not followed or judged. Bytes returns the edited file.
func Parse(name string, src []byte) (*File, error) {
	nowhere, err := filepath.Abs("/refold (in memory)")
	if err != nil {
		return nil, err
	}
	src, path := slices.Clone(src), filepath.Join(nowhere, filepath.Base(name))
	var file *project.File
	base := snapshot.New().WithText(path, src)
	session := ops.NewSession(context.Background(), ops.Options{Dir: nowhere, Confine: nowhere, Snapshot: base, Prepare: func(w *project.Workspace) {
		file = w.At(path)
		file.Name = name
	}})
	if !file.IsSettings() {
		if _, err := file.Root(); err != nil {
			return nil, located(err)
		}
	}
	return &File{session, path}, nil
}

// Get returns a field of a target as plain text: its default if the file leaves it out. The target "." is the
// file itself, and the field "" is the whole target. In game.project the target is ".", and a field is section.key.
func (f *File) Get(target, field string) (string, error) {
	result, err := f.get(target, field)
	if err != nil {
		return "", err
	}
	if v, ok := result.(query.Value); ok && v.IsScalar() {
		return v.Value.Text, nil
	}
	return strings.TrimSuffix(result.Text(), "\n"), nil
}

// Decode is Get for a Go value, which it fills as json.Unmarshal would from the output of "refold get --json".
func (f *File) Decode(target, field string, into any) error {
	result, err := f.get(target, field)
	if err != nil {
		return err
	}
	encoded, err := json.Marshal(result)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, into)
}

// Targets lists the addresses of the things in the file, each before its children.
func (f *File) Targets() ([]string, error) {
	result, err := do(f.session, "tree", text("file", f.path))
	outline, _ := result.(query.Outline)
	return appendTargets(nil, outline), err
}

func appendTargets(targets []string, outline query.Outline) []string {
	for _, child := range outline.Children {
		targets = appendTargets(append(targets, child.Target), child)
	}
	return targets
}

// Set makes FIELD=VALUE assignments on a target. All that follows the "=" is the value, with nothing escaped.
func (f *File) Set(target string, fields ...string) error {
	return f.edit("set", text("target", target), assignments(fields))
}

// Add adds a thing of a kind, such as "object" or "sprite", at a new address, and makes FIELD=VALUE assignments on it.
func (f *File) Add(kind, target string, fields ...string) error {
	return f.edit("add", text("kind", kind), text("target", target), assignments(fields))
}

// Remove removes a target, with its overrides in every file. Its children go to its parent.
func (f *File) Remove(target string) error { return f.edit("rm", text("target", target)) }

// Bytes returns the file with its staged edits made, unless those would break it.
func (f *File) Bytes() ([]byte, error) {
	content, err := f.session.Bytes(f.path)
	return slices.Clone(content), located(err)
}

func (f *File) get(target, field string) (verb.Result, error) {
	return do(f.session, "get", text("file", f.path), text("target", target), text("field", field))
}

func (f *File) edit(name string, args ...value.Member) error {
	_, err := do(f.session, name, append(args, text("file", f.path))...)
	return err
}

func text(name, content string) value.Member { return value.Field(name, value.Text(content)) }

func assignments(fields []string) value.Member { return value.Field("fields", value.Strings(fields)) }
