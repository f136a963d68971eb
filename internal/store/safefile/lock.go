package safefile

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"github.com/gofrs/flock"
)

const lockRetry = 3 * time.Millisecond

// Lock waits for the exclusive right to change a project folder, and leaves nothing in it.
// The system releases the lock if the process dies.
func Lock(ctx context.Context, root string) (unlock func(), err error) {
	dir, err := realFolder(root)
	if err != nil {
		return nil, failure("lock", root, err)
	}
	if runtime.GOOS != "windows" {
		if unlock, err = acquire(ctx, flock.New(dir, flock.SetFlag(os.O_RDONLY))); err == nil {
			return unlock, nil
		}
	}
	if unlock, err = lockByProxy(ctx, dir); err != nil {
		return nil, failure("lock", root, err)
	}
	return unlock, nil
}

// lockByProxy locks a file in the user's cache, for Windows and network volumes, which cannot lock a folder.
func lockByProxy(ctx context.Context, dir string) (unlock func(), err error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		cache = os.TempDir()
	}
	locks := filepath.Join(cache, "refold", "locks")
	if err := os.MkdirAll(locks, 0o700); err != nil {
		return nil, err
	}
	name := sum([]byte(strings.ToLower(dir)))[:32]
	return acquire(ctx, flock.New(filepath.Join(locks, name), flock.SetFlag(os.O_CREATE|os.O_RDWR)))
}

func acquire(ctx context.Context, lock *flock.Flock) (unlock func(), err error) {
	if _, err := lock.TryLockContext(ctx, lockRetry); err != nil {
		return nil, err
	}
	return func() { _ = lock.Unlock() }, nil
}
