package importer

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/refold/refold/internal/store/project"
)

// This file names and collects the files that an import makes.

// An output is a file as the source alone would make it.
type output struct {
	name    string // under the output folder, with slashes
	content []byte
	sum     string
	renames []rename // what the source has renamed in it since the last import
	main    bool     // It is what the user asked for, and is made even if nothing names it.
}

func checksum(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

// originOf returns what tells a source's file, or a part of it, from others in the record. It gives no path away.
func (j *job) originOf(f *project.File, part string) string {
	name := j.key
	if f != j.source {
		relative, err := filepath.Rel(j.folder, f.Path)
		if name = filepath.ToSlash(relative); err != nil { // It is on another drive.
			name = f.Path
		}
	}
	return checksum([]byte(name + "\n" + part))[:12]
}

// put makes a file of exactly this name, and returns its project path. The name must be made of safe ones.
func (j *job) put(name string, content []byte) string {
	name = j.inKnownFolder(name)
	j.fail(j.obstacle(filepath.Join(j.folder, filepath.FromSlash(name))))
	if j.claimed[strings.ToLower(name)] != nil {
		j.fail(j.file(name).Errorf("would be made twice, as two things in the source have this name"))
	}
	if other := j.otherOwner(name, j.originOf(j.source, name)); other != "" {
		j.fail(j.file(name).Errorf("was made by the import of %s; import into another folder", other))
	}
	o := j.claim(name, j.originOf(j.source, name))
	o.main = true
	return j.fill(o, content)
}

// add makes a file that other sources may share. It gets the wished name, or the next free one with a number.
func (j *job) add(wished, origin string, content []byte) string {
	sum := checksum(content)
	o := j.choose(wished, origin, sum)
	if o.sum == "" {
		o.sum = sum
		j.fill(o, content)
	}
	return j.resource(o.name)
}

// reserve names a file of this source alone, whose content fill gives later.
func (j *job) reserve(wished string) *output {
	return j.choose(wished, j.originOf(j.source, wished), "")
}

// reserveFor is reserve for the file of a thing that the source may rename. One that the user changed keeps its name.
func (j *job) reserveFor(key, wished string) *output {
	origin := j.originOf(j.source, key)
	for _, name := range j.record.namesOf(origin) {
		if name != wished && j.claimed[strings.ToLower(name)] == nil && j.isEdited(name) {
			return j.claim(name, origin)
		}
	}
	return j.choose(wished, origin, "")
}

// isEdited reports whether a file of the record was changed in the project.
func (j *job) isEdited(name string) bool {
	f := j.file(name)
	content, err := f.Bytes()
	return err == nil && sumOf(f, content) != j.record.Files[name].SHA256
}

func (j *job) fill(o *output, content []byte) string {
	if len(content) > project.MaxFileSize {
		j.fail(j.file(o.name).Errorf("would have more than %d MiB, the most that refold reads", project.MaxFileSize>>20))
	}
	if o.content = content; o.sum == "" {
		o.sum = checksum(content)
	}
	j.outputs = append(j.outputs, o)
	return j.resource(o.name)
}

func (j *job) claim(name, origin string) *output {
	o := &output{name: name}
	j.claimed[strings.ToLower(name)], j.now.Files[name] = o, origin
	return o
}

// choose finds a name that replaces no file of the user's, and changes nothing that another source made of something else.
func (j *job) choose(wished, origin, sum string) *output {
	wished = j.inKnownFolder(wished)
	extension := path.Ext(wished)
	stem := strings.TrimSuffix(wished, extension)
	try := func(name string) *output {
		if o := j.claimed[strings.ToLower(name)]; o != nil {
			if sum != "" && o.sum == sum {
				return o
			}
			return nil
		}
		made, at := j.record.Files[name], filepath.Join(j.folder, filepath.FromSlash(name))
		if cmp.Or(j.held[name], origin) != origin {
			return nil
		}
		if made == nil && (j.record.hasInOtherCase(name) || j.entryAt(at) != "") || made != nil && made.SHA256 != sum && j.otherOwner(name, origin) != "" {
			return nil
		}
		j.fail(j.obstacle(at))
		return j.claim(name, origin)
	}
	for _, name := range j.record.namesOf(origin) {
		if path.Ext(name) == extension && isNumbered(strings.TrimSuffix(name, extension), stem) {
			if o := try(name); o != nil {
				return o
			}
		}
	}
	for n := 1; ; n++ {
		if o := try(numbered(stem, n) + extension); o != nil {
			return o
		}
	}
}

// otherOwner returns another source that made the file, from something other than the origin.
func (j *job) otherOwner(name, origin string) string {
	for _, key := range slices.Sorted(maps.Keys(j.record.Sources)) {
		if theirs, has := j.record.Sources[key].Files[name]; has && key != j.key && theirs != origin {
			return key
		}
	}
	return ""
}
