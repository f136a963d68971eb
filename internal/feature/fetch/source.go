package fetch

import (
	"context"
	"encoding/base64"
	"errors"
	"net/http"
	"net/url"
	"os"
	"strings"

	"github.com/refold/refold/internal/base/text"
)

// A source is where a library comes from, with its credentials set apart.
type source struct {
	url     *url.URL // without a user
	user    *url.Userinfo
	unset   []string // the environment variables that the URL names in vain
	secrets []string
}

// parseSource reads a declared URL. As in Defold, a user or token of the form __NAME__ is that environment variable, if it is set.
func parseSource(declared string) (s source, err error) {
	// The parser's error would quote the URL.
	if s.url, err = url.Parse(declared); err != nil {
		return s, errors.New("it is not a valid URL; in a token, write characters such as / and # as %2F and %23")
	} else if s.url.Scheme != "http" && s.url.Scheme != "https" || s.url.Host == "" {
		return s, errors.New("Defold takes only URLs that start with http:// or https:// and a host") //nolint:staticcheck // starts with a name
	}
	for _, secret := range text.Secrets(declared) {
		s.secrets = append(s.secrets, declared[secret.Start:secret.End])
	}
	if given := s.url.User; given != nil {
		password, _ := given.Password()
		user := s.expand(given.Username())
		password = s.expand(password)
		s.url.User, s.user = nil, url.UserPassword(user, password)
		s.secrets = append(s.secrets, base64.StdEncoding.EncodeToString([]byte(user+":"+password)), user, password)
	}
	return s, nil
}

func (s *source) expand(part string) string {
	name, isVariable := text.VariableIn(part)
	if !isVariable {
		return part
	}
	value, isSet := os.LookupEnv(name)
	if value == "" { // CI gives a secret that it withholds as an empty variable
		s.unset = append(s.unset, name)
	}
	if !isSet {
		return part
	}
	return value
}

// request asks for the zip, unless it still has the ETag.
func (s source) request(ctx context.Context, tag string) *http.Request {
	request := &http.Request{Method: http.MethodGet, URL: s.url, Header: http.Header{"Accept": {"application/zip"}, "User-Agent": {"refold"}}}
	if tag != "" {
		request.Header.Set("If-None-Match", tag)
	}
	if s.user != nil {
		password, _ := s.user.Password()
		request.SetBasicAuth(s.user.Username(), password)
	}
	return request.WithContext(ctx)
}

// withoutSecrets cleans a message that may quote what the server sent, which in turn may quote the request.
func (s source) withoutSecrets(message string) string {
	const shortest = 6 // a shorter one, such as the user "me", would match ordinary words
	message = text.WithoutSecrets(message)
	for _, secret := range s.secrets {
		if _, isVariable := text.VariableIn(secret); len(secret) >= shortest && !isVariable {
			message = strings.ReplaceAll(message, secret, text.Hidden)
		}
	}
	return message
}
