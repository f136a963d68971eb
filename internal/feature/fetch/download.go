package fetch

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"sync"
	"sync/atomic"
	"time"

	"github.com/refold/refold/internal/base/progress"
	"github.com/refold/refold/internal/store/project"
)

// The limits of a download.
const (
	atOnce          = 4
	mostTries       = 3
	firstPause      = 300 * time.Millisecond // it doubles with each try
	longestPause    = 20 * time.Second       // that a server may ask for
	longestDownload = 30 * time.Minute       // of one try
)

// A downloader fetches the libraries of one project.
type downloader struct {
	project *project.Project
	cache   cache
	client  *http.Client
	force   bool
	silence time.Duration // the longest that a server may send nothing
	largest int64

	stage    *progress.Stage
	received atomic.Int64
}

func newDownloader(p *project.Project, force bool, silence time.Duration) *downloader {
	return &downloader{project: p, cache: cache(p.Path(project.LibraryCache)), client: newClient(), force: force, silence: silence, largest: project.MaxLibrarySize}
}

// plan says what is to be done for each library, without asking any server.
func (d *downloader) plan(declared []project.Library) []Library {
	planned := make([]Library, len(declared))
	for i, l := range declared {
		planned[i] = Library{URL: l.Name(), Status: wouldDownload}
		if l.Mounted() {
			planned[i].File = l.Zip.Name
		}
		if _, err := parseSource(l.URL); err != nil {
			planned[i].Status, planned[i].Error = failed, err.Error()
		} else if d.tagToSend(l) != "" {
			planned[i].Status = wouldAsk
		}
	}
	return planned
}

// tagToSend returns the ETag with which the server may answer that nothing has changed, or "".
func (d *downloader) tagToSend(l project.Library) string {
	if d.force || !l.Mounted() || !isUsableTag(l.Tag) {
		return ""
	}
	return l.Tag
}

// fetchAll carries a plan out, and records in it what became of each library.
func (d *downloader) fetchAll(ctx context.Context, declared []project.Library, planned []Library) {
	defer d.client.CloseIdleConnections()
	d.stage = progress.Begin(ctx, "downloading libraries", len(declared))
	defer d.stage.End()
	d.cache.sweep()
	turns := make(chan struct{}, atOnce)
	var group sync.WaitGroup
	for i, l := range declared {
		turns <- struct{}{}
		group.Go(func() {
			defer func() { <-turns }()
			defer d.stage.Step()
			if from, err := parseSource(l.URL); err == nil { // otherwise the plan has the error
				if err := d.fetch(ctx, l, from, &planned[i]); err != nil {
					planned[i].Status, planned[i].Error = failed, from.withoutSecrets(err.Error())
				}
			}
		})
	}
	group.Wait()
}

// A passingError is a failure that another try may not have.
type passingError struct {
	error
	pause time.Duration // that the server asked for
}

func (d *downloader) fetch(ctx context.Context, l project.Library, from source, outcome *Library) error {
	for try := 1; ; try++ {
		err := d.try(ctx, l, from, outcome)
		passing, mayPass := errors.AsType[*passingError](err)
		if !mayPass {
			return err
		} else if try == mostTries {
			return fmt.Errorf("%w, after %d tries", err, mostTries)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(min(longestPause, max(passing.pause, firstPause<<(try-1)))):
		}
	}
}

func (d *downloader) try(ctx context.Context, l project.Library, from source, outcome *Library) error {
	transfer, stop := context.WithTimeoutCause(ctx, longestDownload, fmt.Errorf("it took more than %.0f minutes", longestDownload.Minutes()))
	defer stop()
	transfer, abort := context.WithCancelCause(transfer)
	defer abort(nil)
	watchdog := time.AfterFunc(d.silence, func() {
		abort(&passingError{error: fmt.Errorf("the server sent nothing for %v (--timeout waits longer)", d.silence)})
	})
	defer watchdog.Stop()

	tag := d.tagToSend(l)
	response, err := d.client.Do(from.request(transfer, tag))
	if err != nil {
		return networkFault(transfer, err)
	}
	defer response.Body.Close()
	switch {
	case response.StatusCode == http.StatusNotModified && tag != "":
		outcome.Status = unchanged
		return nil
	case response.StatusCode != http.StatusOK:
		return from.refusal(response)
	case response.ContentLength > d.largest:
		return errTooLarge
	}
	body := &watchedBody{Reader: io.LimitReader(response.Body, d.largest+1), transfer: transfer, onData: func(count int) {
		watchdog.Reset(d.silence)
		d.stage.Describe(fmt.Sprintf("%.1f MB", float64(d.received.Add(int64(count)))/1e6))
	}}
	watchdog.Reset(d.silence)
	staged, size, err := d.cache.stage(l.URL, body)
	defer staged.discard()
	if err != nil {
		return err
	} else if size > d.largest {
		return errTooLarge
	}
	if err := d.project.VerifyLibrary(ctx, string(staged)); err != nil {
		return unusable(response, err)
	}
	installed, err := d.cache.install(ctx, staged, l.URL, response.Header.Get("ETag"))
	if err == nil {
		outcome.Status, outcome.File, outcome.Bytes = downloaded, d.project.Workspace().Display(installed), size
	}
	return err
}

var errTooLarge = errors.New("it is larger than 2 GiB, the most that refold takes")

// A watchedBody tells of each piece that arrives, and says why a transfer broke.
type watchedBody struct {
	io.Reader
	transfer context.Context
	onData   func(count int)
}

func (b *watchedBody) Read(into []byte) (int, error) {
	count, err := b.Reader.Read(into)
	if b.onData(count); err != nil && !errors.Is(err, io.EOF) {
		err = networkFault(b.transfer, fmt.Errorf("the transfer was cut off: %w", err))
	}
	return count, err
}
