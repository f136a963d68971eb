package check_test

import (
	"testing"

	"github.com/refold/refold/internal/base/diag"
)

func TestFixturesOfDruid(t *testing.T) {
	runFixtures(t, "testdata/druid.txtar", func(f diag.Finding) bool { return f.Rule == "lua-node" })
}
