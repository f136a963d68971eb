package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"github.com/refold/refold/internal/base/progress"
)

const (
	progressDelay    = time.Second
	progressInterval = 100 * time.Millisecond
)

// A statusLine shows on a terminal how far long work is. It needs no escape sequences, so any terminal will do.
type statusLine struct {
	to    stream
	verb  string
	meter progress.Meter

	mutex   sync.Mutex
	timer   *time.Timer // nil while nothing is to be shown
	started time.Time
	width   int // of what is on the screen
}

// watch shows the progress of work that uses the returned context and input, until it calls done.
func (v *invocation) watch(ctx context.Context, verb string) (_ context.Context, stdin io.Reader, done func()) {
	if !v.errors.terminal {
		return ctx, v.stdin, func() {}
	}
	line := &statusLine{to: v.errors, verb: verb}
	line.start()
	if stdin = v.stdin; isTerminal(stdin) {
		stdin = &keyboard{Reader: stdin, line: line}
	}
	return progress.Watch(ctx, &line.meter), stdin, line.erase
}

func (l *statusLine) start() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.started, l.timer = time.Now(), time.AfterFunc(progressDelay, l.draw)
}

func (l *statusLine) draw() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.timer == nil {
		return
	}
	text := fmt.Sprintf("%s: %s (%d s)", l.verb, &l.meter, int(time.Since(l.started).Seconds()))
	text = fmt.Sprintf("%-*s", l.width, text)
	if file, ok := l.to.Writer.(*os.File); ok {
		// A line that wraps cannot be erased.
		if columns, _, err := term.GetSize(int(file.Fd())); err == nil && columns > 0 {
			text = text[:min(len(text), columns-1)]
		}
	}
	l.width = len(text)
	fmt.Fprint(l.to, "\r"+text)
	l.timer.Reset(progressInterval)
}

func (l *statusLine) erase() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.timer != nil {
		l.timer.Stop()
	}
	if l.width > 0 {
		fmt.Fprint(l.to, "\r"+strings.Repeat(" ", l.width+len("^C"))+"\r")
	}
	l.timer, l.width = nil, 0
}

// A keyboard is standard input on a terminal, where a status line would overwrite what is typed.
type keyboard struct {
	io.Reader
	line   *statusLine
	prompt sync.Once
}

func (k *keyboard) Read(into []byte) (int, error) {
	k.prompt.Do(func() {
		k.line.erase()
		k.line.to.line("note", "reading standard input; end it with "+endOfInput)
	})
	return k.Reader.Read(into)
}
