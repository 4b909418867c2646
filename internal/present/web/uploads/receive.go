package uploads

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"os"
	"path/filepath"
	"strings"
	"time"
)

const (
	maxParts = 10_000
	// fileCost is charged for each file beyond its bytes, so that empty files are not free.
	fileCost  = 4096
	pasteName = "paste.txt"
)

// Receive spools a form's "file" and "text" fields and queues their analysis. length is the form's size in bytes,
// or negative if that is not known. After an error nothing of the upload is left.
func (d *Directory) Receive(form *multipart.Reader, length int64) (Upload, error) {
	ctx, e, err := d.admit(length)
	if err != nil {
		return Upload{}, err
	}
	in := &intake{directory: d, entry: e, ctx: ctx, upload: e.Upload}
	if err := in.spool(form); err != nil {
		close(e.settled)
		_ = d.Delete(e.ID, func() {}) // the next Open removes what this cannot
		d.working.Done()
		return Upload{}, whenFull(err)
	}
	d.change(e, func(u *Upload) { u.Files, u.Bytes = in.upload.Files, in.upload.Bytes })
	go func() {
		defer d.working.Done()
		defer close(e.settled)
		d.settle(e, d.analyse(ctx, e, in.names.arguments))
	}()
	return in.upload, nil
}

// admit gives a new upload its place in the queue.
func (d *Directory) admit(length int64) (context.Context, *entry, error) {
	d.mu.Lock()
	defer d.mu.Unlock()
	pending := 0
	for _, e := range d.entries {
		if e.Pending() {
			pending++
		}
	}
	switch {
	case length > d.limits.Size:
		return nil, nil, d.TooLarge()
	case d.ctx.Err() != nil:
		return nil, nil, fmt.Errorf("%w: the server is stopping", ErrBusy)
	case pending >= d.limits.Queue:
		return nil, nil, fmt.Errorf("%w: %d uploads are under way; try again soon, or raise --max-queue",
			ErrBusy, pending)
	case d.disk+max(length, 0) > d.limits.Disk:
		return nil, nil, errNoRoom
	}
	ctx, cancel := context.WithCancelCause(d.ctx)
	e := &entry{cancel: cancel, settled: make(chan struct{})}
	e.Upload = Upload{ID: strings.ToLower(rand.Text()[:26]), State: Queued, Created: time.Now().UTC()}
	d.entries[e.ID] = e
	d.working.Add(1)
	return ctx, e, nil
}

// TooLarge returns the error for an upload beyond Limits.Size.
func (d *Directory) TooLarge() error {
	return fmt.Errorf("%w: the limit is %d bytes; compress it, or raise --max-upload", ErrTooLarge, d.limits.Size)
}

// change alters an upload's description, but never its ID, which is read without the lock.
func (d *Directory) change(e *entry, alter func(*Upload)) {
	d.mu.Lock()
	defer d.mu.Unlock()
	alter(&e.Upload)
}

// intake is one upload on its way to disk.
type intake struct {
	directory *Directory
	entry     *entry
	ctx       context.Context
	upload    Upload
	names     names
	buffer    [64 << 10]byte
}

func (in *intake) spool(form *multipart.Reader) error {
	if err := os.MkdirAll(in.directory.path(in.upload.ID, originalDir), 0o700); err != nil {
		return err
	}
	if err := in.directory.save(in.upload); err != nil {
		return err
	}
	for range maxParts {
		part, err := form.NextPart()
		switch {
		case err == io.EOF && in.upload.Files == 0: // not errors.Is: a form that is cut short gives a wrapped EOF
			return fmt.Errorf("%w: it holds no file; send one in the multipart field \"file\"", ErrMalformed)
		case err == io.EOF:
			return in.directory.save(in.upload)
		case err != nil:
			return unreadable(err)
		}
		if field := part.FormName(); field == "file" || field == "text" {
			if err := in.take(part); err != nil {
				return err
			}
		}
	}
	return fmt.Errorf("%w: it has %d files or more; pack them in an archive", ErrTooLarge, maxParts)
}

// take writes one part to its file. An empty field with no file name is what a form sends for no choice.
func (in *intake) take(part *multipart.Part) (err error) {
	_, params, _ := mime.ParseMediaType(part.Header.Get("Content-Disposition")) // FileName would drop the folders
	n, readErr := io.ReadAtLeast(part, in.buffer[:], 1)
	if n == 0 && errors.Is(readErr, io.EOF) && params["filename"] == "" {
		return nil
	}
	name := in.names.add(cmp.Or(params["filename"], pasteName))
	if in.upload.Files++; in.upload.Files == 1 {
		in.upload.Name = in.names.arguments[0]
		in.directory.change(in.entry, func(u *Upload) { u.Name = in.upload.Name })
		if err := in.directory.save(in.upload); err != nil {
			return err
		}
	}
	path := in.directory.path(in.upload.ID, originalDir, filepath.FromSlash(name))
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	defer func() { err = cmp.Or(err, file.Close()) }()
	for {
		in.upload.Bytes += int64(n)
		if in.ctx.Err() != nil {
			return fmt.Errorf("%w: %w", ErrMalformed, context.Cause(in.ctx))
		}
		if err := in.directory.charge(in.entry, in.upload.Bytes+int64(in.upload.Files)*fileCost); err != nil {
			return err
		}
		if _, err := file.Write(in.buffer[:n]); err != nil || errors.Is(readErr, io.EOF) {
			return err
		}
		if readErr != nil {
			return unreadable(readErr)
		}
		n, readErr = part.Read(in.buffer[:])
	}
}

func unreadable(err error) error {
	if errors.Is(err, ErrTooLarge) {
		return err
	}
	return fmt.Errorf("%w: it did not arrive whole: %w", ErrMalformed, err)
}
