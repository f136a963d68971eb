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
	note  atomic.Pointer[string]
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

// Describe says more of how far the stage is, such as the bytes so far. Many goroutines may call it.
func (s *Stage) Describe(note string) {
	if s != nil {
		s.note.Store(&note)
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
	s := m.stage.Load()
	if s == nil {
		return "working"
	}
	described := s.label
	if s.total > 1 {
		described += fmt.Sprintf(", %d of %d done", s.done.Load(), s.total)
	}
	if note := s.note.Load(); note != nil {
		described += ", " + *note
	}
	return described
}
