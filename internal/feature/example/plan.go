package example

// A plan is how a project is built.
type plan struct {
	assets   []Asset
	commands []string // as Commands gives them
}

func examplePlan() plan { return plan{Assets(), Commands()} }

// emptyPlan has the least that Defold builds, and keeps what the editor and Bob make out of Git.
func emptyPlan() plan {
	return plan{
		[]Asset{{".gitignore", []byte("/.editor_settings\n/.internal\n/build\n/manifest.private.der\n/manifest.public.der\n.DS_Store\nThumbs.db\n")}},
		[]string{"new game.project", bootstrap, "new input/game.input_binding", "new main/main.collection"},
	}
}

const bootstrap = "set game.project bootstrap.main_collection=/main/main.collection input.game_binding=/input/game.input_binding"
