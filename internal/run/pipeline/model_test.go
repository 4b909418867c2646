package pipeline

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/index"
)

var sequences = flag.Int("sequences", 300, "how many random sequences TestModel runs")

var errFault = errors.New("no space left on device")

// faulty is a store that fails at a chosen write, and then drops what was not committed, as a kill does.
type faulty struct {
	*index.Store
	pending []*index.Batch
	drops   [][2]string
	// fuse counts down the writes until one fails. The commit that fails may have taken effect if late is set.
	fuse int
	late bool
}

func (f *faulty) blown() bool {
	f.fuse--
	return f.fuse == 0
}

func (f *faulty) Append(_ context.Context, b *index.Batch) error {
	if f.pending = append(f.pending, b); f.blown() {
		f.pending, f.drops = nil, nil
		return errFault
	}
	return nil
}

func (f *faulty) DropPosition(log, generation string) {
	f.drops = append(f.drops, [2]string{log, generation})
}

func (f *faulty) Commit(ctx context.Context) error {
	pending, drops, blown := f.pending, f.drops, f.blown()
	if f.pending, f.drops = nil, nil; blown && !f.late {
		return errFault
	}
	var err error
	for _, b := range pending {
		err = errors.Join(err, f.Store.Append(ctx, b))
	}
	for _, d := range drops {
		f.Store.DropPosition(d[0], d[1])
	}
	if err = errors.Join(err, f.Store.Commit(ctx)); err == nil && blown {
		return errFault
	}
	return err
}

// model is a service that writes a log, logrotate, and a sidecar that is killed now and then.
type model struct {
	*follower
	rng    *rand.Rand
	faults *faulty
	file   string
	// written is every line so far, and unwritten the rest of a record that is being written in pieces.
	written   strings.Builder
	unwritten string
	n         int
	rotated   int
}

func (m *model) record() string {
	m.n++
	if m.rng.IntN(5) > 0 {
		return osloLine(m.n, "INFO", fmt.Sprint("line ", m.n, strings.Repeat(" x", m.rng.IntN(3)*20)))
	}
	return osloLine(m.n, "ERROR", fmt.Sprint("failed ", m.n)) +
		fmt.Sprintf("Traceback (most recent call last):\n  File \"a.py\", line %d, in f\nValueError: %[1]d\n", m.n)
}

func (m *model) write(records int, half bool) {
	text := m.unwritten
	for range records {
		record := m.record()
		m.written.WriteString(record)
		text += record
	}
	cut := len(text)
	if half {
		cut -= m.rng.IntN(min(len(text), 120) + 1)
	}
	m.unwritten = text[cut:]
	appendTo(m.t, m.file, text[:cut])
}

// maybeRead lets the sidecar see the state in the middle of a rotation.
func (m *model) maybeRead() {
	if m.rng.IntN(3) == 0 {
		m.read(time.Duration(m.rng.IntN(700)) * time.Millisecond)
	}
}

func (m *model) read(after time.Duration) {
	m.clock = m.clock.Add(after)
	if _, err := m.Read(m.t.Context(), m.paths, true); err != nil && !errors.Is(err, errFault) {
		m.t.Fatal(err)
	} else if err != nil && m.rng.IntN(2) == 0 {
		m.kill()
	}
}

func (m *model) kill() {
	m.restart(false)
	m.Reader.store = m.faults
}

// inPieces writes a file as cp and gzip do.
func (m *model) inPieces(file, content string) {
	cut := m.rng.IntN(len(content) + 1)
	write(m.t, file, content[:cut])
	m.maybeRead()
	appendTo(m.t, file, content[cut:])
}

// shift makes room for a new ".1", as compress with delaycompress does.
func (m *model) shift() {
	for i := m.rotated; i >= 2; i-- {
		must(m.t, os.Rename(fmt.Sprintf("%s.%d.gz", m.file, i), fmt.Sprintf("%s.%d.gz", m.file, i+1)))
	}
	if m.rotated++; m.rotated > 1 {
		m.inPieces(m.file+".1.gz", gzipped(contentOf(m.t, m.file+".1")))
		m.maybeRead()
		must(m.t, os.Remove(m.file+".1"))
		must(m.t, os.Rename(m.file+".1.gz", m.file+".2.gz"))
		m.maybeRead()
	}
}

// catchUp is a Read that succeeds, before a step that leaves no copy of the file.
func (m *model) catchUp() {
	m.write(0, false)
	m.faults.fuse = 0
	m.after(0)
}

func (m *model) step() {
	switch m.rng.IntN(16) {
	case 0, 1, 2, 3:
		m.write(1+m.rng.IntN(12), false)
	case 4, 5:
		m.write(m.rng.IntN(3), true)
	case 6, 7, 8:
		m.read(time.Duration(m.rng.IntN(1000)) * time.Millisecond)
	case 9: // copytruncate
		m.write(0, false)
		m.shift()
		m.inPieces(m.file+".1", contentOf(m.t, m.file))
		if m.maybeRead(); m.rng.IntN(4) == 0 { // lines after the copy, which a Read was in time for
			m.write(1+m.rng.IntN(3), false)
			m.catchUp()
			m.after(time.Second)
		}
		must(m.t, os.Truncate(m.file, 0))
	case 10: // rename, while the writer still has the old file open
		m.write(0, true)
		m.shift()
		must(m.t, os.Rename(m.file, m.file+".1"))
		m.maybeRead()
		appendTo(m.t, m.file+".1", m.unwritten)
		m.unwritten = ""
		m.write(0, false)
	case 11: // delete and recreate, with a backlog
		m.catchUp()
		m.write(m.rng.IntN(4), false)
		must(m.t, os.Remove(m.file))
		m.write(m.rng.IntN(20), false)
		m.settle()
	case 12: // truncate with no copy, and grow again
		m.catchUp()
		must(m.t, os.Truncate(m.file, 0))
		m.write(m.rng.IntN(40), false)
		m.after(0)
	case 13:
		m.kill()
	case 14:
		m.faults.fuse, m.faults.late = 1+m.rng.IntN(4), m.rng.IntN(2) == 0
	case 15: // a long quiet, in which old positions are dropped
		m.catchUp()
		m.after(2 * forgetAfter)
	}
}

// TestModel checks that every line is stored once through random writes, rotations, failed writes and kills.
func TestModel(t *testing.T) {
	for seed := range *sequences {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			dir := t.TempDir()
			m := &model{rng: rand.New(rand.NewPCG(uint64(seed), 1)), file: filepath.Join(dir, "heat-engine.log")}
			m.follower = newFollower(t, []string{dir, m.file}[seed%2])
			m.faults = &faulty{Store: m.store}
			m.kill()
			m.catchUp()
			for range 30 {
				m.step()
			}
			m.catchUp()
			m.after(time.Minute)
			wantStored(t, m.store, m.written.String())
		})
	}
}
