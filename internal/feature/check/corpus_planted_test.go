package check_test

import (
	"cmp"
	"flag"
	"hash/crc32"
	"maps"
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/testutil/corpus"
)

var (
	plantSeed   = flag.Uint64("plant.seed", 1, "chooses the places where faults are planted")
	plantPlaces = flag.Int("plant.places", 8, "how many places each kind of fault is planted at")
)

// A plant is one way to break a file with a plain text edit.
type plant struct {
	rule string
	in   string // extensions, with spaces between
	// find matches the places to choose from. In it, ' is a quote at any depth of embedding.
	// A group called path must name a file of the project.
	find string
	// put replaces the match. It has ${1} for a group, ${UPPER} for the group called upper in capitals,
	// ${self} for the file's own path, and one ‸ on the line where the finding belongs.
	put   string
	files map[string]string // more files that the fault needs, expanded like put
	only  func(site) bool
}

// A realProject is a writable copy of a corpus project.
type realProject struct {
	name, root string
	files      map[string]string
	known      []diag.Finding
}

// A site is one match of a plant's pattern.
type site struct {
	project *realProject
	file    string
	pattern *regexp.Regexp
	match   []int
}

func (s site) text() string { return s.project.files[s.file] }

func (s site) expand(template string) string {
	group := func(name string) string { return string(s.pattern.ExpandString(nil, "${"+name+"}", s.text(), s.match)) }
	return os.Expand(template, func(name string) string {
		switch name {
		case "self":
			return "/" + s.file
		case "UPPER":
			return strings.ToUpper(group("upper"))
		}
		return group(name)
	})
}

func TestCorpusPlantedFaultsAreFoundAtTheirLines(t *testing.T) {
	projects, planted := realProjects(t), 0
	for _, p := range plants {
		t.Run(p.rule, func(t *testing.T) {
			for _, s := range p.choose(t, projects) {
				p.try(t, s)
				planted++
			}
		})
	}
	t.Logf("%d faults planted in %d ways, of %d rules", planted, len(plants), len(check.Rules()))
}

func TestEveryRuleHasAPlant(t *testing.T) {
	for _, rule := range check.Rules() {
		needsCode := strings.HasPrefix(rule.ID, "lua-") // the corpus has none, so TestTyposInRealLua plants these
		if !needsCode && !slices.ContainsFunc(plants, func(p plant) bool { return p.rule == rule.ID }) && notPlanted[rule.ID] == "" {
			t.Errorf("no plant causes %s", rule.ID)
		}
	}
}

func realProjects(t *testing.T) []*realProject {
	top := corpus.Path(t, "corpus/projects")
	var projects []*realProject
	for _, folder := range corpus.Projects(t, top) {
		p := &realProject{name: strings.TrimPrefix(folder, top), root: corpus.Copy(t, folder), files: corpus.Snapshot(t, folder)}
		// What .defignore hides is not checked, so nothing is planted there.
		for _, hidden := range strings.Fields(p.files[".defignore"]) {
			maps.DeleteFunc(p.files, func(name, _ string) bool { return strings.HasPrefix("/"+name+"/", strings.TrimSuffix(hidden, "/")+"/") })
		}
		p.known = checkFolder(t, p.root)
		projects = append(projects, p)
	}
	return projects
}

// choose takes files in a random order, and one random match in each, so that no large file gets all the faults.
func (p plant) choose(t *testing.T, projects []*realProject) []site {
	pattern := regexp.MustCompile("(?m)" + strings.ReplaceAll(p.find, "'", `\\*"`))
	extensions := strings.Fields(p.in)
	var files, chosen []site
	for _, project := range projects {
		for _, name := range slices.Sorted(maps.Keys(project.files)) {
			isBroken := slices.ContainsFunc(project.known, func(f diag.Finding) bool { return f.File == name })
			if slices.Contains(extensions, strings.TrimPrefix(path.Ext(name), ".")) && !isBroken {
				files = append(files, site{project: project, file: name, pattern: pattern})
			}
		}
	}
	random := rand.New(rand.NewPCG(*plantSeed, uint64(crc32.ChecksumIEEE([]byte(p.rule+p.find)))))
	for _, i := range random.Perm(len(files)) {
		s := files[i]
		matches := pattern.FindAllStringSubmatchIndex(s.text(), -1)
		for _, j := range random.Perm(len(matches)) {
			s.match = matches[j]
			_, exists := s.project.files[strings.TrimPrefix(s.expand("${path}"), "/")]
			if (exists || pattern.SubexpIndex("path") < 0) && (p.only == nil || p.only(s)) {
				chosen = append(chosen, s)
				break
			}
		}
		if len(chosen) == *plantPlaces {
			break
		}
	}
	if len(chosen) == 0 {
		t.Fatalf("no place in the corpus matches %s", p.find)
	}
	return chosen
}

// try plants the fault, wants that one new finding and no other, and takes the fault out again.
func (p plant) try(t *testing.T, s site) {
	before, after, _ := strings.Cut(s.text()[:s.match[0]]+s.expand(p.put)+s.text()[s.match[1]:], "‸")
	line := 1 + strings.Count(before, "\n")
	edited := map[string]string{s.file: before + after}
	for name, content := range p.files {
		edited[strings.TrimPrefix(s.expand(name), "/")] = s.expand(content)
	}
	for name, content := range edited {
		onDisk := filepath.Join(s.project.root, name)
		original, absent := os.ReadFile(onDisk)
		corpus.Write(t, onDisk, []byte(content))
		defer func() {
			if absent == nil {
				corpus.Write(t, onDisk, original)
			} else if err := os.Remove(onDisk); err != nil {
				t.Error(err)
			}
		}()
	}
	fresh := slices.DeleteFunc(checkFolder(t, s.project.root), func(f diag.Finding) bool {
		return slices.ContainsFunc(s.project.known, func(k diag.Finding) bool { return k.Place == f.Place && k.Rule == f.Rule })
	})
	if len(fresh) == 1 && fresh[0].Rule == p.rule && fresh[0].File == s.file && fresh[0].Line == line {
		return
	}
	var got strings.Builder
	for _, f := range fresh {
		got.WriteString(f.Text(nil))
	}
	t.Errorf("in %s, planted %.200q\nwant only %s at %s:%d, got:\n%s", s.project.name, s.expand(p.put), p.rule, s.file, line, cmp.Or(got.String(), "nothing"))
}
