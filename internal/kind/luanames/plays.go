package luanames

import (
	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/index"
	"github.com/refold/refold/internal/kind/gui"
	"github.com/refold/refold/internal/kind/scene"
	"github.com/refold/refold/internal/kind/script"
	"github.com/refold/refold/internal/store/project"
)

// A Play is a place where Lua starts an animation of an atlas, for one owner.
type Play struct {
	At   *diag.Finding
	Name script.Text
	// Players is the sprites or nodes on the atlas that it may be given. With Sure, it is given each of them.
	Players []Player
	Sure    bool
}

// A Player is a sprite or node, with the animation that it starts with. That is empty if Lua gives it its atlas.
type Player struct{ Name, Animation string }

// Plays returns the places where Lua may start an animation of an atlas.
func Plays(x *index.Index, atlas *project.File) (plays []Play) {
	var sprites []Player
	uses, _ := x.Referrers(atlas) // check reports a folder that cannot be listed
	for _, u := range uses {
		for _, block := range []index.Scope{{File: u.File, Block: u.Node.Parent()}, {File: u.File, Block: u.Node.Parent().Parent()}} {
			if block.Block.Is("Sprite") {
				sprites = append(sprites, playerOf(block))
			}
		}
	}
	eachReading(x, atlas.Project(), func(r *reading) {
		add := func(players []Player, sure bool) {
			if len(players) > 0 {
				plays = append(plays, Play{r.code.file(r.At.File).FindingOver(r.At.Span), r.Name, players, sure})
			}
		}
		switch {
		case r.Mode == script.Compared:
		case r.Address == nil:
			add(r.nodesOn(atlas.Resource()))
		default:
			r.at(r.Address, func(t target) *miss {
				if !t.isKnown() {
					add(sprites, false)
					return abstain()
				}
				for _, component := range t.components("sprite") {
					if sprite := scene.ScopeIn(t.object.File, component); atlasOf(sprite).File == atlas {
						add([]Player{playerOf(sprite)}, !r.isSwapped("image", component.Key()))
					}
				}
				return abstain()
			})
		}
	}, script.KindAnimation)
	return plays
}

func playerOf(sprite index.Scope) Player {
	return Player{Describe(sprite), sprite.Block.String("default_animation")}
}

// nodesOn returns the nodes that the call may be given and that show an atlas in some layout, and whether the node is known.
func (r *reading) nodesOn(atlas string) (players []Player, sure bool) {
	v := r.view()
	if v == nil {
		return nil, false
	}
	f := r.owner.Scene.File
	id, known := r.Within.Known()
	known = known && id != ""
	if known && r.runner.retextures(id) || !known && len(r.runner.retextured()) > 0 {
		for _, texture := range v.entries("textures") {
			if texture.String("texture") == atlas {
				return []Player{{Name: "a node that gui.set_texture gives " + texture.Key()}}, false
			}
		}
	}
	type key struct{ *project.File }
	for _, shown := range once(&r.views, key{f}, func() []gui.Shown { return gui.Textures(f) }) {
		if shown.Atlas == atlas && (r.Within.IsEmpty() || r.Within.Matches(shown.ID)) {
			players = append(players, Player{shown.ID + " in " + f.Resource(), shown.Animation})
		}
	}
	return players, known
}
