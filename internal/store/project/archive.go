package project

import (
	"archive/zip"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/store/snapshot"
	"github.com/refold/refold/internal/syntax/ini"
)

// Limits on a library archive. Nothing is unpacked to the disk, and each file in it is held to MaxFileSize.
const (
	MaxLibrarySize  = snapshot.MaxArchiveSize // of the archive, and of what it shares once unpacked
	MaxLibraryFiles = snapshot.MaxArchiveFiles
	maxLibraryName  = 1024
)

// An archive is the files and folders that one library's zip shares, by their project paths.
type archive struct {
	files   map[string]*snapshot.Source
	folders map[string]bool
	err     error
}

// archiveOf reads a library's list of files once for every workspace on the same snapshot.
func archiveOf(source *snapshot.Source) *archive {
	type key struct{}
	return snapshot.Memo(source, key{}, func() *archive {
		a := &archive{files: map[string]*snapshot.Source{}, folders: map[string]bool{}}
		a.err = a.read(source)
		return a
	})
}

func (a *archive) read(source *snapshot.Source) error {
	reader, err := source.Archive()
	if err != nil {
		return err
	}
	prefix, shared, err := sharedFolders(reader)
	if err != nil {
		return err
	}
	isShared := map[string]bool{}
	for _, folder := range shared {
		isShared[path.Join("/", folder)] = true
	}
	var unpacked uint64
	entries := slices.DeleteFunc(reader.File, func(entry *zip.File) bool {
		rest, inside := strings.CutPrefix(entry.Name, prefix)
		resource := "/" + rest
		// A backslash would lead out of the project on Windows.
		if !inside || len(rest) > maxLibraryName || path.Clean(resource) != resource || strings.Contains(rest, `\`) {
			return true
		}
		for !isShared[resource] && resource != "/" {
			resource = resource[:max(strings.LastIndexByte(resource, '/'), 1)]
		}
		return !isShared[resource]
	})
	for _, entry := range entries {
		if unpacked += min(entry.UncompressedSize64, MaxLibrarySize+1); unpacked > MaxLibrarySize {
			return fmt.Errorf("it unpacks to more than %d GiB", MaxLibrarySize>>30)
		}
	}
	for _, entry := range entries {
		if resource := "/" + entry.Name[len(prefix):]; a.files[resource] == nil {
			a.files[resource] = snapshot.Packed(entry)
			for folder := path.Dir(resource); folder != "/" && !a.folders[folder]; folder = path.Dir(folder) {
				a.folders[folder] = true
			}
		}
	}
	return nil
}

// sharedFolders finds a library's own game.project and reads what it shares.
func sharedFolders(archive *zip.Reader) (prefix string, folders []string, err error) {
	var settings *zip.File
	for _, entry := range archive.File {
		if path.Base(entry.Name) == SettingsName && (settings == nil || len(entry.Name) < len(settings.Name)) {
			settings = entry
		}
	}
	if settings == nil {
		return "", nil, fmt.Errorf("it has no %s", SettingsName)
	}
	content, err := snapshot.Packed(settings).Bytes()
	return strings.TrimSuffix(settings.Name, SettingsName), SplitList(ini.Parse(content).Get("library", "include_dirs")), err
}
