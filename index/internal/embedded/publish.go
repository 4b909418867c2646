package embedded

import (
	"slices"
)

// publishSegments commits the writer's segments, which must be synced.
func (w *writer) publishSegments(changes ...change) error {
	next := w.committed.clone()
	next.segments, next.sequence = slices.Clone(w.segments), w.sequence
	return w.publish(next, changes...)
}

// publish makes next, with the changes, the manifest, and removes the files that only the old one needed.
func (w *writer) publish(next *manifest, changes ...change) error {
	w.state.apply(changes)
	for _, c := range changes {
		next.changes = withChange(next.changes, c)
	}
	if len(next.changes) > maxChanges {
		if err := w.writeState(next); err != nil {
			return err
		}
	}
	if w.newFiles {
		if err := w.fs.SyncDir(w.dir); err != nil {
			return err
		}
	}
	next.lastFile, w.newFiles = w.lastFile, false
	if err := w.replaceFile(manifestFile, next.encode()); err != nil {
		return err
	}
	old := w.committed
	w.committed = next
	needed := next.files()
	for name := range old.files() {
		if !needed[name] {
			_ = w.fs.Remove(w.path(name)) // the next writer sweeps up what stays
		}
	}
	return nil
}

// publishState commits the positions and claims in a new state file.
func (w *writer) publishState() error {
	next := w.committed.clone()
	if err := w.writeState(next); err != nil {
		return err
	}
	return w.publish(next)
}

// writeState moves all positions and claims to a new state file.
func (w *writer) writeState(next *manifest) error {
	next.state, next.changes = w.newFile(), nil
	return w.writeFile(numbered(next.state, stateSuffix), w.state.encode())
}

// newFile returns the number for a file that is about to be made.
func (w *writer) newFile() uint64 {
	w.lastFile++
	w.newFiles = true
	return w.lastFile
}
