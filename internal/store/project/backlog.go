package project

// A Backlog is a Finisher that holds edits back while one verb is repeated, as each would rewrite a whole file.
type Backlog interface {
	Finisher
	// Flush stages the edits that were held back.
	Flush() error
}

// Flush stages all that is held back. Whoever runs verbs calls it before one that differs from the last.
func (w *Workspace) Flush() error {
	for _, finisher := range w.finishers {
		if backlog, holdsBack := finisher.(Backlog); holdsBack {
			if err := backlog.Flush(); err != nil {
				return err
			}
		}
	}
	return nil
}
