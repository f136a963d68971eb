package project

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/snapshot"
	"github.com/refold/refold/internal/syntax/gltf"
)

// Status is what became of looking a project path up.
type Status uint8

// The outcomes of Resolve.
const (
	Missing        Status = iota
	Found                 // a file of the project or of a library
	Folder                // there, but not a file
	Builtin               // ships with Defold; its contents are not at hand
	UnknownBuiltin        // under /builtins, but not one that refold knows
	Unjudged              // may be in a library that is not fetched, or there is no project
	WrongCase             // there under another spelling
	Ignored               // there, but not part of the game
	Malformed             // not a project path at all
	InModel               // a material, image or mesh inside a glTF file
)

// Resolution is the answer to Resolve.
type Resolution struct {
	Status Status
	File   *File  // when Found
	Model  *File  // the glTF file that the path leads into, whether or not it has the item
	Actual string // when WrongCase, the right spelling
}

// Usable reports whether the path is known to name a file.
func (r Resolution) Usable() bool {
	return r.Status == Found || r.Status == Builtin || r.Status == InModel
}

// Resolve looks a project path up as Defold does, in exact letter case on every system.
func (p *Project) Resolve(resource string) Resolution {
	if !strings.HasPrefix(resource, "/") || path.Clean(resource) != resource || strings.ContainsAny(resource, "\\\x00") {
		return Resolution{Status: Malformed}
	}
	if p == nil {
		return builtin(resource, Unjudged)
	}
	actual, isFolder, found := p.spelling(p.Root, resource)
	if found && actual == resource && !p.Ignored(resource) {
		if isFolder {
			return Resolution{Status: Folder}
		}
		f := p.workspace.At(below(p.Root, resource))
		f.resolved.Store(true)
		return Resolution{Status: Found, File: f}
	}
	if model, inner := gltf.Split(resource); inner != "" {
		if r, isModel := p.resolveInModel(model, inner); isModel {
			return r
		}
	}
	if !found && Under("/builtins", resource) && !p.workspace.list(p.Root).HasFolder(".deps") {
		return builtin(resource, Missing) // no zip can supply it, so none is opened
	}
	libraries := p.loadLibraries()
	if r := libraries.resolve(p, resource); r.Status != Missing {
		return r
	}
	switch top, _, nested := strings.Cut(resource[1:], "/"); {
	case found && actual != resource:
		return Resolution{Status: WrongCase, Actual: actual}
	case found:
		return Resolution{Status: Ignored}
	case top != "builtins" && libraries.unfetched && (nested || path.Ext(top) == "") && !p.workspace.list(p.Root).HasFolder(top) && !libraries.hasFolder("/"+top):
		return Resolution{Status: Unjudged}
	}
	return builtin(resource, Missing)
}

// below is filepath.Join for a clean folder and a clean project path, which need no second cleaning.
func below(folder, resource string) string {
	return strings.TrimSuffix(folder, string(filepath.Separator)) + filepath.FromSlash(resource)
}

// spelling follows a project path from a folder, ignoring case where it must, and returns it as the disk spells it.
func (p *Project) spelling(folder, resource string) (actual string, isFolder, found bool) {
	if resource == "/" {
		return resource, true, true
	}
	actual, at := resource, 1
	top, onDisk := folder, below(folder, resource)
	for name := range strings.SplitSeq(resource[1:], "/") {
		listed := p.workspace.list(folder)
		var entry snapshot.Entry
		entry, found = listed.Get(name)
		if isFolder = entry.IsFolder; !found {
			if other := listed.InAnyCase(name); other != "" {
				actual = actual[:at] + other + actual[at+len(name):]
				onDisk, name, isFolder, found = below(top, actual), other, listed.HasFolder(other), true
			}
		}
		if at += len(name) + 1; !found || !isFolder && at < len(actual) {
			return "", false, false
		}
		folder = onDisk[:len(onDisk)-len(actual)+at-1]
	}
	return actual, isFolder, true
}

// Open returns the file that a project path names, or an error that says why there is none to read.
func (p *Project) Open(resource string) (*File, error) {
	r := p.Resolve(resource)
	if r.Status == Found {
		return r.File, nil
	}
	return nil, errors.New(p.Explain(resource, r))
}

// Load returns the message of the text-format file that a project path names.
func (p *Project) Load(resource string) (*File, document.Node, error) {
	f, err := p.Open(resource)
	if err != nil {
		return nil, document.Node{}, err
	}
	root, err := f.Root()
	return f, root, err
}

// Peek is Load for when a missing or broken file is someone else's to report: the node is then absent.
func (p *Project) Peek(resource string) (*File, document.Node) {
	if r := p.Resolve(resource); r.Status == Found && r.File.Type != nil {
		if root, err := r.File.Root(); err == nil {
			return r.File, root
		}
	}
	return nil, document.Node{}
}

// Explain says in words why a path gave no file to read.
func (p *Project) Explain(resource string, r Resolution) string {
	switch r.Status {
	case Folder:
		return resource + " is a folder, not a file"
	case InModel:
		return fmt.Sprintf("%s is a part of %s, not a file of its own", resource, r.Model.Resource())
	case Builtin:
		return resource + " is built into Defold, and its contents are not in the project"
	case UnknownBuiltin:
		return resource + " is not a built-in file that refold knows" + diag.DidYouMean(diag.NearMiss(resource, builtinPaths()))
	case Unjudged:
		if p == nil {
			return fmt.Sprintf("%s cannot be found: there is no %s above", resource, SettingsName)
		}
		return resource + " is not in the project, and its libraries are not fetched; run refold fetch"
	case WrongCase:
		return fmt.Sprintf("%s has the wrong letter case; the file is %s", resource, r.Actual)
	case Ignored:
		return fmt.Sprintf("%s is left out of the game, by %s or by its name", resource, IgnoreName)
	case Malformed:
		if resource == "" {
			return "the path is empty"
		}
		return fmt.Sprintf("%q is not a project path, which starts with / and has no backslash, // or ..%s", resource, diag.DidYouMean(p.Mend(resource)))
	}
	if r.Model != nil {
		return explainMissingInModel(resource, r.Model)
	}
	return resource + " does not exist" + diag.DidYouMean(p.similar(resource))
}

// Mend returns the file that a malformed path must have meant, or "".
func (p *Project) Mend(resource string) string {
	clean := path.Clean("/" + strings.ReplaceAll(resource, `\`, "/"))
	if r := p.Resolve(clean); r.Usable() {
		return clean
	}
	return ""
}

// similar looks for a slip in one name of a missing path, without reading the rest of the project.
func (p *Project) similar(resource string) string {
	if p == nil {
		return ""
	}
	guess := ""
	for name := range strings.SplitSeq(resource[1:], "/") {
		folder := p.Path(guess)
		if _, there := p.workspace.list(folder).Get(name); !there {
			if name = diag.NearMiss(name, p.workspace.Entries(folder)); name == "" {
				return ""
			}
		}
		guess += "/" + name
	}
	return guess
}
