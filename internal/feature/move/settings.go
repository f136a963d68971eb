package move

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/snapshot"
	"github.com/refold/refold/internal/syntax/ini"
)

// This file plans for game.project and the files that a build lays over it, and for the lists of paths beside it.

const unloadName = ".defunload"

// A settingsFile is one version of a settings file, which every move of a batch looks through.
type settingsFile struct {
	*ini.File
	source *snapshot.Source
	paths  []index.Use
}

func (m *mover) settingsOf(f *project.File) *settingsFile {
	if m.batch.settings == nil {
		m.batch.settings = map[*project.File]*settingsFile{}
	}
	if known := m.batch.settings[f]; known == nil || known.source != f.Source() {
		content, _ := f.Bytes() // noteMentions tells of a file that cannot be read
		m.batch.settings[f] = &settingsFile{ini.Parse(content), f.Source(), m.index.PathsIn(f)}
	}
	return m.batch.settings[f]
}

func (m *mover) planSettings(p *plan) {
	file := m.settingsOf(p.file)
	for _, fault := range file.Faults() {
		if from := m.routes[0].from; fault.Fatal && p.file == m.project.SettingsFile() && isMentioned(string(text.Searchable(file.Bytes())), from) {
			p.refuse(p.file.FindingAt(fault.Offset), fault.Message+"; the file mentions "+from+", so it must parse before that can move")
		}
	}
	for _, r := range file.paths {
		r.Name = path.Join("/", r.Name)
		switch to := m.follow(r.Name); {
		case to == r.Name:
		case r.Implied:
			if r.Target() != nil {
				p.keys = append(p.keys, newKey{paths.SettingKey(r), paths.SettingKey(r).Stored(to)})
			}
		case paths.SettingKey(r).Kind == settings.PathList && strings.Contains(to, ","):
			p.refuse(r.Finding(), fmt.Sprintf("%s is a list between commas, so it cannot hold %q", r.Role, to))
		default:
			m.planReference(p, r)
		}
	}
	for _, entry := range file.Entries() {
		if key, known := settings.Of(m.project).Lookup(entry.Section, entry.Key); key.Field() == "library.include_dirs" {
			m.planIncludeDirs(p, entry)
		} else if !known || key.DeclaredIn != "" && !key.HoldsPaths() {
			m.planOwnKey(p, entry)
		}
	}
}

func (m *mover) planIncludeDirs(p *plan, entry ini.Entry) {
	at := 0
	for _, name := range project.SplitList(entry.Value) {
		at += strings.Index(entry.Value[at:], name)
		start := entry.ValueSpan.Start + at
		if to := m.carrySpelled(name); len(project.SplitList(to)) != 1 {
			p.refuse(p.file.FindingAt(start), fmt.Sprintf("library.include_dirs is split at commas and spaces, so it cannot hold %q", to))
		} else if to != name {
			p.splice(text.Span{Start: start, End: start + len(name)}, to)
		}
		at += len(name)
	}
}

// planOwnKey follows a key of an extension or of the game, whose type is unknown, if its value names a file.
func (m *mover) planOwnKey(p *plan, entry ini.Entry) {
	for i, resource := range append([]string{entry.Value}, paths.Sources(entry.Value)...) {
		if m.project.Resolve(resource).Status != project.Found {
			continue
		}
		if to := m.follow(resource); to != resource && i > 0 {
			p.splice(entry.ValueSpan, paths.Built(to))
		} else if to != resource {
			p.splice(entry.ValueSpan, to)
		}
		return
	}
	if from := m.routes[0].from; isMentioned(entry.Value, from) {
		m.workspace.Notef("%s: %s.%s mentions %s, and may need the same change", p.file.FindingAt(entry.ValueSpan.Start).Place, entry.Section, entry.Key, from)
	}
}

// isCustomResource reports whether game.project ships a file for the sole purpose of being loaded by its path.
func (m *mover) isCustomResource(resource string) bool {
	return slices.ContainsFunc(m.settingsOf(m.project.SettingsFile()).paths, func(listed index.Use) bool {
		return listed.Role == "project.custom_resources" && project.Under(listed.Name, resource)
	})
}

// planList plans for a file at the project's root that has a path on each line.
func (m *mover) planList(name string) plan {
	p := plan{file: m.workspace.At(m.project.Path(name))}
	if !p.file.Exists() {
		return p
	}
	content, err := p.file.Bytes()
	p.err = err
	at := text.BOMLength(content)
	for line := range strings.Lines(string(content[at:])) {
		listed := strings.TrimRight(line, "/ \t\r\n")
		if to := m.carry(listed); to != listed {
			p.splice(text.Span{Start: at, End: at + len(listed)}, to)
		}
		at += len(line)
	}
	return p
}

// planConfig plans for the globs of .refold.ini that start with what moves.
func (m *mover) planConfig() plan {
	p := plan{file: m.workspace.At(m.project.Path(project.ConfigName))}
	for _, span := range m.project.Config().Globs {
		content, _ := p.file.Bytes() // it has been read
		glob := string(content[span.Start:span.End])
		if to := m.carrySpelled(glob); to == glob {
			continue
		} else if strings.ContainsAny(m.routes[0].to, `*?[]{},#;"`) {
			m.workspace.Notef("%s: this glob starts with %s, and needs the same change", p.file.FindingAt(span.Start).Place, m.routes[0].from)
		} else {
			p.splice(span, to)
		}
	}
	return p
}

// noteFoldersLeft tells when something leaves a folder that game.project bundles or shares, as no reference shows that.
func (m *mover) noteFoldersLeft() {
	file, r := m.settingsOf(m.project.SettingsFile()), m.routes[0]
	lists := map[string][]string{"library.include_dirs": project.SplitList(file.Get("library", "include_dirs"))}
	fields := []string{"library.include_dirs"}
	for _, listed := range file.paths {
		if field := listed.Role; paths.SettingKey(listed).Kind == settings.PathList {
			if lists[field] == nil {
				fields = append(fields, field)
			}
			lists[field] = append(lists[field], listed.Name)
		}
	}
	for _, field := range fields {
		left, stillListed := "", false
		for _, folder := range lists[field] {
			if folder = path.Join("/", folder); project.Under(folder, r.from) {
				left = folder
			}
			stillListed = stillListed || project.Under(m.carry(folder), r.to)
		}
		if left != "" && !stillListed {
			m.workspace.Notef("%s leaves %s, which %s lists, so that key may need a change", r.from, left, field)
		}
	}
}
