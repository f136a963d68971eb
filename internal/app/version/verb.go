package version

import (
	"github.com/refold/refold/internal/feature/verb"
)

// Ops returns version.
func Ops() []*verb.Op { return []*verb.Op{versionOp()} }

func versionOp() *verb.Op {
	return &verb.Op{
		Name: "version", Group: verb.Setup, New: func() verb.Handler { return showVersion{} },
		Summary:  "Print the build, and the Defold release that the schema follows",
		Examples: []string{"version", "version --json"},
	}
}

type showVersion struct{}

func (showVersion) Params() []verb.Param { return nil }

func (showVersion) Run(*verb.Call) (verb.Result, error) { return Current(), nil }
