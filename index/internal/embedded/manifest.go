package embedded

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"github.com/loglens/loglens/index/internal/backend"
	"github.com/loglens/loglens/index/internal/segment"
	"github.com/loglens/loglens/index/internal/wire"
	"github.com/loglens/loglens/internal/varint"
)

// manifest says what is committed. Once written it does not change.
type manifest struct {
	// identity is random, and tells a store from an earlier one in the same place.
	identity uint64
	// lastFile and sequence are the highest numbers given to a file and to events.
	lastFile, sequence uint64
	// segments are in the order of writing. The last is the tail if it has no directory.
	segments []segment.Info
	// state numbers the file of positions and claims, or is zero. changes come on top of it.
	state   uint64
	changes []change
}

func (m *manifest) clone() *manifest {
	c := *m
	c.segments, c.changes = slices.Clone(m.segments), slices.Clone(m.changes)
	return &c
}

// files returns the names of the numbered files that the manifest needs.
func (m *manifest) files() map[string]bool {
	names := map[string]bool{}
	if m.state != 0 {
		names[numbered(m.state, stateSuffix)] = true
	}
	for _, info := range m.segments {
		names[numbered(info.ID, segmentSuffix)] = true
	}
	return names
}

func (m *manifest) encode() []byte {
	var data []byte
	for _, n := range [...]uint64{m.identity, m.lastFile, m.sequence, m.state, uint64(len(m.segments))} {
		data = binary.AppendUvarint(data, n)
	}
	for i := range m.segments {
		data = m.segments[i].Append(data)
	}
	return twice(appendChanges(data, m.changes))
}

func decodeManifest(data []byte) (*manifest, error) {
	r := varint.NewReader(eitherCopy(data))
	m := &manifest{identity: r.Uint(), lastFile: r.Uint(), sequence: r.Uint(), state: r.Uint()}
	for range r.Count() {
		m.segments = append(m.segments, segment.ReadInfo(&r))
	}
	m.changes = readChanges(&r)
	return m, r.Err()
}

// readManifest reads what is committed now. A store with neither manifest nor segment is empty.
func (s *Store) readManifest() (*manifest, error) {
	data, err := s.readFile(manifestFile)
	if errors.Is(err, fs.ErrNotExist) {
		ids, listErr := s.fileIDs(segmentSuffix)
		if listErr != nil || len(ids) == 0 {
			return new(manifest), listErr
		}
		// The manifest comes before the first segment, so unless it is lost it is there by now.
		if data, err = s.readFile(manifestFile); errors.Is(err, fs.ErrNotExist) {
			return nil, s.unusable(manifestFile)
		}
	}
	if err != nil {
		return nil, err
	}
	m, err := decodeManifest(data)
	if err != nil {
		return nil, s.unusable(manifestFile)
	}
	return m, nil
}

// errUnusable marks damage that cannot be gone round. It is no ErrDamaged, since no partial result comes with it.
var errUnusable = errors.New("is damaged or missing; run `loglens store rebuild`")

func (s *Store) unusable(name string) error { return fmt.Errorf("%s %w", s.path(name), errUnusable) }

// fileIDs returns the numbers of the files with a suffix, in order.
func (s *Store) fileIDs(suffix string) (ids []uint64, err error) {
	entries, err := fs.ReadDir(s.fs, s.dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w at %s any more", backend.ErrNoStore, s.dir)
	}
	for _, entry := range entries {
		id, err := strconv.ParseUint(strings.TrimSuffix(entry.Name(), suffix), 10, 64)
		if err == nil && entry.Name() == numbered(id, suffix) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids, err
}

// twice returns two checksummed copies of data, for the small files that cannot be made again from the others.
func twice(data []byte) []byte {
	data = binary.LittleEndian.AppendUint32(data, wire.Checksum(data))
	return append(data, data...)
}

// eitherCopy returns a sound copy of what twice was given, or nil.
func eitherCopy(file []byte) []byte {
	for _, half := range [...][]byte{file[:len(file)/2], file[len(file)/2:]} {
		if n := len(half) - 4; n > 0 && wire.Checksum(half[:n]) == binary.LittleEndian.Uint32(half[n:]) {
			return half[:n]
		}
	}
	return nil
}

// bothCopies reports whether the file is just as twice made it.
func bothCopies(file []byte) bool {
	return eitherCopy(file) != nil && bytes.Equal(file[:len(file)/2], file[len(file)/2:])
}
