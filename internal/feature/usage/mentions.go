package usage

import (
	"path"
	"strings"
	"unicode"
)

// separators is what stands between the words of a name.
const separators = "_-/ "

// mentions is the strings that a project's scripts have or can load. A script often puts a name
// together from a string and a number or a variable, so a part counts for everything that has it.
type mentions struct {
	whole map[string]bool
	parts map[string]bool // the strings, and what lies between the verbs of a format
	leads map[string]bool // the parts that a verb follows, which need not end with a word
}

func newMentions() *mentions {
	return &mentions{map[string]bool{}, map[string]bool{}, map[string]bool{}}
}

func (m *mentions) add(texts []string) {
	for _, text := range texts {
		m.whole[text], m.whole[path.Base(text)] = true, true
		// "run_", "level", and "run_%02d" as a format, are all starts.
		parts := strings.Split(text, "%")
		for i, part := range parts {
			if i > 0 {
				part = strings.TrimLeft(part, "0123456789.-")
				part = part[min(1, len(part)):]
			}
			for _, part := range []string{part, part[strings.LastIndexByte(part, '/')+1:]} {
				if m.parts[part] = true; i < len(parts)-1 {
					m.leads[part] = true
				}
			}
		}
		// "ui/button" names a GUI texture, and rich text has tags such as <font=bold> and <img=ui:coin/>.
		if !strings.HasPrefix(text, "/") && strings.ContainsAny(text, "/<:") {
			for word := range strings.FieldsFuncSeq(text, func(c rune) bool { return strings.ContainsRune("/<>=:,", c) }) {
				m.whole[word] = true
			}
		}
	}
}

// name reports whether a script may mean an animation, or a font or texture of a GUI scene:
// whole, by its start ("run_" .. n), by its end (who .. "_hurt") or by its middle.
func (m *mentions) name(name string) bool {
	for start := range len(name) {
		if start > 0 && !m.mayJoin(name[start], name[start-1]) {
			continue
		}
		for end := start + 1; end <= len(name); end++ {
			part := name[start:end]
			if m.parts[part] && (start == 0 || isWordy(part)) && (end == len(name) || m.leads[part] || m.mayJoin(name[end-1], name[end])) {
				return true
			}
		}
	}
	return m.whole[name]
}

// mayJoin reports whether a part that has one character at its edge can have been put next to the other.
// A separator outside the part must be a string of its own, as in who .. "_" .. "hurt".
func (m *mentions) mayJoin(edge, beyond byte) bool {
	if isSeparator(beyond) && !isSeparator(edge) {
		return m.parts[string(beyond)]
	}
	return isSeparator(edge) || isDigit(beyond) && !isDigit(edge)
}

// isWordy leaves out parts such as "_", "1" and "_a", which nearly every name has.
func isWordy(part string) bool {
	return len(strings.Trim(part, separators)) > 1 && strings.ContainsFunc(part, unicode.IsLetter)
}

func (m *mentions) file(resource string) bool {
	base := path.Base(resource)
	for _, spelled := range []string{resource, resource + "c", resource[1:], base} {
		if m.whole[spelled] {
			return true
		}
	}
	if module, isLua := strings.CutSuffix(resource[1:], ".lua"); isLua && strings.Contains(module, "/") && m.whole[strings.ReplaceAll(module, "/", ".")] {
		return true
	}
	// An end must be more than the extension, or ".png" would use every image.
	for start := 1; start < len(base)-len(path.Ext(base)); start++ {
		if isSeparator(base[start]) && (m.parts[base[start:]] || m.parts[base[start:]+"c"]) {
			return true
		}
	}
	// A start must name a folder at least, or "/" would use every file.
	folder := strings.IndexByte(resource[1:], '/') + 1
	return folder > 0 && (m.hasStartOf(resource, folder) || m.hasStartOf(resource[1:], folder-1))
}

// hasStartOf looks for a start longer than least that ends at a separator, before a number, or at a format's verb.
func (m *mentions) hasStartOf(name string, least int) bool {
	for end := least + 1; end < len(name); end++ {
		natural := isSeparator(name[end-1]) || isDigit(name[end]) && !isDigit(name[end-1])
		if natural && m.parts[name[:end]] || m.leads[name[:end]] {
			return true
		}
	}
	return false
}

func isSeparator(c byte) bool { return strings.IndexByte(separators, c) >= 0 }

func isDigit(c byte) bool { return c >= '0' && c <= '9' }
