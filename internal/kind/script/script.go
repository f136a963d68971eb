// Package script says what a Lua file of a Defold project declares, requires and names, as plain data.
// It never runs Lua, and it knows no other kind of file. Where a value cannot be known, it is left unknown.
package script

import (
	"path"

	"github.com/refold/refold/internal/base/text"
)

// File is what one Lua file says. It is shared, so callers must not change it.
type File struct {
	Path string
	Parsed

	SelfFields []SelfField
	Requires   []Require
	// Uses holds one entry for each name that an engine function or message takes, known or not.
	Uses []Use
	// Made holds the names that the code makes as it runs, such as that of gui.set_id.
	Made []Use
	// Calls lists the calls of the engine's functions.
	Calls []Call
	// Functions starts with the code outside any function, and goes on with each outermost function.
	Functions []Function
	// OnMessage and OnInput tell of those functions of a script.
	OnMessage, OnInput Handler

	read sources
}

// IsScript reports whether the engine runs the file at a path, as it does not run a module.
func IsScript(file string) bool {
	ext := path.Ext(file)
	return ext == ".script" || ext == ".gui_script" || ext == ".render_script"
}

// Place is a range of a file's bytes.
type Place struct {
	File string
	text.Span
}

// Use is one name that the engine is given. An argument with several possible values gives a Use for each.
type Use struct {
	Kind Kind
	// Name is the value. For KindAddress it is empty, and Address holds the value.
	Name Text
	// Address is the value for KindAddress. For other kinds it is the address that the same call is given,
	// which Name must be looked up in, or nil if the call takes none.
	Address *Address
	// Types lists the extensions, without a dot, that the addressed component or the resource may have. Empty allows any.
	Types []string
	// Within is what else Name belongs to: the GUI node of an animation or a property, the emitter of a constant,
	// the message of a field, or the object of a collection factory's key. It is empty when there is none.
	Within Text
	// AllFields is set on a sent message whose fields are all among Fields.
	AllFields bool
	Fields    []string

	// By is the engine's function, or what was compared, such as "message_id" or "message.other_group".
	By   string
	Mode Mode
	// At is the expression in this file that gives the name.
	At Place
	// Through is set when At is a call of a Lua function that passes the name on. It is where the engine gets it.
	Through Place
	// Function is an index into File.Functions.
	Function int
	// Guarded is set inside pcall, and where go.exists asks first.
	Guarded bool
	// Conditional is set inside a branch or a loop.
	Conditional bool
	// Indirect is set when the line may never run with this value: it is one of several, it was passed as an
	// argument, or only a parameter's name tells what it is compared with. Such a use is no proof of a failure.
	Indirect bool
}

// Mode is what the engine does with a name.
type Mode string

// The modes.
const (
	LookedUp Mode = ""         // The call fails when the name is missing.
	Posted   Mode = "posted"   // A message is sent. It may cross worlds, and without a component it reaches all of them.
	Object   Mode = "object"   // An object is looked up, and a component in the address is ignored.
	Built    Mode = "built"    // msg.url and go.get_id make an address, and look nothing up.
	Asked    Mode = "asked"    // The call answers calmly when the name is missing, as go.exists does.
	Compared Mode = "compared" // The name is compared with one from the engine, or is a key that such a one selects.
)

// Kind is what a name names.
type Kind string

// The kinds of name. Those from KindNode to KindLayout are in the scene of the GUI script.
const (
	KindAddress        Kind = "address"
	KindAnimation      Kind = "animation" // Of the addressed sprite, or of the GUI node Within.
	KindProperty       Kind = "property"  // May end in an element, as "position.x" does, or be a material's constant.
	KindMessage        Kind = "message"
	KindMessageField   Kind = "message-field"
	KindAction         Kind = "action"
	KindGroup          Kind = "group"
	KindSoundGroup     Kind = "sound-group"
	KindFactoryKey     Kind = "factory-key"    // A script property of what the addressed factory makes.
	KindFactoryObject  Kind = "factory-object" // A path, such as "/door", in the addressed collection factory's prototype.
	KindNode           Kind = "node"
	KindNodeProperty   Kind = "node-property"
	KindTexture        Kind = "texture"
	KindFont           Kind = "font"
	KindLayer          Kind = "layer"
	KindMaterial       Kind = "material"
	KindParticleFX     Kind = "particlefx"
	KindLayout         Kind = "layout"
	KindConstant       Kind = "constant"
	KindTileLayer      Kind = "tile-layer"
	KindEmitter        Kind = "emitter"
	KindShape          Kind = "shape"
	KindJoint          Kind = "joint"
	KindModelAnimation Kind = "model-animation"
	KindBone           Kind = "bone"
	KindMesh           Kind = "mesh"
	KindPredicate      Kind = "predicate" // A tag of a material.
	KindSampler        Kind = "sampler"
	KindRenderResource Kind = "render-resource"
	KindResource       Kind = "resource"        // The path of a source file that the build brings in.
	KindCustomResource Kind = "custom-resource" // A path under project.custom_resources.
	KindBuiltResource  Kind = "built-resource"  // A compiled path such as "/a.goc", or one made at run time.
	KindSetting        Kind = "setting"

	// These are names in the skeleton of the addressed Spine model or node.
	KindSpineAnimation Kind = "spine-animation"
	KindSpineSkin      Kind = "spine-skin"
	KindSpineBone      Kind = "spine-bone"
	KindSpineSlot      Kind = "spine-slot"
)

// Call is a call of one of the engine's functions, such as "gui.get_node".
type Call struct {
	Name string
	At   Place
	// These are as in Use.
	Function             int
	Guarded, Conditional bool
	// Nested is set inside a function that is itself inside a function.
	Nested bool
}

// SelfField is a mention of self.NAME. In a module, self is any parameter of that name that is written out.
type SelfField struct {
	Name     Text
	Written  bool
	Function int
}

// Require is a call of require, directly or through pcall.
type Require struct {
	Name Text
	// Path is the module's file. It is empty when Name is not known, or is built into Lua.
	Path string
	At   Place
	// Bundled is set when the build sees the call, and so brings the file in or fails for the lack of it.
	Bundled bool
	Guarded bool

	function int
}

// Function is an outermost function with all that is nested in it, or the code outside any.
type Function struct {
	// Name is the last word of its name, and is empty when it has none.
	Name string
	At   Place

	// refers lists the functions that it calls or takes as values.
	refers []functionID
	// methods lists the names that it calls on values that are not known.
	methods []string
	// mayCall lists the functions in the tables that it hands around or picks from.
	mayCall []functionID
	// open says whether it may act on any message, and on any action, that it is handed.
	open [2]bool
}

type functionID struct {
	file  string
	index int
}

// Handler tells of on_message or on_input. The names that it handles are the Compared uses.
type Handler struct {
	Defined bool
	At      Place
	// Open is set when it may act on any name: it passes the id to unknown code, has an "else", or never looks.
	Open bool
	// Empty is set when it has no statement, as in the editor's template.
	Empty bool
	// Delegates is set when it hands the id to a known function. Run.Handles follows those.
	Delegates bool
}
