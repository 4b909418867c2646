package embedded

import (
	"errors"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/segment"
)

// openTail sees to it that there is a tail to append to.
func (w *writer) openTail() (err error) {
	if err := w.resumeTail(); err != nil || w.tail != nil {
		return err
	}
	id := w.newFile()
	if w.tailFile, err = w.create(numbered(id, segmentSuffix), 0); err != nil {
		return err
	}
	w.tail = segment.NewWriter(w.tailFile, id)
	w.segments = append(w.segments, w.tail.Info)
	return nil
}

// resumeTail opens the tail that an earlier writer left, if any. A damaged one stays as it is, for Check to name.
func (w *writer) resumeTail() error {
	n := len(w.segments)
	if w.tail != nil || n == 0 || w.segments[n-1].Directory != 0 {
		return nil
	}
	info := w.segments[n-1]
	v := w.openSegments(w.segments[n-1:], nil)
	defer v.close()
	if v.err != nil {
		return v.err
	}
	if _, damage := v.readers[0].Contents(); damage != nil {
		return nil
	}
	file, err := w.create(numbered(info.ID, segmentSuffix), info.Size)
	if err != nil {
		return err
	}
	tail, err := segment.Resume(file, v.readers[0])
	if errors.Is(err, backend.ErrDamaged) {
		return file.Close()
	}
	w.tail, w.tailFile = tail, file
	return err
}

// syncTail makes the tail durable, and seals it if it is no longer short.
func (w *writer) syncTail() error {
	if err := w.tail.Flush(); err != nil {
		return err
	}
	if w.tail.TextSize >= maxTailText || w.tail.Info.Size >= maxTailText || w.tail.Frames() >= w.tailFrames {
		return w.sealTail()
	}
	w.segments[len(w.segments)-1] = w.tail.Info
	return w.tailFile.Sync()
}

// sealTail finishes the tail. That only appends, so readers of its committed part are not disturbed.
func (w *writer) sealTail() error {
	w.tail.Info.Loose = w.tail.Loose()
	if err := w.tail.Seal(); err != nil {
		return err
	}
	if err := w.tailFile.Sync(); err != nil {
		return err
	}
	w.segments[len(w.segments)-1] = w.tail.Info
	return w.closeTail()
}

// closeTail lets go of a tail that is synced.
func (w *writer) closeTail() error {
	file := w.tailFile
	w.tail, w.tailFile = nil, nil
	if file == nil {
		return nil
	}
	return file.Close()
}
