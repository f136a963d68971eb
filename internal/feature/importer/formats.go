package importer

import "github.com/refold/refold/internal/feature/verb"

// A format is one tool's files.
type format struct {
	extensions []string // The record knows a source by the first, so that it can be saved as another.
	convert    func(*job) error
}

func formats() []format {
	return []format{
		{[]string{"tmx", "tmj"}, convertTiled},
		{[]string{"ldtk"}, convertLDtk},
		{[]string{"aseprite", "ase"}, convertAseprite},
	}
}

func importOp() *verb.Op {
	return &verb.Op{
		Name: "import", Group: verb.Editing, Effect: verb.Edits, New: func() verb.Handler { return new(importSource) },
		Summary: "Import a Tiled map, an LDtk project or an Aseprite file",
		Details: "A map becomes FOLDER/NAME.collection, with its bottom left corner at 0,0 and one unit for each pixel.\n" +
			"An LDtk project gets a collection for each level. An Aseprite file becomes FOLDER/NAME.atlas, with an animation for each tag.\n" +
			"What Defold cannot express gets a warning, and the limits in game.project are raised if need be.\n" +
			"Importing again keeps what was changed in the project since; on a conflict, nothing is written.\n" +
			"That takes the record FOLDER/" + recordName + ", so commit it.",
		Examples: []string{
			"import art/cave.tmx -o levels",
			"import art/cave.tmx -o levels --prototype coin=/main/coin.go",
		},
	}
}
