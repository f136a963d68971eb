package scene_test

import (
	"strings"
	"testing"
)

// Whatever is given as an address and a field, a verb answers or refuses, and a dry run writes nothing.
func FuzzAddresses(f *testing.F) {
	project := folder{f, f.TempDir()}
	project.write("game.project", "")
	project.write("a.script", `go.property("speed", 1) go.property("turn", vmath.quat())`)
	project.script("a.go", "new", "add component script component=/a.script", "add collisionobject body")
	project.script("level.collection", "new", "add object enemy prototype=/a.go")
	project.script("main.collection", "new", "add collection level collection=/level.collection", "add object go", "add sprite go#logo", "add object p prototype=/a.go --parent go")
	original := project.read("main.collection")
	for verb := range uint8(10) {
		f.Add(verb, "go#logo", "textures[0].texture", "/a.atlas")
		f.Add(verb, "level/enemy#script", "turn.euler.z", "90")
		f.Add(verb, ".", `embedded_instances["go"].data.embedded_components[*].id`, "p#x")
		f.Add(verb, "object:*", "children", `["go"]`)
		f.Add(verb, "/p#body/0", "position", "go#a/b")
	}
	f.Fuzz(func(t *testing.T, verb uint8, address, path, given string) {
		commands := [][]string{
			{"get", address, path}, {"tree", address}, {"set", address, path + "=" + given}, {"unset", address, path}, {"override", address, path + "=" + given},
			{"add", "sprite", address}, {"rm", address}, {"rename", address, given}, {"parent", address, given}, {"copy", address, given},
		}
		chosen := int(verb) % len(commands)
		args := []string{commands[chosen][0]}
		if chosen > 1 {
			args = append(args, "--dry-run")
		}
		args = append(append(args, "--", "main.collection"), commands[chosen][1:]...)
		project := folder{t, project.dir}
		stdout, stderr, status := project.try(args...)
		if status != 0 && (stdout != "" || !strings.Contains(stderr, "error: ")) || strings.Contains(stderr, "its own check") || project.read("main.collection") != original {
			t.Fatalf("%q: exit %d\n%s%s", args, status, stdout, stderr)
		}
	})
}
