package usage

import (
	"bytes"
	"cmp"
	"io"
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/refold/refold/internal/base/parallel"
	"github.com/refold/refold/internal/base/text"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/paths"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// This file finds the reasons to keep what the game is not seen to use.

// A graph is the references between a project's files, some of which are listed as unused.
type graph struct {
	index           *index.Index
	project         *project.Project
	listed, staying []*project.File
	uses            map[*project.File][]index.Use
}

func newGraph(x *index.Index, p *project.Project, listed []*project.File) (*graph, error) {
	files, err := p.Files()
	if err != nil {
		return nil, err
	}
	g, uses := &graph{index: x, project: p, listed: listed, uses: map[*project.File][]index.Use{}}, make([][]index.Use, len(files))
	err = parallel.Each(x.Context(), "finding references", len(files), func(i int) { uses[i] = x.PathsIn(files[i]) })
	isListed := make(map[*project.File]bool, len(listed))
	for _, f := range listed {
		isListed[f] = true
	}
	for i, f := range files {
		if g.uses[f] = uses[i]; !isListed[f] {
			g.staying = append(g.staying, f)
		}
	}
	return g, err
}

func (g *graph) targets(f *project.File) (files []*project.File) {
	for _, u := range g.uses[f] {
		if target := u.Target(); target != nil {
			files = append(files, target)
		}
	}
	return files
}

// doubts says of each listed file why it may be needed after all. Those without a doubt can be deleted together.
func (g *graph) doubts() (map[*project.File]string, error) {
	mentioned, err := g.mentionedNames()
	doubts, general, links := map[*project.File]string{}, g.generalDoubt(), g.project.Links()
	kept := slices.Clone(g.staying)
	for _, f := range g.listed {
		if doubts[f] = cmp.Or(general, ownDoubt(f, links), mentioned[lastWord(f.Resource())]); doubts[f] != "" {
			kept = append(kept, f)
		}
	}
	index.Reach(kept, func(user *project.File) []*project.File {
		targets := g.targets(user)
		for _, f := range targets {
			doubts[f] = cmp.Or(doubts[f], user.Name+" uses it")
		}
		return targets
	})
	return doubts, err
}

// generalDoubt is a reason to doubt the whole list.
func (g *graph) generalDoubt() string {
	for _, u := range g.uses[g.project.SettingsFile()] {
		if u.Role == "bootstrap.main_collection" && u.Target() == nil {
			return "the game's first collection, " + u.Name + ", is not there"
		}
	}
	for _, f := range g.staying {
		if paths.MayHave(f) && f.Source().Sample(func(*io.SectionReader) error { return nil }) != nil {
			return f.Name + " cannot be read"
		}
	}
	return ""
}

// ownDoubt knows the files that the editor and other tools find by their place or their kind.
func ownDoubt(f *project.File, links []project.Link) string {
	resource := f.Resource()
	for _, link := range links {
		if link.To != "" && project.Under(link.To, resource) {
			return "the link " + link.From + " leads to it"
		} else if link.From != resource && project.Under(link.From, resource) {
			return "it lies behind the link " + link.From
		}
	}
	switch {
	case f.IsIgnored():
		return "it is left out of the game on purpose"
	case strings.Contains(resource, "/."):
		return "it is hidden, so it may be a tool's"
	case strings.HasPrefix(resource, "/templates/default."), strings.Contains(resource, "/editor/resources/templates/"), strings.HasPrefix(path.Base(resource), "template."):
		return "the editor may start new files from it"
	case f.IsLua() && f.Mentions("---@meta"):
		return "it declares types for a language server"
	case schema.Extension(resource) == "lua" && !bytes.Contains(append([]byte("\n"), plainText(f)...), []byte("\nreturn")):
		return "it returns nothing, so a tool may run it or read its types"
	}
	return ""
}

// mentionedNames returns a doubt for each file name that stands in a broken reference, or in other text that stays,
// such as a README, a build script, a comment, a draft or a file of a type that refold does not know.
func (g *graph) mentionedNames() (map[string]string, error) {
	wanted := map[string]bool{}
	for _, f := range g.listed {
		wanted[lastWord(f.Resource())] = true
	}
	if len(wanted) == 0 {
		return nil, nil
	}
	files := slices.Concat(g.staying, g.project.IgnoredFiles())
	found := make([][]string, len(files))
	err := parallel.Each(g.index.Context(), "reading other files", len(files), func(i int) {
		f := files[i]
		var said []byte
		if f.Type == nil || f.IsIgnored() || paths.ReadFault(f) != nil {
			said = plainText(f)
		}
		if f.IsSettings() {
			said = withoutResolved(said, g.uses[f])
		}
		for _, u := range g.uses[f] {
			if u.Target() == nil && g.project.Resolve(u.Name).Status == project.Missing && !u.Implied && u.Certainty != index.Possible {
				said = append(said, " "+u.Name...)
			}
		}
		for word := range bytes.FieldsFuncSeq(said, endsWord) {
			if word = bytes.TrimRight(word, "."); wanted[string(word)] {
				found[i] = append(found[i], string(word))
			} else if source := bytes.TrimSuffix(word, []byte("c")); wanted[string(source)] { // as in a built path
				found[i] = append(found[i], string(source))
			}
		}
	})
	doubts := map[string]string{}
	for i, words := range found {
		for _, word := range words {
			doubts[word] = cmp.Or(doubts[word], files[i].Name+" mentions its name")
		}
	}
	return doubts, err
}

// withoutResolved drops the settings whose whole value leads to a file, as they cannot mean another of the same name.
func withoutResolved(settings []byte, uses []index.Use) (rest []byte) {
	for line := range bytes.Lines(settings) {
		_, value, _ := strings.Cut(string(line), "=")
		value = strings.TrimSpace(value)
		if !slices.ContainsFunc(uses, func(u index.Use) bool { return (value == u.Name || value == u.Name+"c") && u.Target() != nil }) {
			rest = append(rest, line...)
		}
	}
	return rest
}

func endsWord(r rune) bool {
	return r < utf8.RuneSelf && !strings.ContainsRune("._-", r) && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

// lastWord returns the end of a file's name that any text which names it has as a word.
func lastWord(resource string) string {
	return resource[strings.LastIndexFunc(resource, endsWord)+1:]
}

// plainText returns a file's contents, unless it is binary or too large for anybody to have written it.
func plainText(f *project.File) (content []byte) {
	const mostText, sniffed = 16 << 20, 1 << 10
	_ = f.Source().Sample(func(contents *io.SectionReader) error { // one that cannot be read mentions nothing
		start, err := io.ReadAll(io.NewSectionReader(contents, 0, sniffed))
		if err == nil && contents.Size() <= mostText && (bytes.IndexByte(start, 0) < 0 || text.IsUTF16(start)) {
			content, err = io.ReadAll(contents)
		}
		return err
	})
	return bytes.ReplaceAll(text.DecodeUnicode(content), []byte("%20"), []byte(" "))
}

// choosers returns a doubt for each kind of entry that the game's Lua picks by name, since it may compute one.
func (g *graph) choosers() map[index.Kind]string {
	words := map[index.Kind][]string{
		index.Animation: {"play_flipbook", "play_animation", "get_atlas", "set_flipbook"},
		fontKind:        {"set_font", "get_font_resource"},
		textureKind:     {"set_texture"},
	}
	doubts := map[index.Kind]string{}
	index.Reach(g.staying, func(f *project.File) []*project.File {
		for kind, calls := range words {
			if doubts[kind] == "" && f.IsLua() && slices.ContainsFunc(calls, f.Mentions) {
				doubts[kind] = f.Name + " picks " + string(kind) + "s as the game runs"
			}
		}
		if f.InLibrary() {
			g.uses[f] = g.index.PathsIn(f)
		}
		return slices.DeleteFunc(g.targets(f), func(used *project.File) bool { return !used.InLibrary() })
	})
	return doubts
}
