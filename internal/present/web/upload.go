package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/loglens/loglens/incident"
	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/internal/present/web/uploads"
	"github.com/loglens/loglens/internal/present/web/view"
)

// leastPerPause is how many bytes of an upload must arrive within each Server.uploadTimeout.
const leastPerPause = 32 << 10

// pacedBody is the body of an upload, which may take as long as it likes provided that it keeps coming.
type pacedBody struct {
	io.ReadCloser
	server  *Server
	control *http.ResponseController
	// read counts all its bytes. Once it reaches due, the client gets more time.
	read, due int64
}

func (b *pacedBody) Read(p []byte) (int, error) {
	if b.read >= b.due {
		b.due = b.read + leastPerPause
		deadline := time.Now().Add(b.server.uploadTimeout)
		// Where they cannot be moved, the listener's own deadlines hold.
		_, _ = b.control.SetReadDeadline(deadline), b.control.SetWriteDeadline(deadline.Add(time.Minute))
	}
	n, err := b.ReadCloser.Read(p)
	switch b.read += int64(n); {
	case b.read > b.server.config.Limits.Size:
		return 0, b.server.uploads.TooLarge()
	case errors.Is(err, os.ErrDeadlineExceeded):
		return n, fmt.Errorf("the client sent under %d KiB in %s", leastPerPause>>10, b.server.uploadTimeout)
	}
	return n, err
}

func (s *Server) postUpload(w http.ResponseWriter, q *request) error {
	paced := *q.http
	paced.Body = &pacedBody{ReadCloser: paced.Body, server: s, control: http.NewResponseController(w)}
	form, err := paced.MultipartReader()
	if err != nil {
		return failf(http.StatusBadRequest,
			"send the logs as multipart/form-data in the field \"file\", as curl -F file=@PATH does")
	}
	u, err := s.uploads.Receive(form, paced.ContentLength)
	switch {
	case err != nil:
		// A read that timed out has ended the request's context, and the client must still be told why.
		s.fail(w, q.http, err)
		return nil
	case !forProgram(q.http):
		return q.seeOther(w, s.config.Prefix+"/uploads/"+u.ID)
	}
	w.Header().Set("Location", s.config.Prefix+"/api/v1/uploads/"+u.ID)
	return sendJSON(w, http.StatusAccepted, u)
}

func (s *Server) getUploads(w http.ResponseWriter, q *request) error {
	offset, limit := q.paging(100)
	if q.bad != nil {
		return q.bad
	}
	list, _ := s.uploads.List()
	return sendJSON(w, http.StatusOK, map[string]any{"total": len(list), "uploads": report.Window(list, offset, limit)})
}

func (s *Server) getUpload(w http.ResponseWriter, q *request) error {
	u, err := s.uploads.Get(q.id)
	if err != nil {
		return err
	}
	answer := struct {
		uploads.Upload
		Result json.RawMessage `json:"result"`
	}{Upload: u}
	if u.State != uploads.Done {
		return sendJSON(w, http.StatusOK, answer)
	}
	return s.readingUpload(w, q, func(found *incident.Report) error {
		var result bytes.Buffer
		if err := report.JSON(&result, found, false); err != nil {
			return err
		}
		answer.Result = result.Bytes()
		return sendJSON(w, http.StatusOK, answer)
	})
}

// readingUpload is reading for a route that has the upload's ID in its path.
func (s *Server) readingUpload(w http.ResponseWriter, q *request, answer func(*incident.Report) error) error {
	q.Here.Query.Set("upload", q.id)
	q.Links.Upload = q.id
	return s.reading(func(_ http.ResponseWriter, q *request) error {
		r, err := q.report()
		if err != nil {
			return err
		}
		return answer(r)
	})(w, q)
}

func (s *Server) deleteUpload(w http.ResponseWriter, q *request) error {
	if err := s.uploads.Delete(q.id, func() { s.openStores.drop(q.id) }); err != nil {
		return err
	}
	if !forProgram(q.http) {
		return q.seeOther(w, s.config.Prefix+"/")
	}
	w.WriteHeader(http.StatusNoContent)
	return nil
}

func (s *Server) uploadsPage(w http.ResponseWriter, q *request) error {
	offset, limit := q.paging(50)
	list, disk := s.uploads.List()
	shown := report.Window(list, offset, limit)
	return q.show(w, "uploads", "uploads", "Uploads", map[string]any{
		"Uploads": shown, "Disk": disk, "Limits": s.config.Limits, "Store": s.config.StoreName,
		"Pending": slices.ContainsFunc(shown, uploads.Upload.Pending),
		"Pager":   view.NewPager(q.Here, offset, limit, len(shown), offset+limit < len(list)),
	})
}

// uploadPage shows an upload's progress, and once it is done leads to the answer.
func (s *Server) uploadPage(w http.ResponseWriter, q *request) error {
	u, err := s.uploads.Get(q.id)
	if err != nil {
		return err
	}
	if u.State != uploads.Done {
		return q.show(w, "upload", "uploads", u.Name, u)
	}
	return s.readingUpload(w, q, func(found *incident.Report) error {
		if len(found.Incidents) == 1 && len(q.style().Overview(found).Gaps) == 0 {
			return q.seeOther(w, q.Links.Incident(found.Incidents[0].ID))
		}
		return q.seeOther(w, q.Links.To("/incidents"))
	})
}
