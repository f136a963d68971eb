package project

import (
	"crypto/sha1" //nolint:gosec // Defold names the files so; nothing is trusted for it
	"encoding/base64"
	"encoding/hex"
	"strings"
)

// LibraryCache is the folder in which the editor, Bob and refold keep the zips of libraries.
const LibraryCache = "/.internal/lib"

// CachePrefix returns what the name of each zip of a URL starts with.
func CachePrefix(url string) string {
	sum := sha1.Sum([]byte(url)) //nolint:gosec // as above
	return hex.EncodeToString(sum[:]) + "-"
}

// CacheName returns the name of the zip that a URL gave with an ETag, which may be empty.
func CacheName(url, tag string) string {
	return CachePrefix(url) + base64.URLEncoding.EncodeToString([]byte(tag)) + ".zip"
}

// findCached returns the first of the cache's names that is a zip of the URL, and its ETag.
func findCached(url string, names []string) (name, tag string) {
	prefix := CachePrefix(url)
	for _, name := range names {
		rest, isOfURL := strings.CutPrefix(name, prefix)
		if encoded, isZip := strings.CutSuffix(rest, ".zip"); isOfURL && isZip {
			if tag, err := base64.RawURLEncoding.DecodeString(strings.TrimRight(encoded, "=")); err == nil {
				return name, string(tag)
			}
		}
	}
	return "", ""
}
