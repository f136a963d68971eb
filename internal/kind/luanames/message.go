package luanames

import (
	"maps"
	"slices"
	"strings"

	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/schema/document"
)

const (
	// unlistedMessages are those that the engine or Defold's own extensions send or take, beyond the manual's.
	unlistedMessages = `cancel_animation model_cancel_animation model_play_animation play_particle_fx stop_particle_fx request_ray_cast request_transform
		transform_response request_velocity velocity_response reset_constant set_constant reset_constant_particle_fx set_constant_particle_fx
		set_flip_horizontal set_flip_vertical set_scale set_text set_tile set_grid_shape_hull proxy_loading proxy_ready proxy_error
		spine_animation_done spine_event spine_play_animation spine_cancel_animation rive_animation_done rive_event_trigger hide_app run_script`
	// builtinRenderMessages are those that the built-in render script handles.
	builtinRenderMessages = `clear_color set_view_projection use_camera_projection use_stretch_projection use_fixed_projection use_fixed_fit_projection window_resized`
)

func hasWord(list, word string) bool {
	if !strings.Contains(list, word) {
		return false
	}
	for listed := range strings.FieldsSeq(list) {
		if listed == word {
			return true
		}
	}
	return false
}

func (r *reading) message() *miss {
	if r.refer(index.Message, r.Name, r.scope); r.found != nil {
		return nil
	}
	name := r.Name.String()
	defined, isEngines := script.EngineMessage(name)
	switch {
	case hasWord(unlistedMessages, name), (isEngines || hasWord(builtinRenderMessages, name)) && r.Mode == script.Compared:
		return nil
	case r.Mode == script.Compared:
		h := r.habits()
		return r.unmatched(Unsent, "nothing sends the message %q", h.sent, h.sentPatterns)
	}
	for _, field := range defined.Fields {
		if defined.To != "" && !field.Optional && r.AllFields && !slices.Contains(r.Fields, field.Name) {
			m := newMiss(BadField, sure, r.Name, "the engine's message %q needs the field %q, whoever receives it", name, field.Name)
			m.plain = true
			return m
		}
	}
	m := r.at(r.Address, func(t target) *miss { return r.unhandled(t, name, defined) })
	if (m == nil || m.idle) && !isEngines && !hasWord(builtinRenderMessages, name) {
		h := r.habits()
		return r.unmatched(Unhandled, "nothing handles the message %q", h.handled, h.handledPatterns)
	}
	return m
}

// unmatched judges a message by whether any code in the project is at its other end.
func (r *reading) unmatched(problem Problem, format string, names map[string]bool, patterns []script.Text) *miss {
	name := r.Name.String()
	if names[name] || slices.ContainsFunc(patterns, func(t script.Text) bool { return t.Matches(name) }) {
		return nil
	}
	choices := slices.AppendSeq(append(script.EngineMessages(), strings.Fields(builtinRenderMessages)...), maps.Keys(names))
	for _, other := range r.file.Uses { // a sibling, such as button_a beside button_b, is not what was meant
		if r.Mode == script.Compared && other.Kind == r.Kind && other.Mode == r.Mode && other.Function == r.Function {
			choices = slices.DeleteFunc(choices, func(choice string) bool { return choice == other.Name.String() })
		}
	}
	// A name that is written a second time is taken to be meant, since code passes names on in ways that cannot be followed.
	if typoOf(name, choices) == "" || r.habits().timesSpelled(name) > 1 {
		return nil
	}
	m := newMiss(problem, ifTypo, r.Name, format, name)
	m.plain, m.choices = true, func() []string { return choices }
	return m
}

func (r *reading) unhandled(t target, name string, defined script.Message) *miss {
	receiver, socket := "", r.Address.Socket.String()
	var runs []*run
	switch {
	case socket == defined.To && socket != "":
		return nil
	case socket == "@system":
		receiver = "the engine"
	case socket == "@render":
		render := index.ScopeAt(r.project, r.setting("bootstrap.render"))
		receiver = render.Block.String("script")
		isBuiltin := strings.HasPrefix(receiver, "/builtins/") || render.Builtin != ""
		if runs = []*run{r.run(receiver)}; isBuiltin && !hasWord(builtinRenderMessages, name) {
			runs, receiver = nil, "the built-in render script"
		}
	case !t.isKnown(), defined.To == "object", defined.To == "any":
		return nil
	default:
		receiver = t.String()
		for _, component := range t.components() {
			if kind := typeOf(component); kind == defined.To || !isEngineType(kind) {
				return nil
			} else if path, hasScript := scriptOf(t.object, component); hasScript {
				runs = append(runs, r.run(path))
			}
		}
	}
	if slices.ContainsFunc(runs, func(receiver *run) bool { return receiver == nil || receiver.handles(name) }) {
		return nil
	}
	m := newMiss(Unhandled, likely, r.Name, "%s never handles the message %q", receiver, name)
	m.plain, m.choices = !t.isKnown() || t.object == r.owner.Object, func() []string { return handledBy(runs, name) }
	if r.isShared() || r.Indirect { // one message for a list of receivers need not concern them all
		m.level = ifTypo
	}
	return m
}

func isEngineType(kind string) bool {
	return engineProperties(kind) != "" || hasWord("script factory collectionfactory collectionproxy", kind)
}

// scriptOf returns the script that gets a component's messages. The path is empty if the component cannot be read.
func scriptOf(object index.Scope, component document.Node) (path string, hasScript bool) {
	switch typeOf(component) {
	case "script":
		return scene.Reference(component).Text(), true
	case "gui":
		gui := scene.ScopeIn(object.File, component).Block
		return gui.String("script"), !gui.Exists() || gui.String("script") != ""
	}
	return "", false
}

func (r *run) handles(message string) bool {
	own := r.Files[0]
	if !own.OnMessage.Defined { // a module may define the callbacks of the script that loads it
		return r.partial || slices.ContainsFunc(r.Files[1:], func(f *script.File) bool { return f.AssignsGlobal("on_message") })
	}
	return len(own.Syntax().Errors) > 0 || r.Handles(script.KindMessage, message)
}

// handledBy lists what some scripts handle, and the engine's message that a name may be a slip for.
func handledBy(runs []*run, name string) (names []string) {
	for _, r := range runs {
		for use := range r.Uses(script.Maybe) {
			if handled, known := use.Name.Known(); known && use.Kind == script.KindMessage && use.Mode == script.Compared {
				names = append(names, handled)
			}
		}
	}
	if meant := typoOf(name, script.EngineMessages()); meant != "" {
		names = append(names, meant)
	}
	return names
}

func (r *reading) messageField() *miss {
	defined, _ := script.EngineMessage(r.Within.String())
	var fields []string
	for _, field := range defined.Fields {
		fields = append(fields, field.Name)
	}
	// Some messages with no fields have no schema either, and then carry what they are given.
	if defined.To == "" || len(fields) == 0 || slices.Contains(fields, r.Name.String()) {
		return nil
	}
	m := newMiss(BadField, likely, r.Name, "the engine's message %q has no field %q, so that is dropped", r.Within, r.Name)
	m.plain, m.choices = true, func() []string { return fields }
	return m
}
