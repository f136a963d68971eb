package query

import (
	"slices"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/base/value"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/luanames"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema"
	"github.com/refold/refold/internal/store/project"
)

// script outlines a Lua file: its properties, what runs it, and its messages.
func (o *tree) script(c *verb.Call, f *project.File) (verb.Result, error) {
	if _, err := f.Bytes(); err != nil {
		return nil, err
	}
	parsed := script.Of(f)
	if faults := parsed.Syntax().Errors; len(faults) > 0 {
		c.Notef("%s: %s; the outline may lack what follows", f.FindingOver(faults[0].Span).Place, faults[0].Message)
	}
	root := Outline{Target: ".", Kind: schema.Extension(f.Path), File: f.Name, Fields: value.ObjectOf()}
	for _, property := range parsed.Properties() {
		if name, known := property.Name.Known(); known {
			root.add("property:"+name, "property", f, fact("type", string(property.Type)), fact("default", property.Default))
		}
	}
	if f.Resource() != "" {
		root.addOwners(c, f)
		root.addMessages(luanames.Analyzer(c.Index, f.Project()).Run(f.Resource()), f)
	}
	if o.Target == "" || o.Target == "." {
		return root, nil
	}
	var targets []string
	root.Children = slices.DeleteFunc(root.Children, func(child Outline) bool {
		targets = append(targets, child.Target)
		return child.Target != o.Target
	})
	if len(root.Children) == 0 {
		return nil, f.Errorf("no target %q%s", o.Target, diag.Suggest(o.Target, targets))
	}
	return root, nil
}

func fact(name, text string) value.Member { return value.Field(name, value.Text(text)) }

// add appends a child, with the facts that say something.
func (o *Outline) add(target, kind string, f *project.File, facts ...value.Member) {
	facts = slices.DeleteFunc(facts, func(m value.Member) bool { return m.Value.Text == "" && len(m.Value.Items) == 0 })
	o.Children = append(o.Children, Outline{Target: target, Kind: kind, File: f.Name, Fields: value.ObjectOf(facts...)})
}

// addOwners lists the components that run a script, or a module through the scripts that load it.
func (o *Outline) addOwners(c *verb.Call, f *project.File) {
	scripts := []*project.File{f}
	if !script.IsScript(f.Path) {
		scripts = luanames.Loaders(c.Index, f)
	}
	for _, runs := range scripts {
		through := ""
		if runs != f {
			through = runs.Resource()
		}
		for _, owner := range luanames.Owners(c.Index, runs) {
			target, holder := owner.Component.Target(), owner.Object.File
			if !owner.Component.Exists() {
				target, holder = ".", owner.Scene.File
			}
			if !owner.Idle {
				o.add(target, "owner", holder, fact("in", holder.Resource()), fact("script", through), fact("scene", sceneOf(owner)),
					fact("placed_by", placerOf(owner)), fact("world", owner.World.Socket()))
			}
		}
	}
}

func sceneOf(owner luanames.Owner) string {
	if !owner.Component.Exists() {
		return ""
	}
	return owner.Scene.Resource()
}

func placerOf(owner luanames.Owner) string {
	if maker := owner.Maker.File; maker != nil && maker != owner.Object.File {
		return maker.Resource()
	}
	return ""
}

// addMessages lists the messages of the file's own code and, for a script, of what that calls in modules.
func (o *Outline) addMessages(run *script.Run, f *project.File) {
	if run == nil {
		return
	}
	var sent, handled []string
	receivers := map[string][]string{}
	for use := range run.Uses(script.Called) {
		switch name := use.Name.String(); {
		case use.Kind != script.KindMessage || use.Name.IsUnknown() || !script.IsScript(f.Path) && use.At.File != f.Resource():
		case use.Mode == script.Compared:
			handled = append(handled, name)
		case use.Address == nil || use.Address.Path.IsUnknown() && use.Address.Component.IsUnknown():
			sent, receivers[name] = append(sent, name), append(receivers[name], "*")
		default:
			sent, receivers[name] = append(sent, name), append(receivers[name], use.Address.String())
		}
	}
	for _, name := range distinct(sent) {
		o.add("message:"+name, "sends", f, value.Field("to", value.Strings(distinct(receivers[name]))))
	}
	for _, name := range distinct(handled) {
		o.add("message:"+name, "handles", f)
	}
}

func distinct(names []string) []string { return slices.Compact(slices.Sorted(slices.Values(names))) }
