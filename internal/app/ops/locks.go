package ops

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"sync"

	"github.com/refold/refold/internal/base/progress"
	"github.com/refold/refold/internal/store/project"
	"github.com/refold/refold/internal/store/safefile"
)

// locks is the project folders that a transaction may write in.
type locks struct {
	mutex  sync.Mutex
	roots  []string
	unlock []func()
	// recovered says what became of commits that were cut short.
	recovered []string
	// deferred is set between the calls of a Session, which holds no lock then.
	deferred bool
}

// hold locks these sorted folders, unless it has them all, and settles any commit that was cut short in them.
// Everyone locks in the same order, from nothing, so no two can wait for each other.
func (l *locks) hold(ctx context.Context, roots []string) error {
	if !slices.ContainsFunc(roots, func(root string) bool { return !slices.Contains(l.roots, root) }) {
		return nil
	}
	l.release()
	defer progress.Begin(ctx, "waiting for another refold to finish", 0).End()
	for _, root := range roots {
		unlock, err := safefile.Lock(ctx, root)
		if err != nil {
			return err
		}
		l.roots, l.unlock = append(l.roots, root), append(l.unlock, unlock)
		message, err := safefile.Recover(root)
		if err != nil {
			return err
		}
		if message != "" {
			l.recovered = append(l.recovered, message)
		}
	}
	return nil
}

func (l *locks) release() {
	for _, unlock := range l.unlock {
		unlock()
	}
	l.roots, l.unlock = nil, nil
}

// errStartOver says that a project was locked just now, so what was read before may be out of date.
var errStartOver = errors.New("the project must be read again")

// claim locks a project before the call goes on, and then has the call start over. It is a call's Claim.
func (s *transaction) claim(p *project.Project) error {
	root, err := filepath.EvalSymlinks(p.Root)
	if s.claims = true; err != nil || s.options.DryRun || s.locks.deferred || slices.Contains(s.locks.roots, root) {
		return nil // A project that is not on the disk yet has no other writers.
	}
	if err := s.locks.hold(s.ctx, slices.Sorted(slices.Values(append([]string{root}, s.locks.roots...)))); err != nil {
		return err
	}
	return errStartOver
}

// settle runs before a project is read. It waits for a commit that is under way, or recovers one that was cut short.
func (l *locks) settle(ctx context.Context, root string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !safefile.Pending(root) || slices.Contains(l.roots, root) {
		return nil
	}
	defer l.release()
	return l.hold(ctx, []string{root})
}
