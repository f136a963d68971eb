package main

import "fmt"

// This file makes the projects in which many things are named from other files.

func renameFamilies() []family {
	return []family{
		{"overridden prototypes", prototypes, 2000, []string{"apply components.json", "apply objects.json", "apply removals.json"}},
		{"objects that Lua names", scriptedObjects, 2000, []string{"apply objects.json", "apply components.json", "apply properties.json"}},
		{"animations", animations, 2000, []string{"apply renames.json"}},
		{"scenes with one template", templateUsers, 2000, []string{
			"add button.gui box badge", "rename button.gui icon badge", "rm button.gui face", "apply edits.json",
		}},
	}
}

func operation(verb, file, target, rest string) string {
	return fmt.Sprintf(`{"op": %q, "file": %q, "target": %q%s}`+"\n", verb, file, target, rest)
}

// prototypes makes n game objects whose scripts all have one id. A collection places them, and another overrides them there.
func prototypes(n int) contents {
	const speed = `id: "script" properties { id: "speed" value: "2" type: PROPERTY_TYPE_NUMBER }`
	all := contents{}
	all["level.collection"] = "name: \"level\"\n" + repeat(n, func(i int) string {
		all[fmt.Sprintf("many/%d/p%d.go", i/50, i)] = `components { id: "script" component: "/main/player.script" }`
		return fmt.Sprintf("instances { id: \"o%d\" prototype: \"/many/%d/p%[1]d.go\" component_properties { %[3]s } }\n", i, i/50, speed)
	})
	all["outer.collection"] = "name: \"outer\"\ncollection_instances { id: \"level\" collection: \"/level.collection\"\n" + repeat(n, func(i int) string {
		return fmt.Sprintf("  instance_properties { id: \"o%d\" properties { %s } }\n", i, speed)
	}) + "}\n"
	all["components.json"] = repeat(n, func(i int) string {
		return operation("rename", fmt.Sprintf("many/%d/p%d.go", i/50, i), "script", `, "id": "control"`)
	})
	all["objects.json"] = repeat(n, func(i int) string {
		return operation("rename", "level.collection", fmt.Sprint("o", i), fmt.Sprintf(`, "id": "new%d"`, i))
	})
	all["removals.json"] = repeat(n, func(i int) string { return operation("rm", "level.collection", fmt.Sprint("o", i), "") })
	return all
}

// scriptedObjects makes n objects, each with a script of its own that names it. One more script names them all.
func scriptedObjects(n int) contents {
	all := contents{}
	script := func(i int) string { return fmt.Sprintf("many/%d/s%d.script", i/50, i) }
	all["level.collection"] = "name: \"level\"\n" + repeat(n, func(i int) string {
		all[script(i)] = fmt.Sprintf("go.property('speed', 1)\nfunction init(self) go.set('/o%d#script', 'speed', self.speed + 1) end\n", i)
		return fmt.Sprintf("embedded_instances { id: \"o%d\" data: \"components { id: 'script' component: '/%s' }\" }\n", i, script(i))
	}) + "embedded_instances { id: \"director\" data: \"components { id: 'script' component: '/director.script' }\" }\n"
	all["director.script"] = "function init(self)\n" + repeat(n, func(i int) string { return fmt.Sprintf("  msg.post('o%d#script', 'enable')\n", i) }) + "end\n"
	all["objects.json"] = repeat(n, func(i int) string {
		return operation("rename", "level.collection", fmt.Sprint("o", i), fmt.Sprintf(`, "id": "new%d"`, i))
	})
	all["components.json"] = repeat(n, func(i int) string {
		return operation("rename", "level.collection", fmt.Sprintf("o%d#script", i), `, "id": "control"`)
	})
	all["properties.json"] = repeat(n, func(i int) string { return operation("rename", script(i), "property:speed", `, "id": "pace"`) })
	return all
}

// animations makes an atlas of n animations, and a sprite for each.
func animations(n int) contents {
	all := contents{}
	all["big.atlas"] = repeat(n, func(i int) string {
		all[fmt.Sprintf("many/%d/s%d.sprite", i/50, i)] = fmt.Sprintf(`default_animation: "a%d" tile_set: "/big.atlas"`, i)
		return fmt.Sprintf("animations { id: \"a%d\" images { image: \"/images/coin.png\" } }\n", i)
	})
	all["renames.json"] = repeat(n, func(i int) string {
		return operation("rename", "big.atlas", fmt.Sprint("a", i), fmt.Sprintf(`, "id": "new%d"`, i))
	})
	return all
}

// templateUsers makes n scenes that all hold one template.
func templateUsers(n int) contents {
	all := contents{"button.gui": `nodes { type: TYPE_BOX id: "face" } nodes { type: TYPE_BOX id: "icon" parent: "face" }` + "\n"}
	for i := range n {
		all[fmt.Sprintf("many/%d/s%d.gui", i/50, i)] = `nodes { type: TYPE_TEMPLATE id: "b" template: "/button.gui" }
nodes { type: TYPE_BOX id: "b/face" parent: "b" template_node_child: true }
nodes { type: TYPE_BOX id: "b/icon" parent: "b/face" template_node_child: true }
`
	}
	// Each scene gains one stub in the end, however long the batch is.
	all["edits.json"] = repeat(n/10, func(i int) string {
		return operation("add", "button.gui", fmt.Sprint("n", i), `, "kind": "box"`) + operation("rm", "button.gui", fmt.Sprint("n", i), "")
	}) + operation("add", "button.gui", "badge", `, "kind": "box"`)
	return all
}
