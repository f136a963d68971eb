package corpus

import (
	"flag"
	"testing"

	"pgregory.net/rapid"
)

// Check runs a property test from a fixed seed, so that every run tries the same cases.
// To search further, pass -rapid.seed and -rapid.checks.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	for name, setting := range map[string]string{"rapid.seed": "1", "rapid.checks": "300", "rapid.nofailfile": "true"} {
		if f := flag.Lookup(name); f.Value.String() == f.DefValue {
			if err := f.Value.Set(setting); err != nil {
				t.Fatal(err)
			}
		}
	}
	rapid.Check(t, property)
}
