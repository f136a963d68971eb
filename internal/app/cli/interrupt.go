package cli

import (
	"context"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// catchDelay is how long Ctrl-C may simply end a process that writes nothing.
// Catching signals takes three more threads, which most such runs are over too soon to need.
const catchDelay = 20 * time.Millisecond

// interruptible returns a context that Ctrl-C cancels from the first call of catch, or else after catchDelay.
// A second Ctrl-C ends the process at once.
func interruptible() (ctx context.Context, catch func()) {
	ctx, cancel := context.WithCancel(context.Background())
	catch = sync.OnceFunc(func() {
		signals := make(chan os.Signal, 1)
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
		go func() {
			<-signals
			signal.Stop(signals)
			cancel()
		}()
	})
	time.AfterFunc(catchDelay, catch)
	return ctx, catch
}
