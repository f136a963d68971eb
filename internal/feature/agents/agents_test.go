package agents

import (
	"strings"
	"testing"
)

func TestWithServerKeepsWhatIsThere(t *testing.T) {
	const entry = "    \"refold\": {\n      \"command\": \"refold\",\n      \"args\": [\"mcp\"]\n    }"
	tabs := strings.NewReplacer("  ", "\t", "\n", "\r\n").Replace
	const others, both = "{\n  \"mcpServers\": {\n    \"é\": {\"n\": 1.50}\n  },\n  \"z\": {}\n}", "{\n  \"mcpServers\": {\n    \"é\": {\"n\": 1.50},\n" + entry + "\n  },\n  \"z\": {}\n}"
	for before, want := range map[string]string{
		"":                               "{\n  \"mcpServers\": {\n" + entry + "\n  }\n}\n",
		`{"a":"}"}`:                      "{\"a\":\"}\",\n  \"mcpServers\": {\n" + entry + "\n  }\n}",
		`{"mcpServers":{}}`:              "{\"mcpServers\":{\n" + entry + "\n  }}",
		others:                           both,
		"\uFEFF" + tabs(others):          "\uFEFF" + tabs(both),
		`{"mcpServers": {"refold": {}}}`: `{"mcpServers": {"refold": {}}}`,
	} {
		got, err := WithServer([]byte(before))
		if again, _ := WithServer(got); err != nil || string(got) != want || string(again) != want {
			t.Errorf("%q became %q (%v), want %q", before, got, err, want)
		}
	}
	for _, bad := range []string{"[]", `{"mcpServers": []}`, "{,}", "{} {}"} {
		if got, err := WithServer([]byte(bad)); err == nil {
			t.Errorf("%q became %q", bad, got)
		}
	}
}

func TestTheSkillIsOnePage(t *testing.T) {
	if len(Skill) >= 6000 {
		t.Errorf("the skill has %d bytes", len(Skill))
	}
}
