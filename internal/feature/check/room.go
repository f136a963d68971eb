package check

import (
	"fmt"
	"math"
	"strconv"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/schema/document"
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

func (p *pass) roomLimits() census {
	return p.limits.get(p.project.SettingsFile(), func() (limits census) {
		for i, room := range rooms {
			key, _ := settings.Lookup(room.section, room.key)
			given := p.project.Settings().Get(room.section, room.key)
			if given == "" {
				given = key.Default
			}
			var err error
			if limits[i], err = strconv.Atoi(given); err != nil { // that is the setting's own finding
				limits[i] = math.MaxInt32
			}
		}
		return limits
	})
}

// room counts what a collection places, itself and through its sub-collections. A collection that is too
// full is so wherever it is loaded. An edit counts only the collection's own objects, as it opens no other files.
func (p *pass) room(root document.Node) {
	if p.project == nil {
		return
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
			if p.focus == nil {
				for i, n := range inside(instance) {
					total[i] += n
				}
			}
		}
		return total
	}
	byPath[p.file.Resource()] = census{}
	for i, n := range count(root) {
		if rule, room := tooManyComponents, rooms[i]; n > limits[i] {
			if i == 0 {
				rule = tooManyObjects
			}
			p.report(rule, at(root, "name"), "the collection has more %s than %s.%s, %d", room.things, room.section, room.key, limits[i]).
				Related = &diag.Related{Place: diag.Place{File: p.project.SettingsFile().Name}, Message: fmt.Sprintf("set it to at least %d here", n)}
		}
	}
}
