package ops

import (
	"context"
	"slices"
	"sync"

	"github.com/refold/refold/internal/base/progress"
	"github.com/refold/refold/internal/store/safefile"
)

// locks is the project folders that a transaction may write in.
type locks struct {
	mutex  sync.Mutex
	roots  []string
	unlock []func()
	// recovered says what became of commits that were cut short.
	recovered []string
}

// hold locks exactly these sorted folders, and settles any commit that was cut short in them.
// Everyone locks in the same order, from nothing, so no two can wait for each other.
func (l *locks) hold(ctx context.Context, roots []string) error {
	if slices.Equal(l.roots, roots) {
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

// settle waits out, or cleans up after, a commit in the project before it is read.
func (l *locks) settle(ctx context.Context, root string) error {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if !safefile.Pending(root) || slices.Contains(l.roots, root) {
		return nil
	}
	defer l.release()
	return l.hold(ctx, []string{root})
}
