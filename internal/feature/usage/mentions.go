package usage

import (
	"path"
	"strings"
)

// mentions is the strings in a project's scripts. A script often builds a name from
// a start and a number or a variable, so a start counts for everything that has it.
type mentions struct{ whole, starts map[string]bool }

func newMentions() *mentions { return &mentions{map[string]bool{}, map[string]bool{}} }

func (m *mentions) add(texts []string) {
	for _, text := range texts {
		m.whole[text], m.whole[path.Base(text)] = true, true
		// "run_", "level", and "run_%02d" as a format, are all starts.
		start, _, _ := strings.Cut(text, "%")
		m.starts[start], m.starts[start[strings.LastIndexByte(start, '/')+1:]] = true, true
		if start != text {
			m.starts[start+"%"] = true
		}
	}
}

func (m *mentions) animation(name string) bool { return m.whole[name] || m.hasStartOf(name, 0) }

func (m *mentions) file(resource string) bool {
	for _, spelled := range []string{resource, resource + "c", resource[1:], path.Base(resource)} {
		if m.whole[spelled] {
			return true
		}
	}
	if module, isLua := strings.CutSuffix(resource[1:], ".lua"); isLua && strings.Contains(module, "/") && m.whole[strings.ReplaceAll(module, "/", ".")] {
		return true
	}
	// A start must name a folder at least, or "/" would use every file.
	folder := strings.IndexByte(resource[1:], '/') + 1
	return folder > 0 && (m.hasStartOf(resource, folder) || m.hasStartOf(resource[1:], folder-1))
}

// hasStartOf looks for a start longer than least that ends at a separator, before a number, or at a format's verb.
func (m *mentions) hasStartOf(name string, least int) bool {
	for end := least + 1; end < len(name); end++ {
		natural := strings.IndexByte("_-/ ", name[end-1]) >= 0 || isDigit(name[end]) && !isDigit(name[end-1])
		if natural && m.starts[name[:end]] || m.starts[name[:end]+"%"] {
			return true
		}
	}
	return false
}

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
