package project

// Scratch returns a workspace in which to try edits out. It starts from the files as they are now, staged changes
// included, and its Changes are only those made in it. It must not move files, and w must not change while it is in use.
func (w *Workspace) Scratch() (*Workspace, error) {
	scratch := Begin(w.base, w.Dir)
	scratch.Confine, scratch.OnProject = w.Confine, w.OnProject
	if w.isView { // It has nothing staged, and other goroutines may be reading it.
		return scratch, nil
	}
	if _, err := w.Changes(); err != nil {
		return nil, err
	}
	scratch.moved = w.moved
	for folder, l := range w.listings {
		if l.cloned {
			shared := &listing{Listing: l.Listing}
			shared.once.Do(func() {})
			scratch.listings[folder] = shared
		}
	}
	for path, f := range w.files {
		isStaged := f.source != f.original
		if !isStaged && !f.named {
			continue
		}
		twin := scratch.At(path)
		if twin.named = f.named; isStaged {
			twin.Type, twin.original, twin.source = f.Type, f.source, f.source
			twin.loaded, twin.existed, twin.exists = true, f.exists, f.exists
		}
	}
	return scratch, nil
}
