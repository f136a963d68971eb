package value

import "testing"

func TestCountNeedsNoParse(t *testing.T) {
	for src, want := range map[string]int{
		``: 0, `-1.5e3 true`: 2, `[[], {}, null]`: 4, `{"a": {"b": [1, 2]}, "c": "d"}`: 6, `["[1,\"2\":", "\\"]`: 3,
	} {
		if got := count([]byte(src)); got != want {
			t.Errorf("%s has %d values, not %d", src, want, got)
		}
	}
}
