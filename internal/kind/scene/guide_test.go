package scene_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

func TestCommandsMakeTheGuidesTemplates(t *testing.T) {
	const camera = "add camera camera#camera near_z=-1 far_z=1 orthographic_projection=true orthographic_mode=auto_cover"
	recipes := [][]string{ // the canonical example, then the templates in the guide's order
		{
			"new", "add object go position=640,360", "add component go#main component=/main/main.script",
			"add object camera position=640,360", camera,
			"add object player prototype=/main/player.go", "add object enemy prototype=/main/enemy.go position=200,100",
		},
		{"new name=empty"},
		{"new name=level", "add object go", "add component go#script component=/main/level.script"},
		{"new name=level", "add object player prototype=/main/player.go position=320,240", "add object enemy position=600,240 prototype=/main/enemy.go"},
		{"new", "add collection level collection=/main/level1.collection"},
		{
			"new name=level", "add object parent position=320,240", "add component parent#script component=/main/parent.script",
			"add object child position.x=50 --parent parent", "add sprite child#sprite texture=/main/main.atlas default_animation=idle",
		},
		{"new name=gameplay", "add object go", "add component go#gui component=/screens/gameplay/gameplay.gui"},
		{"new", "add object camera position=640,360", camera},
	}
	guide := string(corpus.Read(t, corpus.Path(t, "format", "guide-collections.txt")))
	printed := append(guideBlocks(guide, "### Canonical example"), guideBlocks(guide, "## Common templates")...)
	if len(printed) != len(recipes) {
		t.Fatalf("the guide has %d templates, and there are %d recipes", len(printed), len(recipes))
	}
	for i, recipe := range recipes {
		if got := made(t, recipe); got != printed[i] {
			t.Errorf("%q made\n%s\nwant\n%s", recipe, got, printed[i])
		}
	}
}

func TestCommandsMakeTheGuidesFullExamples(t *testing.T) {
	guide := string(corpus.Read(t, corpus.Path(t, "format", "guide-collections.txt")))
	for heading, recipe := range map[string][]string{
		"### Full InstanceDesc example": {
			"new", "add object enemy prototype=/main/enemy.go position=200,100", "add object weapon --parent enemy", "override enemy#script speed=150 --type number",
		},
		"### Full EmbeddedInstanceDesc example": {
			"new", "add object go position=640,360", "add sprite go#logo texture=/main/main.atlas default_animation=logo", "add component go#main component=/main/main.script",
		},
		"### Full CollectionInstanceDesc example": {
			"new", "add collection level collection=/main/level1.collection position=500,200", "override level/enemy#script speed=200 --type number",
		},
		"## Parent-child hierarchies": {
			"new", "add object parent prototype=/main/parent.go", "add object child1 prototype=/main/child.go position.x=50",
			"add object child2 prototype=/main/child.go position.x=-50 --parent parent", "parent child1 parent",
		},
	} {
		if got, want := made(t, recipe), guideBlocks(guide, heading)[0]; !strings.Contains(got, "\n"+want) {
			t.Errorf("%q made\n%s\nwhich lacks\n%s", recipe, got, want)
		}
	}
}

func made(t *testing.T, recipe []string) string {
	f := folder{t, t.TempDir()}
	f.script("main.collection", recipe...)
	return f.read("main.collection")
}

// guideBlocks returns the code from a heading to the next chapter.
func guideBlocks(guide, heading string) (blocks []string) {
	_, section, _ := strings.Cut(guide, heading+"\n")
	section, _, _ = strings.Cut(section, "\n## ")
	for _, match := range regexp.MustCompile("(?s)```protobuf\n(.*?)```").FindAllStringSubmatch(section, -1) {
		blocks = append(blocks, match[1])
	}
	return blocks
}
