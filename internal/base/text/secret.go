package text

import (
	"slices"
	"strings"
)

// Hidden stands in the place of a credential.
const Hidden = "***"

// WithoutSecrets returns text with the credentials of its URLs hidden.
func WithoutSecrets(s string) string {
	for _, secret := range slices.Backward(Secrets(s)) {
		s = s[:secret.Start] + Hidden + s[secret.End:]
	}
	return s
}

// Secrets returns, in order, the parts of the URLs in a text that may be credentials: the user, the password,
// and some values of the query. A __NAME__, which only names an environment variable, is not one.
func Secrets(s string) (secrets []Span) {
	note := func(start int, part string) {
		if _, isName := VariableIn(part); part != "" && !isName {
			secrets = append(secrets, Span{Start: start, End: start + len(part)})
		}
	}
	for at := 0; ; {
		found := strings.Index(s[at:], "://")
		if found < 0 {
			return secrets
		}
		at += found + len("://")
		url := s[at:]
		if next := strings.Index(url, "://"); next >= 0 && !strings.Contains(url[:next], "?") {
			url = url[:next]
		}
		if end := strings.IndexAny(url, " \t\r\n\""); end >= 0 {
			url = url[:end]
		}
		if host := HostOffset(url); host > 0 {
			user, password, _ := strings.Cut(url[:host-1], ":")
			note(at, user)
			note(at+len(user)+1, password)
			at, url = at+host, url[host:]
		}
		if before, query, found := strings.Cut(url, "?"); found {
			start := at + len(before) + 1
			query, _, _ = strings.Cut(query, ",http") // the next URL of a list
			for pair := range strings.SplitSeq(query, "&") {
				if name, value, hasName := strings.Cut(pair, "="); hasName && isSecret(name, value) {
					note(start+len(name)+1, value)
				} else if !hasName && isSecret("", pair) {
					note(start, pair)
				}
				start += len(pair) + 1
			}
			at = start - 1
		}
	}
}

// isSecret judges a query's value by its name or, as any name may hold a token, by its length.
func isSecret(name, value string) bool {
	const shortestToken = 12
	name = strings.ToLower(name)
	for word := range strings.FieldsSeq("token key secret sig auth pass pwd cred jwt code") {
		if strings.Contains(name, word) {
			return true
		}
	}
	return len(value) >= shortestToken && !slices.Contains([]string{"ref", "sha", "path", "file"}, name)
}

// HostOffset returns where the host starts in what follows a URL's "://", which is after any "user:password@".
func HostOffset(rest string) int {
	authority := rest
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		authority = rest[:end]
	}
	if at := strings.LastIndexByte(authority, '@'); at >= 0 {
		return at + 1
	}
	// What follows the colon is no port, so it is a password whose slash was not escaped.
	if _, port, found := strings.Cut(authority, ":"); found && authority[0] != '[' && (port == "" || strings.Trim(port, "0123456789") != "") {
		return strings.LastIndexByte(rest, '@') + 1
	}
	return 0
}

// VariableIn returns the environment variable that a user or password of the form __NAME__ stands for.
func VariableIn(part string) (name string, found bool) {
	const mark = "__"
	if len(part) <= 2*len(mark) || !strings.HasPrefix(part, mark) || !strings.HasSuffix(part, mark) {
		return "", false
	}
	return part[len(mark) : len(part)-len(mark)], true
}
