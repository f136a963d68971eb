package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/refold/refold/internal/testutil/corpus"
)

// TestDocLinks follows each link from one page to a file or a heading of the repository.
func TestDocLinks(t *testing.T) {
	link, followed := regexp.MustCompile(`\]\(([^():#\s]*)(?:#([^()\s]+))?\)`), 0
	for _, page := range manualPages() {
		for _, match := range link.FindAllStringSubmatch(prose(t, page), -1) {
			file, heading := page, match[2]
			if followed++; match[1] != "" {
				file = filepath.Join(filepath.Dir(page), match[1])
			}
			if _, err := os.Stat(file); err != nil {
				t.Errorf("%s: %v", filepath.Base(page), err)
			} else if heading != "" && !slices.Contains(anchors(prose(t, file)), heading) {
				t.Errorf("%s: %s has no heading #%s", filepath.Base(page), filepath.Base(file), heading)
			}
		}
	}
	if followed == 0 {
		t.Error("no link was found")
	}
}

// prose returns a page without its blocks of code.
func prose(t *testing.T, page string) string {
	return regexp.MustCompile("(?ms)^```.*?^```").ReplaceAllString(string(corpus.Read(t, page)), "")
}

// anchors returns the names that GitHub gives to the headings of a page.
func anchors(page string) (names []string) {
	punctuation := regexp.MustCompile(`[^\pL\pN_ -]`)
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(punctuation.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-"))
	}
	return names
}
