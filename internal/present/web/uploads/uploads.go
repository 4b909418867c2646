// Package uploads receives logs, analyses each upload into a store of its own, and keeps those stores.
//
// An upload is a directory named by its ID. It holds upload.json, the redacted store, and until the analysis
// ends the files as they were sent. All of it is private to the user.
package uploads

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/loglens/loglens/internal/run/pipeline"
)

// Errors to test for with errors.Is. Each is wrapped with the particulars.
var (
	ErrUnknown   = errors.New("there is no such upload")
	ErrMalformed = errors.New("the upload cannot be used")
	ErrTooLarge  = errors.New("the upload is too large")
	ErrBusy      = errors.New("the queue is full")
	ErrInUse     = errors.New("another server keeps its uploads there")
)

// State is how far an upload has come.
type State string

// The states. An upload is Queued from its first byte.
const (
	Queued  State = "queued"
	Running State = "running"
	Done    State = "done"
	Failed  State = "failed"
)

const (
	recordFile  = "upload.json"
	originalDir = "original"
	storeDir    = "store"
	interrupted = "the server stopped before this upload was analysed; send it again"
)

// Upload describes one upload at one moment.
type Upload struct {
	ID    string `json:"id"`
	State State  `json:"state"`
	Error string `json:"error"`
	// Name is that of the first file or folder, and Files counts all the files.
	Name    string    `json:"name"`
	Files   int       `json:"files"`
	Bytes   int64     `json:"bytes"`
	Created time.Time `json:"created"`
	// Progress is the percentage analysed.
	Progress   int `json:"progress"`
	Incidents  int `json:"incidents"`
	Unresolved int `json:"unresolved"`
	// Problems counts the files that could not be read to their end.
	Problems int `json:"problems"`
}

// Pending reports whether the upload has yet to be done or to fail.
func (u Upload) Pending() bool { return u.State == Queued || u.State == Running }

// Limits bound what uploads may cost. Every field must be positive.
type Limits struct {
	// Size is the most bytes in one upload, and Disk the most that all uploads together may take.
	Size, Disk int64
	// Queue is how many uploads may be pending, and Analyses how many of those may be running.
	Queue, Analyses int
}

// Directory holds the uploads in one directory. It is safe for concurrent use.
type Directory struct {
	dir     string
	limits  Limits
	options pipeline.Options
	lock    *flock.Flock
	turns   chan struct{}
	ctx     context.Context
	stop    context.CancelCauseFunc
	working sync.WaitGroup

	mu      sync.Mutex
	entries map[string]*entry
	disk    int64
}

// entry is an upload with what controls it. Upload and disk are guarded by Directory.mu.
type entry struct {
	Upload
	disk   int64
	cancel context.CancelCauseFunc
	// settled is closed once nothing writes to the upload's directory.
	settled chan struct{}
}

// Open takes charge of a directory, making it if need be. Uploads that the last server left pending
// become Failed, and their originals are deleted.
func Open(dir string, limits Limits, options pipeline.Options) (*Directory, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	d := &Directory{
		dir: dir, limits: limits, options: options, lock: flock.New(filepath.Join(dir, "lock")),
		turns: make(chan struct{}, limits.Analyses), entries: map[string]*entry{},
	}
	if locked, err := d.lock.TryLock(); !locked {
		return nil, fmt.Errorf("%s: %w", dir, cmp.Or(err, ErrInUse))
	}
	if err := d.restore(); err != nil {
		return nil, errors.Join(err, d.lock.Close())
	}
	d.ctx, d.stop = context.WithCancelCause(context.Background())
	d.refreshAll()
	return d, nil
}

func (d *Directory) restore() error {
	children, err := os.ReadDir(d.dir)
	if err != nil {
		return err
	}
	isID := regexp.MustCompile(`^[a-z2-7]{26}$`)
	for _, child := range children {
		id := child.Name()
		if !child.IsDir() || !isID.MatchString(id) {
			continue
		}
		e := &entry{cancel: func(error) {}, settled: make(chan struct{})}
		close(e.settled)
		data, err := os.ReadFile(d.path(id, recordFile))
		if errors.Is(err, fs.ErrNotExist) { // its deletion was cut short
			if err := os.RemoveAll(d.path(id)); err != nil {
				return err
			}
			continue
		}
		if err != nil || json.Unmarshal(data, &e.Upload) != nil {
			e.State, e.Error = Failed, "its "+recordFile+" cannot be read"
		}
		e.ID = id
		if e.Pending() {
			e.State, e.Error = Failed, interrupted
			if err := errors.Join(os.RemoveAll(d.path(id, storeDir)), d.save(e.Upload)); err != nil {
				return err
			}
		}
		if err := os.RemoveAll(d.path(id, originalDir)); err != nil {
			return err
		}
		e.disk = diskUse(d.path(id))
		d.entries[id], d.disk = e, d.disk+e.disk
	}
	return nil
}

// Close fails the pending uploads, deletes their originals and releases the directory.
func (d *Directory) Close() error {
	d.mu.Lock()
	d.stop(errors.New(interrupted))
	d.mu.Unlock()
	d.working.Wait()
	return d.lock.Close()
}

// Get returns one upload, or ErrUnknown.
func (d *Directory) Get(id string) (Upload, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if e := d.entries[id]; e != nil {
		return e.Upload, nil
	}
	return Upload{}, ErrUnknown
}

// List returns the uploads, the newest first, and the bytes that they take.
func (d *Directory) List() (list []Upload, disk int64) {
	d.mu.Lock()
	defer d.mu.Unlock()
	list = make([]Upload, 0, len(d.entries))
	for _, e := range d.entries {
		list = append(list, e.Upload)
	}
	slices.SortFunc(list, func(a, b Upload) int {
		return cmp.Or(b.Created.Compare(a.Created), cmp.Compare(a.ID, b.ID))
	})
	return list, d.disk
}

// Delete stops an upload if it is pending, and removes all of it. It calls release, which lets go of
// the store, when Get no longer knows the upload and before any file goes.
func (d *Directory) Delete(id string, release func()) error {
	d.mu.Lock()
	e := d.entries[id]
	delete(d.entries, id)
	d.mu.Unlock()
	if e == nil {
		return ErrUnknown
	}
	e.cancel(errors.New("it was deleted"))
	<-e.settled
	release()
	_ = d.charge(e, 0) // giving back cannot fail
	// Without its record, the next Open finishes a removal that is cut short.
	if err := os.Remove(d.path(id, recordFile)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return os.RemoveAll(d.path(id))
}

// Store returns the location of the store of an upload that is Done.
func (d *Directory) Store(u Upload) string { return d.path(u.ID, storeDir) }

func (d *Directory) path(parts ...string) string {
	return filepath.Join(d.dir, filepath.Join(parts...))
}
