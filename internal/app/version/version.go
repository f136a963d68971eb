// Package version says which build of refold is running.
package version

import (
	"cmp"
	"fmt"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/refold/refold/internal/schema"
)

// The release tool sets these through the linker.
var release, commit string

const module = "github.com/refold/refold"

// Info describes a build.
type Info struct {
	Version  string `json:"version"` // a tag, Go's pseudo-version for a commit, or "devel"
	Commit   string `json:"commit,omitempty"`
	Go       string `json:"go"`
	Platform string `json:"platform"`
	Defold   string `json:"defold"` // the release that the schema follows
}

// Current returns the running build.
func Current() Info {
	build, ok := debug.ReadBuildInfo()
	if !ok {
		build = &debug.BuildInfo{}
	}
	return describe(build)
}

func describe(build *debug.BuildInfo) Info {
	info := Info{Version: release, Commit: commit, Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH, Defold: schema.DefoldVersion}
	// refold is a dependency when another program imports it, or runs it as a tool.
	for _, m := range append([]*debug.Module{&build.Main}, build.Deps...) {
		if m.Path == module && strings.HasPrefix(m.Version, "v") {
			info.Version = cmp.Or(info.Version, m.Version)
		}
	}
	for _, setting := range build.Settings {
		if setting.Key == "vcs.revision" && build.Main.Path == module {
			info.Commit = cmp.Or(info.Commit, setting.Value)
		}
	}
	info.Version = cmp.Or(info.Version, "devel")
	return info
}

// Text gives the build for a terminal.
func (i Info) Text() string {
	built := i.Go + ", " + i.Platform
	if i.Commit != "" {
		built = fmt.Sprintf("commit %.12s, %s", i.Commit, built)
	}
	return fmt.Sprintf("refold %s (%s)\nschema of Defold %s\n", i.Version, built, i.Defold)
}
