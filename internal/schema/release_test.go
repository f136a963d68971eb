package schema

import "testing"

func release(t *testing.T, text string) Release {
	t.Helper()
	r, err := ParseRelease(text)
	if err != nil || r.String() != text {
		t.Fatalf("%q reads as %q, %v", text, r, err)
	}
	return r
}

func TestParseReleaseRefusesOtherText(t *testing.T) {
	for _, text := range []string{"1", "1.", "v1.12", "1.12.x", "1.2.3.4", "1,12", "0.0", "1.-2", "1.12.255", "1.300", "latest"} {
		if r, err := ParseRelease(text); err == nil {
			t.Errorf("%q reads as %s", text, r)
		}
	}
}

func TestLifetime(t *testing.T) {
	l := Lifetime{release(t, "1.9.2"), release(t, "1.13.2")}
	for _, tc := range []struct {
		release     string
		lacks, gone bool
	}{
		{"", false, true}, {"1.8", true, false}, {"1.9.1", true, false}, {"1.9", false, false}, {"1.9.2", false, false},
		{"1.10.0", false, false}, {"1.13.1", false, false}, {"1.13", false, true}, {"1.13.2", true, true}, {"1.14", true, true},
	} {
		if r := release(t, tc.release); l.Lacks(r) != tc.lacks || l.Gone(r) != tc.gone {
			t.Errorf("%q: lacks %v, gone %v", tc.release, l.Lacks(r), l.Gone(r))
		}
	}
}

func TestTablesPackReleasesAsParseReleaseDoes(t *testing.T) {
	if got := field(t, "Label.font_size").Lifetime; got != (Lifetime{Since: release(t, "1.14.1")}) {
		t.Errorf("font_size: %s", got.Describe())
	}
	if got, _ := ExtensionLifetime("dae"); got != (Lifetime{Removed: release(t, "1.13.0")}) {
		t.Errorf("dae: %s", got.Describe())
	}
}
