package project

// Finisher is upkeep that many edits call for, and that is done once for all of them.
type Finisher interface{ Finish() error }

// Later returns the transaction's Finisher of that type, adding an empty one if need be.
// Changes runs it before anything is rendered.
func Later[T any, P interface {
	*T
	Finisher
}](w *Workspace) P {
	for _, finisher := range w.finishers {
		if found, ok := finisher.(P); ok {
			return found
		}
	}
	added := P(new(T))
	w.finishers = append(w.finishers, added)
	return added
}

func (w *Workspace) finish() error {
	for _, finisher := range w.finishers {
		if err := finisher.Finish(); err != nil {
			return err
		}
	}
	return nil
}
