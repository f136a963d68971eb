package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/app/ops"
	"github.com/refold/refold/internal/feature/complete"
)

// offers asks as a shell does, and returns the words and cobra's directive.
func offers(t *testing.T, sh *shell, line string) (offered []string, directive string) {
	t.Helper()
	if output, status := sh.run("refold __completeNoDesc -C . '" + strings.ReplaceAll(line, " ", "' '") + "'"); status != 0 {
		t.Fatalf("%s: exit %d\n%s", line, status, output)
	}
	lines := strings.Split(strings.TrimSpace(sh.stdout.String()), "\n")
	return lines[:len(lines)-1], lines[len(lines)-1]
}

func TestCompletion(t *testing.T) {
	sh := exampleShell(t)
	for _, line := range []string{
		`echo 'path_settings { path: "**" profile: "x" } profiles { name: "Default" }' > main/a.texture_profiles`,
		"refold new main/hud.gui", "refold new eyes/a.collection", "refold add eyes/a.collection object eye", "refold add eyes/a.collection camera eye#lens",
		"refold add main/hud.gui box panel texture=/main/main.atlas/coin", "refold add main/hud.gui text title",
		"refold add main/hud.gui layout Portrait", "refold set game.project mine.level=3 --force", "echo 'name: {' > main/broken.collection",
	} {
		if output, status := sh.run(line); status != 0 {
			t.Fatal(output)
		}
	}
	const files, space, noSpace = ":0", ":4", ":6"
	// The words are all that is offered, in order, unless they end in "...". A word after "!" must not be offered.
	for _, c := range []struct{ line, words, directive string }{
		{"set ", "", files},
		{"new main/a.go --from ", "", files},
		{"render main/main.collection --hide player#s", "player#script player#sprite", space},
		{"render eyes/a.collection --camera ", "eye#lens", space},
		{"find emi", "emitter", space},
		{"find sprite --where blend", "blend_mode=", noSpace},
		{"find sprite --show default_a", "default_animation", space},
		{"rm --each collisiono", "collisionobject", space},
		{"set --each sprite blend", "blend_mode=", noSpace},
		{"copy main/player.go body x --to ", "", files},
		{"add main/main.atlas image ", "", files},
		{"rm main/main.collection ", "player coin1 coin2 coin3 ground ground#tiles score score#label", space},
		{"rm main/main.collection player#", "", space},
		{"get main/main.collection player#", "player#script player#sprite player#body player#body/ball", space},
		{"get main/main.collection player#sprite default_a", "default_animation", space},
		{"set main/main.collection sc", "score score#label scale_along_z=", noSpace},
		{"set main/main.collection player p", "prototype= position= parent=", noSpace},
		{"set main/main.collection name=a n", "name=", noSpace},
		{"set main/main.collection player position.", "position.x= position.y= position.z=", noSpace},
		{"set main/main.collection player euler.", "euler.x= euler.y= euler.z=", noSpace},
		{"set main/main.collection player prototype=", "prototype=/main/coin.go prototype=/main/player.go", space},
		{"set main/main.collection coin1 parent=", "parent=player parent=score !parent=coin1 ...", space},
		{"set main/main.collection coin* eu", "euler=", noSpace},
		{"set main/main.collection score#label ", "text= color= position= euler= !tile_set= ...", noSpace},
		{"set main/main.collection ground#tiles ", "component= !blend_mode= ...", noSpace},
		{"set main/player.go sprite blend_mode=a", "blend_mode=alpha blend_mode=add blend_mode=add_alpha", space},
		{"set main/player.go sprite texture=/m", "texture=/main/ground.tilesource texture=/main/main.atlas", space},
		{"set main/player.go sprite default_animation=", "default_animation=player default_animation=coin", space},
		{"set main/player.go sprite texture=/main/ground.tilesource default_animation=", "default_animation=anim", space},
		{"set main/player.go sprite textures[", "textures[texture_sampler].", noSpace},
		{"set main/player.go sprite textures[0].t", "textures[0].texture=", noSpace},
		{"set main/player.go body type=k", "type=kinematic", space},
		{"set main/player.go body bullet=", "bullet=true bullet=false", space},
		{"set main/player.go body mask-=", "mask-=coin", space},
		{"set main/player.go body/ball ", "radius= !size= !height= ...", noSpace},
		{"get main/main.collection . embedded_instances[score].data.embedded_components[label].data.le", "embedded_instances[score].data.embedded_components[label].data.leading", space},
		{"unset main/player.go sprite size bl", "blend_mode", space},
		{"set main/hud.gui title te", "text= text_leading= text_tracking=", noSpace},
		{"set main/hud.gui panel texture=m", "texture=main/player texture=main/coin", space},
		{"set main/hud.gui title font=", "font=default font=/builtins/fonts/default.font ...", space},
		{"set main/hud.gui panel texture=/main/m", "texture=/main/main.atlas/player texture=/main/main.atlas/coin", space},
		{"set main/hud.gui title parent=", "parent=panel", space},
		{"set main/hud.gui title style=", "style=default ...", space},
		{"set main/hud.gui title text=", "", space},
		{"set main/hud.gui nodes[panel].texture=m", "nodes[panel].texture=main/player nodes[panel].texture=main/coin", space},
		{"add main/hud.gui box b texture=m", "texture=main/player texture=main/coin", space},
		{"add main/coin.go sprite s texture=/main/main.atlas default_animation=c", "default_animation=coin", space},
		{"set main/main.collection player children+=c", "children+=coin1 children+=coin2 children+=coin3", space},
		// Only the schema's names= says what these three take.
		{"set main/a.texture_profiles path_settings[0].profile=", "path_settings[0].profile=Default", space},
		{"set main/player.go sprite textures[0].sampler=", "textures[0].sampler=texture_sampler", space},
		{"set main/main.collection player component_properties[0].id=", "component_properties[0].id=script component_properties[0].id=sprite component_properties[0].id=body", space},
		{"set main/hud.gui title --layout ", "Portrait", space},
		{"add main/hud.gui ", "box text layout !sprite ...", space},
		{"add main/hud.gui box b --parent ", "panel title", space},
		{"add main/player.go ", "component sprite sphere !object ...", space},
		{"add main/main.collection sprite ", "ground# score#", noSpace},
		{"add main/player.go box ", "body/", noSpace},
		{"add main/player.go box body/feet si", "size=", noSpace},
		{"add main/main.collection object gem proto", "prototype=", noSpace},
		{"add main/main.collection camera score#view ortho", "orthographic_projection= orthographic_zoom= orthographic_mode=", noSpace},
		{"add input/game.input_binding key spa", "space", space},
		{"add input/game.input_binding key space a", "action=", noSpace},
		{"new main/a.factory ", "prototype= load_dynamically= dynamic_prototype=", noSpace},
		{"override main/main.collection ", "player#script", space},
		{"override main/main.collection player#script ", "speed=", noSpace},
		{"override main/main.collection player#script --unset ", "speed", space},
		{"tiles fill main/ground.tilemap ", "layer1", space},
		{"set game.project disp", "display.", noSpace},
		{"set game.project display.width=1 display.he", "display.height=", noSpace},
		{"set game.project physics.type=", "physics.type=2D physics.type=3D", space},
		{"get game.project mine.", "mine.level", space},
		{"check --ignore missing-f", "missing-field missing-file missing-frame", space},
		{"check --format s", "sarif", space},
		{"explain spr", "sprite", space},
		{"explain missing-f", "missing-field missing-file missing-frame", space},
		{"explain gui.text.piv", "gui.text.pivot", space},
		{"explain sprite bl", "blend_mode", space},
		{"explain tiles f", "fill", space},
		{"explain display.wi", "display.width", space},
		{"set main/broken.collection ", "", space},
		{"set main/none.go a b", "", space},
		{"set main/player.go nothing ", "", space},
		{"set main/player.go sprite ]].[=", "", space},
	} {
		offered, directive := offers(t, sh, c.line)
		want := strings.Fields(c.words)
		right := slices.Equal(offered, want)
		if some, open := strings.CutSuffix(c.words, " ..."); open {
			right = !slices.ContainsFunc(strings.Fields(some), func(word string) bool {
				return slices.Contains(offered, strings.TrimPrefix(word, "!")) == (word[0] == '!')
			})
		}
		if !right || directive != c.directive {
			t.Errorf("%q offers %v %s, want %v %s", c.line, offered, directive, want, c.directive)
		}
	}
	if _, err := os.Stat(filepath.Join(sh.runner.Dir, "main", "a.factory")); err == nil {
		t.Error("completing new made the file")
	}
}

// TestCompletionOfExamples completes each word of the verbs' examples, at each of its lengths, also outside a project.
func TestCompletionOfExamples(t *testing.T) {
	inside, outside := exampleShell(t).runner.Dir, t.TempDir()
	if err := os.CopyFS(filepath.Join(outside, "main"), os.DirFS(filepath.Join(inside, "main"))); err != nil {
		t.Fatal(err)
	}
	offered := 0
	for _, op := range ops.Table() {
		for _, example := range op.Examples {
			words := strings.Fields(example)[1+strings.Count(op.Name, " "):]
			for i, word := range words {
				for end := range len(word) + 1 {
					for _, dir := range []string{inside, outside} {
						for _, choice := range complete.Word(t.Context(), dir, ops.Table(), op, complete.Typed{Words: words[:i], Partial: word[:end]}).Choices {
							if offered++; !strings.HasPrefix(choice.Word, word[:end]) {
								t.Errorf("%s: %q is offered for %q", example, choice.Word, word[:end])
							}
						}
					}
				}
			}
		}
	}
	if offered == 0 {
		t.Error("nothing was offered")
	}
}

// TestCompletionInFish uses the one shell that completes a line without a terminal.
func TestCompletionInFish(t *testing.T) {
	if _, err := exec.LookPath("fish"); err != nil {
		t.Skip("fish is not installed")
	}
	fish := exec.Command("fish", "--no-config", "-c", `refold completion fish | source; complete -C "refold set main/player.go sprite blend_mode=m"`)
	fish.Dir = exampleShell(t).runner.Dir
	if output, err := fish.CombinedOutput(); err != nil || !strings.HasPrefix(string(output), "blend_mode=mult\tMultiply") {
		t.Errorf("%v\n%s", err, output)
	}
}
