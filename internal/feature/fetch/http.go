package fetch

import (
	"archive/zip"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"time"
)

// This file has the client, and the words for what a server can do wrong.

const mostRedirects = 10

func newClient() *http.Client {
	// Compression would gain nothing on a zip, and some servers give it another ETag than the editor gets.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, ForceAttemptHTTP2: true, DisableCompression: true}
	return &http.Client{Transport: transport, CheckRedirect: checkRedirect}
}

// A redirectError is a redirect that is not followed.
type redirectError string

func (e redirectError) Error() string { return string(e) }

// checkRedirect keeps credentials to the server that they are for. Package http would also give them to
// its subdomains and other ports, and would name the last URL, with its query, as the Referer.
func checkRedirect(next *http.Request, earlier []*http.Request) error {
	switch {
	case len(earlier) > mostRedirects:
		return redirectError(fmt.Sprintf("it redirects more than %d times", mostRedirects))
	case next.URL.Scheme != "https" && earlier[len(earlier)-1].URL.Scheme == "https":
		return redirectError("it redirects from https to a URL that is not encrypted")
	case next.URL.Scheme != "https" && next.URL.Scheme != "http":
		return redirectError("it redirects to a URL that is not http or https")
	}
	next.Header.Del("Referer")
	for _, request := range earlier {
		if !strings.EqualFold(request.URL.Host, next.URL.Host) {
			next.Header.Del("Authorization")
		}
	}
	return nil
}

// networkFault returns the cause of a failed exchange without the URL, and marks those that are worth another try.
func networkFault(transfer context.Context, err error) error {
	if cause := context.Cause(transfer); cause != nil {
		return cause
	}
	if withURL, ok := errors.AsType[*url.Error](err); ok {
		err = withURL.Err
	}
	_, isRedirect := errors.AsType[redirectError](err)
	_, isCertificate := errors.AsType[*tls.CertificateVerificationError](err)
	if lookup, ok := errors.AsType[*net.DNSError](err); ok && lookup.IsNotFound || isRedirect || isCertificate {
		return err
	}
	return &passingError{error: err}
}

// refusal explains an answer that has no zip. The server's own words are left out, since they may quote the request.
func (s source) refusal(response *http.Response) error {
	code := response.StatusCode
	err := fmt.Errorf("the server answered %s", strings.TrimSpace(strconv.Itoa(code)+" "+http.StatusText(code)))
	switch {
	case code >= http.StatusInternalServerError, code == http.StatusTooManyRequests, code == http.StatusRequestTimeout:
		seconds, _ := strconv.ParseInt(response.Header.Get("Retry-After"), 10, 32) // anything else asks for no pause
		return &passingError{err, time.Duration(seconds) * time.Second}
	case code != http.StatusUnauthorized && code != http.StatusForbidden && code != http.StatusNotFound:
		return err
	case len(s.unset) > 0:
		return fmt.Errorf("%w; the environment variable %s is not set", err, strings.Join(s.unset, " or "))
	case code == http.StatusUnauthorized && s.user == nil:
		return fmt.Errorf("%w; a private library needs USER:__VARIABLE__@ before its host, and its token in that environment variable", err)
	}
	return err
}

// unusable explains a download that is no library.
func unusable(response *http.Response, err error) error {
	if errors.Is(err, zip.ErrFormat) && strings.HasPrefix(response.Header.Get("Content-Type"), "text/html") {
		return errors.New("the server sent a web page, not a zip; the URL must lead to the archive itself, with no page to sign in at")
	}
	return fmt.Errorf("the download cannot be used as a library: %w", err)
}
