package ops

import "github.com/refold/refold/internal/app/version"

func versionOp() *Op {
	return &Op{
		Name: "version", Group: Setup, new: func() handler { return showVersion{} },
		Summary:  "Print the build, and the Defold release that the schema follows",
		Examples: []string{"version", "version --json"},
	}
}

type showVersion struct{}

func (showVersion) params() []Param { return nil }

func (showVersion) run(*call) (Result, error) { return version.Current(), nil }
