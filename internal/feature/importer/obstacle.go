package importer

import (
	"path"
	"path/filepath"
	"strings"
)

// This file finds what is in the way of a new file. Letter case does not count, as the project must also work on Windows and macOS.

// entryAt returns the name of what is at an absolute path in any letter case, or "".
func (j *job) entryAt(at string) string {
	folder, name := filepath.Dir(at), filepath.Base(at)
	if j.listings[folder] == nil {
		j.listings[folder] = map[string]string{}
		for _, entry := range j.call.Entries(folder) {
			j.listings[folder][strings.ToLower(entry)] = entry
		}
	}
	if j.call.Exists(at) { // It minds letter case, now that the folder is listed.
		return name
	}
	return j.listings[folder][strings.ToLower(name)]
}

// inKnownFolder spells the folder of an output as the output folder already has it.
func (j *job) inKnownFolder(name string) string {
	folder, rest, nested := strings.Cut(name, "/")
	if entry := j.entryAt(filepath.Join(j.folder, folder)); nested && entry != "" {
		return path.Join(entry, rest)
	}
	return name
}

// obstacle returns why no file can be made at an absolute path in the project, or nil.
func (j *job) obstacle(file string) error {
	for at := file; len(at) > len(j.project.Root); at = filepath.Dir(at) {
		switch entry := j.entryAt(at); {
		case entry == "":
		case entry != filepath.Base(at):
			return j.call.At(at).Errorf("differs only in letter case from %s, so they would be one on Windows and macOS; rename one, or import into another folder", entry)
		case at != file && !j.call.IsFolder(at):
			return j.call.At(at).Errorf("is a file, and the import needs this name for a folder")
		}
	}
	return nil
}
