package main

import (
	"archive/zip"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

// extensionTarget is the VS Code extension. It alone needs npm.
const extensionTarget, extensionFolder = "vscode", "editors/vscode"

// extension builds the .vsix in a copy of its folder, so that nothing left there by another build gets in.
func (r *release) extension() (file, error) {
	scratch, err := os.MkdirTemp("", "refold-release")
	if err != nil {
		return file{}, err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // only a temporary folder is left
	sources, err := tracked(filepath.Join(r.root, extensionFolder), ".")
	if err != nil {
		return file{}, err
	}
	if err := writeFiles(scratch, sources); err != nil {
		return file{}, err
	}
	if _, err := output(scratch, nil, "npm", "ci", "--include=dev", "--prefer-offline"); err != nil {
		return file{}, err
	}
	notices, err := packageNotices(scratch)
	if err != nil {
		return file{}, err
	}
	if err := writeFiles(scratch, []file{{name: "dist/" + noticesName, content: notices}}); err != nil {
		return file{}, err
	}
	version := strings.TrimPrefix(r.version, "v")
	name := "refold_" + version + ".vsix"
	// With a date, vsce also sorts the list of content types.
	date := fmt.Sprint("SOURCE_DATE_EPOCH=", r.date.Unix())
	if _, err := output(scratch, []string{date}, "npm", "run", "package", "--", version, "--out", name); err != nil {
		return file{}, err
	}
	// It is packed again, as vsce records this machine's permissions and time zone.
	files, err := unzip(filepath.Join(scratch, name))
	if err != nil {
		return file{}, err
	}
	content, err := packZip("", r.date, files)
	return file{name: name, content: content}, err
}

// unzip returns an archive's files in the order of their names.
func unzip(path string) (files []file, err error) {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer archive.Close()
	for _, entry := range archive.File {
		content, failure := fs.ReadFile(archive, entry.Name)
		files, err = append(files, file{name: entry.Name, content: content}), errors.Join(err, failure)
	}
	slices.SortFunc(files, func(a, b file) int { return strings.Compare(a.name, b.name) })
	return files, err
}
