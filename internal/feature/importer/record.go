package importer

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/merge"
	"github.com/refold/refold/internal/store/project"
)

const (
	recordName    = ".refold-import.json"
	recordVersion = 1
)

// A record is what the imports into one folder last made. Its paths start at that folder, so that the folder can move.
type record struct {
	Version int                      `json:"version"`
	Sources map[string]*sourceRecord `json:"sources"`
	Files   map[string]*fileRecord   `json:"files"`

	byOrigin  map[string][]string
	lowerCase map[string]bool
}

type sourceRecord struct {
	Folder     string            `json:"folder,omitempty"`     // from job.sourceFolder
	Prototypes map[string]string `json:"prototypes,omitempty"` // by class
	Files      map[string]string `json:"files"`                // the origin of each
	IDs        map[string]string `json:"ids,omitempty"`        // by the key that a thing has in the source
}

// A fileRecord is a file as the source alone made it, without the user's changes.
type fileRecord struct {
	SHA256 string `json:"sha256"`
	Text   []byte `json:"zstd,omitempty"` // absent for an image, which cannot be merged
}

func readRecord(f *project.File) (*record, error) {
	r := &record{Version: recordVersion}
	if f.Exists() {
		content, err := f.Bytes()
		if err != nil {
			return nil, err
		}
		if err := r.parse(text.DecodeUnicode(content)); err != nil {
			return nil, f.Errorf("%v", err)
		}
	}
	if r.Sources == nil {
		r.Sources = map[string]*sourceRecord{}
	}
	if r.Files == nil {
		r.Files = map[string]*fileRecord{}
	}
	r.byOrigin, r.lowerCase = map[string][]string{}, map[string]bool{}
	for _, key := range slices.Sorted(maps.Keys(r.Sources)) {
		for name, origin := range r.Sources[key].Files {
			r.byOrigin[origin], r.lowerCase[strings.ToLower(name)] = append(r.byOrigin[origin], name), true
		}
	}
	return r, nil
}

func damaged(cause any) error {
	return fmt.Errorf("the record of the last import is damaged (%v); restore it from version control", cause)
}

func (r *record) parse(content []byte) error {
	if merge.HasMarkers(content) {
		return errors.New("the record of the last import has Git's conflict markers; keep the side that imported the newer source, and import again")
	}
	var head struct {
		Version int `json:"version"`
	}
	switch err := json.Unmarshal(content, &head); {
	case err != nil:
		return damaged(err)
	case head.Version > recordVersion:
		return fmt.Errorf("a newer refold wrote this record, in version %d of its format, and this one reads version %d; upgrade refold", head.Version, recordVersion)
	case head.Version < 1:
		return damaged("it has no version")
	}
	if err := json.Unmarshal(content, r); err != nil {
		return damaged(err)
	}
	for name, made := range r.Files {
		if made == nil || !filepath.IsLocal(name) || path.Clean(name) != name || strings.Contains(name, `\`) {
			return damaged(fmt.Sprintf("%q is no file of its folder", name))
		}
	}
	for key, source := range r.Sources {
		if source == nil {
			return damaged(fmt.Sprintf("%q is empty", key))
		}
		for name := range source.Files {
			if r.Files[name] == nil {
				return damaged(fmt.Sprintf("it lacks %q", name))
			}
		}
	}
	return nil
}

// namesOf returns the files that were made from an origin.
func (r *record) namesOf(origin string) []string {
	return slices.Sorted(slices.Values(r.byOrigin[origin]))
}

func (r *record) hasInOtherCase(name string) bool { return r.lowerCase[strings.ToLower(name)] }

func (m *fileRecord) text() ([]byte, error) {
	decoder, err := zstd.NewReader(nil, zstd.WithDecoderMaxMemory(project.MaxFileSize))
	if err != nil {
		return nil, err
	}
	defer decoder.Close()
	content, err := decoder.DecodeAll(m.Text, nil)
	if err != nil || checksum(content) != m.SHA256 {
		return nil, damaged("a file in it does not match its checksum")
	}
	return content, nil
}

// saveRecord stages the record of this import.
func (j *job) saveRecord() (err error) {
	// Origins alone do not count: they differ for someone who keeps the sources elsewhere.
	changed := !maps.Equal(j.last.Prototypes, j.now.Prototypes) || !maps.Equal(j.last.IDs, j.now.IDs) ||
		!maps.EqualFunc(j.last.Files, j.now.Files, func(string, string) bool { return true })
	for _, o := range j.outputs {
		if made := j.record.Files[o.name]; made == nil || made.SHA256 != o.sum {
			made, changed = &fileRecord{SHA256: o.sum}, true
			if j.record.Files[o.name] = made; j.file(o.name).Type != nil {
				if made.Text, err = compress(o.content); err != nil {
					return err
				}
			}
		}
	}
	if !changed {
		return nil
	}
	j.record.Sources[j.key] = j.now
	maps.DeleteFunc(j.record.Files, func(name string, _ *fileRecord) bool {
		_, mine := j.now.Files[name]
		return !mine && j.otherOwner(name, "") == ""
	})
	content, err := j.record.contentFor(j.recordFile)
	if err == nil {
		j.recordFile.Write(content)
	}
	return err
}

func (r *record) contentFor(f *project.File) ([]byte, error) {
	content, err := diag.JSON(r, true)
	old, _ := f.Bytes() // It need not exist.
	return withLineEndingsOf(old, content), err
}

var sharedEncoder = sync.OnceValues(func() (*zstd.Encoder, error) {
	return zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1))
})

func compress(content []byte) ([]byte, error) {
	encoder, err := sharedEncoder()
	if err != nil {
		return nil, err
	}
	return encoder.EncodeAll(content, nil), nil
}
