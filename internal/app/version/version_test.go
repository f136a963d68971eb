package version

import (
	"runtime/debug"
	"testing"
)

func TestVersionOfEachWayToBuild(t *testing.T) {
	revision := []debug.BuildSetting{{Key: "vcs.revision", Value: "abc"}}
	for name, c := range map[string]struct {
		build           debug.BuildInfo
		version, commit string
	}{
		"go install": {debug.BuildInfo{Main: debug.Module{Path: module, Version: "v1.2.3"}}, "v1.2.3", ""},
		"a checkout": {debug.BuildInfo{Main: debug.Module{Path: module, Version: "v1.2.3+dirty"}, Settings: revision}, "v1.2.3+dirty", "abc"},
		"go run":     {debug.BuildInfo{Main: debug.Module{Path: module, Version: "(devel)"}}, "devel", ""},
		"imported": {debug.BuildInfo{Main: debug.Module{Path: "example.com/game", Version: "v9.0.0"},
			Deps: []*debug.Module{{Path: module, Version: "v1.0.0"}}, Settings: revision}, "v1.0.0", ""},
	} {
		if got := describe(&c.build); got.Version != c.version || got.Commit != c.commit {
			t.Errorf("%s: got %+v", name, got)
		}
	}
}
