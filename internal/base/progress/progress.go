// Package progress lets long work say how far it is, to whoever is watching through its context.
package progress

import (
	"context"
	"fmt"
	"sync/atomic"
)

// Meter holds the stage that work is in.
type Meter struct{ stage atomic.Pointer[Stage] }

// Stage is one part of the work. A nil one, which is what unwatched work gets, does nothing.
type Stage struct {
	meter *Meter
	outer *Stage
	label string
	total int
	done  atomic.Int64
}

type meterKey struct{}

// Watch returns a context whose work reports to the meter.
func Watch(ctx context.Context, m *Meter) context.Context {
	return context.WithValue(ctx, meterKey{}, m)
}

// Begin starts a stage of so many steps, or of none that can be counted. It hides any stage around it until it ends.
func Begin(ctx context.Context, label string, total int) *Stage {
	m, watched := ctx.Value(meterKey{}).(*Meter)
	if !watched {
		return nil
	}
	s := &Stage{meter: m, outer: m.stage.Load(), label: label, total: total}
	m.stage.Store(s)
	return s
}

// Step counts one step as done. Many goroutines may call it.
func (s *Stage) Step() {
	if s != nil {
		s.done.Add(1)
	}
}

// End finishes the stage.
func (s *Stage) End() {
	if s != nil {
		s.meter.stage.Store(s.outer)
	}
}

// String describes the present stage.
func (m *Meter) String() string {
	switch s := m.stage.Load(); {
	case s == nil:
		return "working"
	case s.total > 1:
		return fmt.Sprintf("%s, %d of %d done", s.label, s.done.Load(), s.total)
	default:
		return s.label
	}
}
