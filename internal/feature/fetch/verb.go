// Package fetch downloads a project's libraries into the cache that the editor and Bob use. Nothing else in refold uses the network.
package fetch

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/refold/refold/internal/base/diag"
	"github.com/refold/refold/internal/feature/verb"
	"github.com/refold/refold/internal/kind/settings"
	"github.com/refold/refold/internal/store/project"
)

// Ops returns fetch.
func Ops() []*verb.Op {
	return []*verb.Op{{
		Name: "fetch", Group: verb.Setup, Effect: verb.Downloads, New: func() verb.Handler { return &fetchLibraries{timeout: 30} },
		Synonyms: []string{"resolve", "download"},
		Summary:  "Download the libraries that game.project declares",
		Details: "They go to .internal/lib, where the editor and Bob find them too. One that has not changed is not downloaded again,\n" +
			"and one that fails keeps its cached zip. No other verb uses the network.",
		Examples: []string{"fetch", "fetch --dry-run", "fetch --force --timeout 120"},
	}}
}

type fetchLibraries struct {
	force   bool
	timeout float64
}

func (o *fetchLibraries) Params() []verb.Param {
	return []verb.Param{
		verb.Switch("force", &o.force, "download each again, changed or not"),
		verb.Number("timeout", &o.timeout, 0.1, longestDownload.Seconds(), "seconds that a server may stay silent"),
	}
}

// What became of a library. The last two are a dry run's.
const (
	downloaded    = "downloaded"
	unchanged     = "unchanged"
	failed        = "failed"
	wouldDownload = "would download"
	wouldAsk      = "would revalidate"
)

// Library is what became of one dependency.
type Library struct {
	URL    string `json:"url"` // without its user, token and query
	Status string `json:"status"`
	File   string `json:"file,omitempty"`  // the zip that is in use now
	Bytes  int64  `json:"bytes,omitempty"` // that were downloaded
	Error  string `json:"error,omitempty"`
}

// Libraries is the result of fetch.
type Libraries struct {
	Libraries []Library `json:"libraries"`
}

// Text implements verb.Result.
func (r Libraries) Text() string {
	var out strings.Builder
	for _, l := range r.Libraries {
		out.WriteString(diag.Printable(l.Status+" "+l.URL) + "\n")
	}
	return out.String()
}

func (o *fetchLibraries) Run(c *verb.Call) (verb.Result, error) {
	p, err := projectOf(c)
	if err != nil {
		return nil, err
	}
	declared := p.Libraries()
	if len(declared) == 0 {
		c.Notef("%s declares no libraries", p.SettingsFile().Name)
	}
	d := newDownloader(p, o.force, time.Duration(o.timeout*float64(time.Second)))
	result := Libraries{d.plan(declared)}
	if !c.DryRun {
		d.fetchAll(c.Context, declared, result.Libraries)
	}
	if err := c.Context.Err(); err != nil {
		if slices.ContainsFunc(result.Libraries, func(l Library) bool { return l.Status == downloaded }) {
			return nil, verb.Interrupted("the libraries that had arrived whole are kept")
		}
		return nil, err
	}
	for i, l := range result.Libraries {
		if l.Status != failed {
			continue
		}
		f := p.SettingsFile().FindingOver(declared[i].Span)
		if f.Message = fmt.Sprintf("%s cannot be fetched: %s", l.URL, l.Error); l.File != "" {
			f.Message += "; the cached zip stays in use"
		}
		c.Report(f)
	}
	return result, nil
}

// projectOf returns the working folder's project, if its settings can be trusted and its cache may be written.
func projectOf(c *verb.Call) (*project.Project, error) {
	p := c.ProjectAt(c.Dir)
	if p == nil {
		return nil, fmt.Errorf("there is no %s here or above, so there is nothing to fetch", project.SettingsName)
	}
	if _, err := settings.Read(p.SettingsFile()); err != nil {
		return nil, err
	}
	if _, err := c.LocateFrom(nil, p.Path(project.LibraryCache), project.AnyPath); err != nil {
		return nil, err
	}
	return p, p.Config().Err
}
