// Package example starts projects: an empty one, and a small, complete game of a player who collects coins.
// Their Defold files are made by running refold's own commands.
package example

import _ "embed"

//go:embed player.script.txt
var playerScript []byte

// Asset is a file that no command makes.
type Asset struct {
	Path    string
	Content []byte
}

// Assets returns the game's images and script.
func Assets() []Asset {
	return []Asset{
		{"images/player.png", encode(player())},
		{"images/coin.png", encode(coin())},
		{"images/ground.png", encode(ground())},
		{"main/player.script", playerScript},
	}
}

// Commands returns command lines, without "refold", that build the rest from the project's folder.
// No argument has a space in it, and there are no flags.
func Commands() []string {
	return []string{
		"new game.project project.title=Coins display.width=960 display.height=640",
		bootstrap,

		"new input/game.input_binding",
		"add input/game.input_binding key left action=left",
		"add input/game.input_binding key right action=right",
		"add input/game.input_binding key up action=up",
		"add input/game.input_binding key down action=down",

		"new main/main.atlas",
		"add main/main.atlas image /images/player.png",
		"add main/main.atlas image /images/coin.png",
		"new main/ground.tilesource image=/images/ground.png tile_width=64 tile_height=64",
		"new main/ground.tilemap tile_set=/main/ground.tilesource",
		"tiles import main/ground.tilemap layer1 0,0,0,0,0,0,0,0,0,0,0,0,0,0,0",

		"new main/player.go",
		"add main/player.go component script component=/main/player.script",
		"add main/player.go sprite sprite texture=/main/main.atlas default_animation=player",
		"add main/player.go collisionobject body type=kinematic group=player mask=coin",
		"add main/player.go sphere body/ball radius=28",

		"new main/coin.go",
		"add main/coin.go sprite sprite texture=/main/main.atlas default_animation=coin",
		"add main/coin.go collisionobject body type=trigger group=coin mask=player",
		"add main/coin.go sphere body/ball radius=15",

		"new main/main.collection",
		"add main/main.collection object player prototype=/main/player.go position=160,96,0.5",
		"override main/main.collection player#script speed=300",
		"add main/main.collection object coin1 prototype=/main/coin.go position=400,200",
		"add main/main.collection object coin2 prototype=/main/coin.go position=560,320",
		"add main/main.collection object coin3 prototype=/main/coin.go position=720,200",
		"add main/main.collection object ground position.z=-0.5",
		"add main/main.collection component ground#tiles component=/main/ground.tilemap",
		"add main/main.collection object score position=480,560 scale=2",
		"add main/main.collection label score#label text=Coins",
	}
}
