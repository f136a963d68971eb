// Package example describes a small, complete game: a player who collects coins.
// Its Defold files are made by running refold's own commands.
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
		"new main/main.atlas images+=/images/player.png images+=/images/coin.png images+=/images/ground.png",
		"new main/main.collection",
	}
}
