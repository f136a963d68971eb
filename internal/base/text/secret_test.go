package text

import "testing"

func TestWithoutSecrets(t *testing.T) {
	for given, want := range map[string]string{
		"https://me:token@host/a.zip":                   "https://***:***@host/a.zip",
		"https://token@host:8080/a@1.zip":               "https://***@host:8080/a@1.zip",
		"https://me:to/k@en@host/a.zip":                 "https://***:***@host/a.zip",
		"https://__USER__:__TOKEN__@host/":              "https://__USER__:__TOKEN__@host/",
		`"http://a/?ref=refs/tags/1.2.3&sig=x" and é`:   `"http://a/?ref=refs/tags/1.2.3&sig=***" and é`,
		"http://a/?t=0123456789abcdef,http://u:p@b/?x=": "http://a/?t=***,http://***:***@b/?x=",
		"http://a,http://u:p@b/get?parts=ui,input":      "http://a,http://***:***@b/get?parts=ui,input",
		"http://[::1]:80/a@b ://":                       "http://[::1]:80/a@b ://",
	} {
		if got := WithoutSecrets(given); got != want || WithoutSecrets(got) != got {
			t.Errorf("%s gives %s, want %s", given, got, want)
		}
	}
}
