package importer

import (
	"cmp"
	"fmt"
	"image"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/store/project"
)

// A job is one import. It collects files in memory, and touches the project only once all of them are made.
// Its methods keep the first error and then do nothing, so that building need not test each step.
type job struct {
	call    *verb.Call
	project *project.Project
	source  *project.File
	name    string // the source's, without its extension
	folder  string // absolute
	err     error

	recordFile *project.File
	record     *record
	key        string // the source's in the record
	last, now  *sourceRecord

	outputs   []*output                    // each after those that it names
	claimed   map[string]*output           // by lower-case name, as some disks ignore case
	held      map[string]string            // the only origin that may take each of these names
	listings  map[string]map[string]string // the entries of folders, by lower-case name
	omissions []*omission
	omitted   map[string]*omission
	keys      map[string]int
	classes   map[string]bool
	mostTiles int // in one level

	drafts    *verb.Call // where files are built
	decoded   map[*project.File]*image.NRGBA
	pixelsMet int
	images    map[*bitmap]string
	sheets    map[sheetKey]*sheet
	cut       map[tileKey]*bitmap
	materials map[colour]string
}

func newJob(c *verb.Call, source *project.File, name string, f format, into string) (*job, error) {
	folder, err := c.Locate(into)
	if err != nil {
		return nil, err
	}
	j := &job{
		call: c, project: c.ProjectAt(folder), source: source, name: name, folder: folder, key: name + "." + f.extensions[0],
		held: map[string]string{}, listings: map[string]map[string]string{},
		claimed: map[string]*output{}, omitted: map[string]*omission{}, classes: map[string]bool{}, keys: map[string]int{},
		decoded: map[*project.File]*image.NRGBA{}, images: map[*bitmap]string{}, sheets: map[sheetKey]*sheet{},
		cut: map[tileKey]*bitmap{}, materials: map[colour]string{},
	}
	switch {
	case j.project == nil:
		return nil, c.At(folder).Errorf("is in no project: there is no %s in it or above it; refold init project DIR starts one", project.SettingsName)
	case c.Exists(folder) && !c.IsFolder(folder):
		return nil, c.At(folder).Errorf("is a file, and -o takes a folder")
	case j.project.Ignored(j.resource(name)):
		return nil, c.At(folder).Errorf("is left out of the game, so nothing could use what is imported there")
	}
	if err := j.obstacle(filepath.Join(folder, recordName)); err != nil {
		return nil, err
	}
	j.recordFile = j.file(recordName)
	if j.record, err = readRecord(j.recordFile); err != nil {
		return nil, err
	}
	j.last = cmp.Or(j.record.Sources[j.key], new(sourceRecord))
	j.now = &sourceRecord{Folder: j.sourceFolder(), Prototypes: map[string]string{}, Files: map[string]string{}, IDs: map[string]string{}}
	maps.Copy(j.now.Prototypes, j.last.Prototypes)
	scratch, err := c.Scratch()
	if err != nil {
		return nil, err
	}
	j.drafts = verb.NewCall(c.Context, scratch, c.Table)
	return j, nil
}

// fail keeps the first error, and reports whether there has been one.
func (j *job) fail(err error) bool {
	j.err = cmp.Or(j.err, err, j.call.Context.Err())
	return j.err != nil
}

// file returns a file of the output folder, by a name with slashes.
func (j *job) file(name string) *project.File {
	return j.call.At(filepath.Join(j.folder, filepath.FromSlash(name)))
}

func (j *job) resource(name string) string {
	return j.project.Resource(filepath.Join(j.folder, filepath.FromSlash(name)))
}

// open returns a file that a source names, by its absolute path. Where calls are confined to the project, so is this.
func (j *job) open(path string) (*project.File, error) {
	located, err := j.call.LocateFrom(nil, path, project.AnyPath)
	if err != nil {
		return nil, err
	}
	return j.call.At(located), nil
}

func (j *job) findingAt(at place, message string) *diag.Finding {
	f := &diag.Finding{Place: diag.Place{File: j.source.Name}, Severity: diag.Error}
	if at.file != nil {
		f = at.file.FindingAt(at.offset)
	}
	f.Message = message
	return f
}

func (j *job) errorAt(at place, format string, args ...any) error {
	return j.findingAt(at, fmt.Sprintf(format, args...))
}

// An omission is something that the result lacks, with each place in one file where the source has it.
type omission struct {
	message string
	places  []place
}

// omit lists something that Defold cannot express. Those with one message become one warning.
func (j *job) omit(at place, format string, args ...any) {
	message := fmt.Sprintf(format, args...)
	key := cmp.Or(at.file, j.source).Path + "\n" + message
	o := j.omitted[key]
	if o == nil {
		o = &omission{message: message}
		j.omissions, j.omitted[key] = append(j.omissions, o), o
	}
	if len(o.places) == 0 || o.places[len(o.places)-1] != at {
		o.places = append(o.places, at)
	}
}

func (j *job) reportOmissions() {
	const mostPlaces = 20
	var warnings []diag.Finding
	for _, o := range j.omissions {
		slices.SortFunc(o.places, func(a, b place) int { return a.offset - b.offset })
		places := slices.Compact(o.places)
		f := j.findingAt(places[0], o.message)
		var others []string
		for _, at := range places[1:min(len(places), mostPlaces)] {
			other := j.findingAt(at, "")
			others = append(others, strconv.Itoa(other.Line)+":"+strconv.Itoa(other.Column))
		}
		if len(others) > 0 {
			f.Message += " (also at " + strings.Join(others, ", ")
			if more := len(places) - mostPlaces; more > 0 {
				f.Message += " and " + diag.Count(more, "more place")
			}
			f.Message += ")"
		}
		f.Severity, f.Source = diag.Warning, ""
		warnings = append(warnings, *f)
	}
	diag.Sort(warnings)
	j.call.Findings = append(j.call.Findings, warnings...)
}
