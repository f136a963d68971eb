// Package complete offers the words that may come next on a command line, from the project's real files.
package complete

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/check"
	"github.com/refold/refold/internal/feature/explain"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/model"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/schema/field"
	"github.com/refold/refold/internal/store/project"
)

// Completion is what may stand where a word of a command line has been started.
type Completion struct {
	Choices []Choice
	Files   bool // any path will do, and the shell knows them
}

// Choice is one whole word.
type Choice struct {
	Word, Help string
}

// Unfinished reports whether more must follow a choice in the same word.
func (c Choice) Unfinished() bool {
	return c.Word != "." && strings.ContainsAny(c.Word[len(c.Word)-1:], "=.#/")
}

// Typed is a command line up to the word to complete.
type Typed struct {
	Words   []string       // the whole words that are not flags
	Flags   []value.Member // by their names in JSON
	Flag    string         // the flag that the last word belongs to, if any
	Partial string
}

// A completer works out the choices for one word. Whatever goes wrong only means fewer of them.
type completer struct {
	*verb.Call
	op      *verb.Op
	given   map[string]string // the earlier arguments
	fields  []value.Member    // the earlier FIELD=VALUE words
	partial string
}

// Word offers words from the real files. It stages what it needs to, and writes nothing.
func Word(ctx context.Context, dir string, table verb.Table, op *verb.Op, typed Typed) Completion {
	// The runner is left out, as a key press must neither wait for a lock nor recover a commit.
	call := verb.NewCall(ctx, project.NewWorkspace(dir), table)
	c := &completer{Call: call, op: op, given: map[string]string{}, partial: typed.Partial}
	for _, flag := range typed.Flags {
		c.given[flag.Name] = flag.Value.Text
	}
	params := c.read(typed.Words, typed.Flags)
	if typed.Flag != "" {
		params = slices.DeleteFunc(op.Params(), func(p verb.Param) bool { return p.Name != typed.Flag })
	}
	var result Completion
	seen := map[string]bool{"": true}
	for _, p := range params {
		result.Files = result.Files || c.takesFile(p)
		for _, choice := range c.choices(p) {
			// A shell's list has no room for a tab, a line break or an escape sequence.
			if strings.HasPrefix(choice.Word, c.partial) && !seen[choice.Word] && !strings.Contains(choice.Word, "\t") && diag.Printable(choice.Word) == choice.Word {
				choice.Help = diag.Printable(choice.Help)
				seen[choice.Word], result.Choices = true, append(result.Choices, choice)
			}
		}
	}
	return result
}

// read names the words as Positionals would, and returns the arguments that the next one may be.
func (c *completer) read(words []string, flags []value.Member) []verb.Param {
	params := slices.DeleteFunc(c.op.Params(), func(p verb.Param) bool { return !p.Positional || p.IsReplacedIn(flags) })
	fieldsNext := func() bool { return len(params) > 1 && !params[0].Required && params[1].Type == verb.FieldsType }
	for _, word := range words {
		if fieldsNext() && verb.IsAssignment(word) {
			params = params[1:]
		}
		switch {
		case len(params) == 0:
		case params[0].Type == verb.FieldsType:
			member, _ := field.Split(word)
			c.fields = append(c.fields, member)
		case params[0].Type != verb.TextsType:
			c.given[params[0].Name], params = word, params[1:]
			c.given["file"] = cmp.Or(c.given["file"], c.given["path"]) // A target is in the file that PATH names.
		}
	}
	if fieldsNext() {
		return params[:2]
	}
	return params[:min(1, len(params))]
}

func (c *completer) takesFile(p verb.Param) bool {
	if p.Name == "target" && c.given["kind"] == "image" {
		return true
	}
	return p.Type == verb.InputType || slices.ContainsFunc(strings.Split(p.Placeholder, "|"), func(word string) bool {
		return strings.HasSuffix(word, "FILE") || slices.Contains(strings.Fields("PATH GLOB DIR FOLDER SOURCE IMAGE PNG OLD NEW A B BASE OURS THEIRS"), word)
	})
}

func (c *completer) choices(p verb.Param) []Choice {
	namesField := p.Type == verb.FieldsType || p.Placeholder == "FIELD" && c.op.Name != "explain"
	switch {
	case len(p.Choices) > 0:
		return plainChoices(p.Choices...)
	case p.Placeholder == "RULE":
		var all []Choice
		for _, rule := range check.Rules() {
			all = append(all, Choice{rule.ID, rule.Summary})
		}
		return all
	case c.op.Name == "find", p.Name == "each", c.given["each"] != "":
		return c.acrossProject(p)
	case c.op.Name == "explain":
		return c.topics()
	case c.op.Name == "override" && p.Name == "type":
		return plainChoices(scene.PropertyTypes()...)
	case p.Name == "flip":
		return plainChoices("h", "v", "h,v")
	case p.Name == "file" || c.given["file"] == "":
		return nil
	case p.Name == "target" && slices.Contains([]string{"refs", "rename", "rm"}, c.op.Name) && schema.TypeOf(c.given["file"]) == nil:
		return c.namesByKind()
	case c.SettingsFile(&verb.Subject{File: c.given["file"]}) != nil:
		if namesField || p.Name == "target" && c.given["target"] == "" {
			return c.settings(c.op.Name == "set" || c.op.Name == "new")
		}
		return nil
	}
	if f, err := c.File(c.given["file"]); err == nil && c.op.Name == "new" && f.Type != nil {
		f.Create()
	}
	s, err := c.Scope(&verb.Subject{File: c.given["file"]})
	switch {
	case err != nil:
		return nil
	case c.op.Name == "override" && (namesField || p.Name == "unset"):
		return c.properties(s, namesField)
	case namesField:
		return c.fieldChoices(s, p.Type == verb.FieldsType)
	case p.Name == "kind":
		return kindChoices(s)
	case p.Name == "target" && c.op.Name == "add":
		return c.newAddresses(s)
	case p.Name == "layout":
		return plainChoices(c.Index.Offered("layout", index.Scope{File: s.Owner, Block: s.Root}).Names()...)
	case p.Name == "layer":
		return c.targets(s, func(t model.Thing) bool { return t.Node.Is("TileLayer") })
	case p.Name == "only", p.Name == "hide":
		return c.targets(s, func(t model.Thing) bool { return !t.IsFile() })
	case p.Name == "camera":
		return c.targets(s, func(t model.Thing) bool { return scene.ComponentType(t.Node) == "camera" })
	case p.Name == "parent":
		return c.targets(s, func(t model.Thing) bool {
			return t.IsFile() && p.Positional || scene.IsObject(t.Node) || t.Node.Is("GuiNode") || t.Node.Is("AtlasAnimation") || t.Node.Is("Emitter")
		})
	case p.Name == "target" && c.op.Name == "override":
		return c.targets(s, func(t model.Thing) bool { return scene.IsScript(t.Node) })
	case p.Name == "target", p.Name == "before", p.Name == "after":
		takesFile := p.Name == "target" && (c.op.Effect == verb.Reads || c.op.Name == "unset")
		return c.targets(s, func(t model.Thing) bool { return takesFile || !t.IsFile() })
	}
	return nil
}

func plainChoices(words ...string) []Choice {
	all := make([]Choice, len(words))
	for i, word := range words {
		all[i].Word = word
	}
	return all
}

// topics completes a topic, or what follows one as a second word.
func (c *completer) topics() (all []Choice) {
	first := c.given["topic"]
	if first != "" {
		first += "."
	}
	for _, e := range explain.ManualFor(c.Call).Next(first + c.partial) {
		all = append(all, Choice{strings.TrimPrefix(e.Name, first), e.Help})
	}
	return all
}

// targets lists the things of a file. Verbs that look, override and render also reach into the files that it refers to.
func (c *completer) targets(s model.Scope, wanted func(model.Thing) bool) (all []Choice) {
	follow := c.op.Name == "override" || c.op.Name == "render" || c.op.Effect == verb.Reads && strings.ContainsAny(c.partial, "#/")
	outline, err := s.Family().Outline(s, follow)
	if err != nil {
		outline, _ = s.Family().Outline(s, false)
	}
	for _, t := range append(model.Flatten(outline), s.Itself()) {
		if wanted(t) {
			all = append(all, Choice{t.Address, t.Kind})
		}
	}
	return all
}

func kindChoices(s model.Scope) (all []Choice) {
	for _, kind := range s.Family().Kinds(s) {
		if s.Root.Is("GameObject") && (kind == "object" || kind == "collection") {
			continue
		}
		if lifetime, _ := schema.ExtensionLifetime(kind); lifetime.Offered(s.Project().Release()) {
			all = append(all, Choice{kind, explain.KindHelp(s.Type, kind)})
		}
	}
	return all
}

// newAddresses offers the part of a new thing's address that exists already.
func (c *completer) newAddresses(s model.Scope) []Choice {
	kind := c.given["kind"]
	if s.Root.Is("InputBinding") {
		if list := s.Root.Message().Field(kind + "_trigger"); list != nil {
			return enumChoices(list.Message().Field("input").Enum(), 0)
		}
	}
	isShape := slices.Contains([]string{"box", "sphere", "capsule", "hull"}, kind)
	owner, separator := func(model.Thing) bool { return false }, "/"
	switch {
	case isShape && !s.Root.Is("Gui"):
		owner = func(t model.Thing) bool { return t.Kind == "collisionobject" && t.Node.Is("EmbeddedComponent") }
	case s.Root.Is("Collection") && (kind == "component" || kind != "collection" && s.Project().Schemas().TypeByExtension(kind) != nil):
		owner, separator = func(t model.Thing) bool { return t.Node.Is("EmbeddedInstance") }, "#"
	case kind == "modifier":
		owner, separator = func(t model.Thing) bool { return t.IsFile() || t.Node.Is("Emitter") }, ""
	case kind == "texture", kind == "attribute":
		owner = func(t model.Thing) bool { return t.Node.Is("ModelMaterial") || t.Node.Is("Emitter") }
	}
	all := c.targets(s, owner)
	for i := range all {
		all[i].Word += separator
	}
	return all
}

// properties lists what the target's script declares.
func (c *completer) properties(s model.Scope, assigning bool) (all []Choice) {
	sites, _ := scene.Sites(s, c.given["target"])
	for _, site := range sites {
		for _, name := range site.Declared() {
			if assigning {
				name += "="
			}
			all = append(all, Choice{Word: name})
		}
	}
	return all
}
