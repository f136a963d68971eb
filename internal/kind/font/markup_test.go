package font

import (
	"fmt"
	"testing"
)

func TestSpans(t *testing.T) {
	for text, want := range map[string]string{
		"a &lt; b":                            "[{a < b []}]",
		`a<color value="#f00">b</color>c`:     "[{a []} {b [{color #f00}]} {c []}]",
		"<ul><size='2em'>b</size></ul>":       "[{ []} { [{ul }]} {b [{ul } {size 2em}]} { [{ul }]}]",
		"<sprite src=a.png/>b":                "[{ []} { [{sprite }]} {b []}]",
		"1 < 2":                               "[{1 < 2 []}]",
		"<name>b</name>":                      "[{<name>b</name> []}]",
		"<ul>open":                            "[{<ul>open []}]",
		"<ul><strike>crossed</ul></strike> x": "[{<ul><strike>crossed</ul></strike> x []}]",
	} {
		if got := fmt.Sprint(Spans(text, 0)); got != want {
			t.Errorf("%s: got %s, want %s", text, got, want)
		}
	}
}
