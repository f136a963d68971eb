package project

import (
	"archive/zip"
	"cmp"
	"context"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/schema"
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
	files      map[string]*snapshot.Source
	order      []string // the paths of the files, as they lie in the zip
	folders    map[string]bool
	shared     []string // the names of the top folders
	minVersion string
	err        error
}

// Shared returns the names of the top folders that a mounted library adds. The caller must not change them.
func (a *archive) Shared() []string { return a.shared }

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
	base, settings, err := baseFolder(reader)
	if err != nil {
		return err
	}
	a.minVersion = settings.Get("library", "defold_min_version")
	included := map[string]bool{}
	for _, name := range SplitList(settings.Get("library", "include_dirs")) {
		included[name] = true
	}
	var unpacked uint64
	shared := map[string]bool{}
	for _, entry := range reader.File {
		rest, inside := strings.CutPrefix(entry.Name, base)
		top, _, nested := strings.Cut(rest, "/")
		if !inside || !nested || !included[top] {
			continue
		}
		// A backslash would lead out of the project on Windows.
		resource := "/" + rest
		if len(rest) > maxLibraryName || path.Clean(resource) != resource || strings.Contains(rest, `\`) || a.files[resource] != nil {
			continue
		}
		if unpacked += min(entry.UncompressedSize64, MaxLibrarySize+1); unpacked > MaxLibrarySize {
			return fmt.Errorf("it unpacks to more than %d GiB", MaxLibrarySize>>30)
		}
		a.files[resource], a.order, shared[top] = snapshot.Packed(entry), append(a.order, resource), true
		for folder := path.Dir(resource); folder != "/" && !a.folders[folder]; folder = path.Dir(folder) {
			a.folders[folder] = true
		}
	}
	a.shared = slices.Sorted(maps.Keys(shared))
	return nil
}

// baseFolder finds a library's own game.project. Defold takes the first in the zip, however deep it lies.
func baseFolder(archive *zip.Reader) (base string, settings *ini.File, err error) {
	for _, entry := range archive.File {
		if base, name := path.Split(entry.Name); name == SettingsName {
			content, err := snapshot.Packed(entry).Bytes()
			return base, ini.Parse(content), err
		}
	}
	return "", nil, fmt.Errorf("it has no %s", SettingsName)
}

// RefusedBy returns why a release of Defold does not take a mounted library, or nil. An unknown release takes any.
func (a *archive) RefusedBy(release schema.Release) error {
	if release == 0 || a.minVersion == "" {
		return nil
	}
	// A line of releases, such as 1.13, stands for its last one, so only the parts that it has are compared.
	have, want := strings.Split(release.String(), "."), strings.Split(a.minVersion, ".")
	if slices.CompareFunc(want[:min(len(want), len(have))], have, func(a, b string) int { return cmp.Compare(leadingNumber(a), leadingNumber(b)) }) <= 0 {
		return nil
	}
	return fmt.Errorf("it needs Defold %s or newer, and %s gives %s", a.minVersion, ConfigName, release)
}

func leadingNumber(part string) int {
	number, _ := strconv.Atoi(strings.TrimSuffix(part, strings.TrimLeft(part, "0123456789"))) // none counts as 0
	return number
}

// VerifyLibrary returns why the zip at a path would not do as one of the project's libraries. It reads all that the zip shares.
func (p *Project) VerifyLibrary(ctx context.Context, zipPath string) error {
	a := archiveOf(snapshot.New().Source(zipPath))
	if a.err != nil {
		return a.err
	}
	for _, resource := range a.order {
		reader, err := a.files[resource].Reader()
		if err == nil {
			_, err = io.Copy(io.Discard, reader)
			_ = reader.Close() // it was only read
		}
		if err = cmp.Or(ctx.Err(), err); err != nil {
			return fmt.Errorf("%s: %w", resource, err)
		}
	}
	return a.RefusedBy(p.Release())
}
