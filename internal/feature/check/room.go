package check

import (
	"cmp"
	"fmt"
	"math"
	"strconv"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema/document"
	"github.com/refold/refold/internal/store/project"
)

var (
	tooManyObjects = fault("max-instances", "A collection has more objects than collection.max_instances.",
		"It fails to load at run time. Raise the setting in game.project; spawned objects count too.")
	tooManyComponents = fault("max-count", "A collection has more components of one type than game.project makes room for.",
		"It fails to load at run time, with or without factories. Raise the setting that the finding names; spawned components count too.")
)

// rooms lists what the engine has a fixed room for in each world. Objects come first.
var rooms = [...]struct{ things, section, key string }{
	{"objects", "collection", "max_instances"},
	{"sprites", "sprite", "max_count"},
	{"labels", "label", "max_count"},
	{"models", "model", "max_count"},
	{"meshes", "mesh", "max_count"},
	{"GUI scenes", "gui", "max_count"},
	{"tilemaps", "tilemap", "max_count"},
	{"factories", "factory", "max_count"},
	{"collection factories", "collectionfactory", "max_count"},
	{"collection proxies", "collection_proxy", "max_count"},
	{"sounds", "sound", "max_component_count"},
	{"collision objects", "physics", "max_collision_object_count"},
}

// A census has a number for each of the rooms.
type census [len(rooms)]int

// roomSection returns the section of game.project that makes room for a type of component.
func roomSection(extension string) string {
	switch extension {
	case "tilegrid":
		return "tilemap"
	case "collectionproxy":
		return "collection_proxy"
	case "wav", "ogg", "opus":
		return "sound"
	case "collisionobject":
		return "physics"
	}
	return extension
}

func componentCensus(object document.Node) (counts census) {
	for _, component := range scene.Components(object) {
		section := roomSection(scene.ComponentType(component))
		for i := 1; i < len(rooms); i++ {
			if rooms[i].section == section {
				counts[i]++
			}
		}
	}
	return counts
}

func limitOf(p *project.Project, section, name string) int {
	key, _ := settings.Lookup(section, name)
	limit, err := strconv.Atoi(cmp.Or(p.Settings().Get(section, name), key.Default))
	if err != nil { // that is the setting's own finding
		return math.MaxInt32
	}
	return limit
}

func (p *pass) roomLimits() census {
	return p.limits.get(p.project.SettingsFile(), func() (limits census) {
		for i, room := range rooms {
			limits[i] = limitOf(p.project, room.section, room.key)
		}
		return limits
	})
}

// Shortage is a limit of game.project that is too low.
type Shortage struct {
	Setting, Things string
	Limit, Needed   int
}

// Shortages returns the limits that a collection exceeds.
func Shortages(x *index.Index, collection *project.File) []Shortage {
	root, _ := collection.Root() // One that does not parse places nothing.
	return (&pass{Checker: &Checker{index: x}, file: collection, project: collection.Project()}).shortages(root)
}

// shortages counts what a collection places, itself and through its sub-collections. A collection that is too
// full is so wherever it is loaded. An edit with a focus adds nothing, so it counts nothing.
func (p *pass) shortages(root document.Node) (lacking []Shortage) {
	if p.project == nil || p.focus != nil {
		return nil
	}
	limits, byPath := p.roomLimits(), map[string]census{}
	var count func(collection document.Node) census
	inside := func(instance document.Node) census {
		path := scene.Reference(instance).Text()
		counts, counted := byPath[path]
		switch {
		case instance.Is("EmbeddedInstance"):
			return componentCensus(instance.Data())
		case counted:
		case scene.IsObject(instance):
			counts = componentCensus(scene.Body(p.project, instance))
		default:
			byPath[path] = census{} // a cycle is its own finding
			counts = count(scene.Body(p.project, instance))
			for i := range counts {
				if counts[i] > limits[i] { // it is reported there
					counts[i] = 0
				}
			}
		}
		byPath[path] = counts
		return counts
	}
	count = func(collection document.Node) (total census) {
		for _, instance := range scene.Instances(collection) {
			if scene.IsObject(instance) {
				total[0]++
			}
			for i, n := range inside(instance) {
				total[i] += n
			}
		}
		return total
	}
	byPath[p.file.Resource()] = census{}
	for i, n := range count(root) {
		if room := rooms[i]; n > limits[i] {
			lacking = append(lacking, Shortage{room.section + "." + room.key, room.things, limits[i], n})
		}
	}
	return lacking
}

func (p *pass) room(root document.Node) {
	for _, lack := range p.shortages(root) {
		rule := tooManyComponents
		if lack.Things == rooms[0].things {
			rule = tooManyObjects
		}
		p.reportShortage(rule, at(root, "name"), lack, "the collection has more %s than %s, %d")
	}
}

func (p *pass) reportShortage(rule *Rule, where document.Node, lack Shortage, format string) {
	p.report(rule, where, format, lack.Things, lack.Setting, lack.Limit).
		Related = &diag.Related{Place: diag.Place{File: p.project.SettingsFile().Name}, Message: fmt.Sprintf("set it to at least %d here", lack.Needed)}
}
