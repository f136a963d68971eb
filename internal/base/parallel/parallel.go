// Package parallel spreads independent work over the processor's cores.
package parallel

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"

	"github.com/refold/refold/internal/base/progress"
)

// Each calls work with every number below n. It stops early, with an error, when ctx is done.
// The label says what the work is, to someone who waits for it.
func Each(ctx context.Context, label string, n int, work func(i int)) error {
	stage := progress.Begin(ctx, label, n)
	defer stage.End()
	var next atomic.Int64
	var group sync.WaitGroup
	var fault atomic.Pointer[string]
	for range min(n, runtime.GOMAXPROCS(0)) {
		group.Go(func() {
			defer func() { // hand a panic to the caller, who may be a server
				if cause := recover(); cause != nil {
					described := fmt.Sprintf("%v\n%s", cause, debug.Stack())
					fault.Store(&described)
				}
			}()
			for i := int(next.Add(1)) - 1; i < n && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
				work(i)
				stage.Step()
			}
		})
	}
	if group.Wait(); fault.Load() != nil {
		panic(*fault.Load())
	}
	return ctx.Err()
}
