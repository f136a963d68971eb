package move

import (
	"bytes"
	"encoding/json"
	"html"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/feature/importer"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// This file keeps imports working: their records, and the files of Tiled and LDtk that lie in the project.

// planRecords plans for the records of imports.
func (m *mover) planRecords() (plans []plan) {
	if !m.batch.knowsMemories {
		m.batch.memories, m.batch.knowsMemories = importer.Memories(m.project), true
	}
	for _, memory := range m.batch.memories {
		if !memory.File.Exists() { // An earlier operation deleted it.
			continue
		}
		content, err := memory.Moved(m.routes[0].from, m.routes[0].to)
		p := plan{file: memory.File, err: err}
		if content != nil {
			old, _ := memory.File.Bytes() // It has been read.
			p.splice(text.Span{End: len(old)}, string(content))
		}
		plans = append(plans, p)
	}
	return plans
}

// A sourcePath is a relative path in a file of Tiled or LDtk.
type sourcePath struct {
	text.Span
	way   string
	isXML bool
}

var (
	pathInXML = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`<(?:(?:image|tileset|object)\s(?:[^<>]*\s)?(?:source|template)|property\s[^<>]*type="file"\s+value)="([^"]+)"`)
	})
	pathInJSON = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`"(?:image|source|template|\w*[rR]elPath|type"\s*:\s*"file",\s*"value)"\s*:\s*"((?:[^"\\]|\\.)+)"`)
	})
)

func sourceFiles(x *index.Index, p *project.Project) ([]*project.File, error) {
	return x.FilesWith(p, "tmx", "tsx", "tx", "tmj", "tsj", "tj", "ldtk", "ldtkl")
}

func pathsInSource(f *project.File) (found []sourcePath) {
	content, _ := f.Bytes() // One that cannot be read names nothing.
	start := bytes.TrimSpace(content[text.BOMLength(content):])
	pattern, isXML := pathInJSON, bytes.HasPrefix(start, []byte("<"))
	if isXML {
		pattern = pathInXML
	} else if !bytes.HasPrefix(start, []byte("{")) { // TypeScript has .tsx files too.
		return nil
	}
	for _, match := range pattern().FindAllSubmatchIndex(content, -1) {
		p := sourcePath{text.Span{Start: match[2], End: match[3]}, html.UnescapeString(string(content[match[2]:match[3]])), isXML}
		if !isXML && json.Unmarshal(content[p.Start-1:p.End+1], &p.way) != nil {
			continue
		}
		if p.way = strings.ReplaceAll(p.way, `\`, "/"); !strings.HasPrefix(p.way, "/") && !strings.Contains(p.way, ":") {
			found = append(found, p)
		}
	}
	return found
}

// startOf returns the folder from which a source's paths start. For a level of LDtk, that is its project's.
func startOf(source string) string {
	if schema.Extension(source) == "ldtkl" {
		source = filepath.Dir(source)
	}
	return filepath.Dir(source)
}

// respellSources has each path in a source lead to the same file as before the moves.
func respellSources(x *index.Index, p *project.Project, routes []route) error {
	files, err := sourceFiles(x, p)
	if err != nil || len(files) == 0 {
		return err
	}
	var back []route
	for _, r := range slices.Backward(routes) {
		back = append(back, route{r.to, r.from})
	}
	for _, f := range files {
		before, now := startOf(along(p, back, f.Path)), startOf(f.Path)
		var splices []text.Splice
		for _, named := range pathsInSource(f) {
			target := along(p, routes, filepath.Join(before, named.way))
			way, err := filepath.Rel(now, target)
			if err != nil || target == filepath.Join(now, named.way) || !mayExist(x.Workspace, target) {
				continue // One that led nowhere may be meant for the new place.
			}
			spelled := []byte(html.EscapeString(filepath.ToSlash(way)))
			if !named.isXML {
				quoted, _ := diag.JSON(filepath.ToSlash(way), false) // Text cannot fail to encode.
				spelled = quoted[1:bytes.LastIndexByte(quoted, '"')]
			}
			splices = append(splices, text.Splice{Start: named.Start, End: named.End, Text: spelled})
		}
		if err := (&plan{file: f, splices: splices}).stage(); err != nil {
			return err
		}
	}
	return nil
}

// along returns where a series of routes takes an absolute path.
func along(p *project.Project, routes []route, path string) string {
	if _, inside := project.Within(p.Root, path); !inside {
		return path
	}
	resource := p.Resource(path)
	for _, r := range routes {
		if project.Under(r.from, resource) {
			resource = r.to + resource[len(r.from):]
		}
	}
	return p.Path(resource)
}

// mayExist does not look outside the folder that a call is confined to.
func mayExist(w *project.Workspace, path string) bool {
	_, inside := project.Within(w.Confine, path)
	return w.Confine != "" && !inside || w.Exists(path)
}

// inSources finds the maps and tile sets that name what is deleted.
func (r *remains) inSources(byPath map[string]deletion) error {
	files, err := sourceFiles(r.index, r.project)
	for _, f := range slices.DeleteFunc(files, (*project.File).IsIgnored) {
		for _, named := range pathsInSource(f) {
			target := filepath.Join(startOf(f.Path), named.way)
			if _, inside := project.Within(r.project.Root, target); !inside {
				continue
			}
			resource := r.project.Resource(target)
			if d, deleted := byPath[strings.ToLower(resource)]; deleted && r.isGone(resource) {
				r.add(d, f.FindingAt(named.Start), "this uses %s, which is to be deleted", resource)
			}
		}
	}
	return err
}
