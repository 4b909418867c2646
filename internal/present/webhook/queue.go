package webhook

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/loglens/loglens/internal/run/atomicfile"
)

// queue is a directory with a file for each body still to be posted, named by its number.
// It is safe for concurrent use.
type queue struct {
	dir string

	mu      sync.Mutex
	numbers []int64
}

func openQueue(dir string) (*queue, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(dir)
	q := &queue{dir: dir}
	for _, entry := range entries {
		if n, err := strconv.ParseInt(strings.TrimSuffix(entry.Name(), ".json"), 10, 64); err == nil {
			q.numbers = append(q.numbers, n)
		}
	}
	slices.Sort(q.numbers)
	return q, err
}

func (q *queue) path(number int64) string {
	return filepath.Join(q.dir, fmt.Sprintf("%012d.json", number))
}

// put stores a body durably. Putting a number that is still queued replaces it.
func (q *queue) put(number int64, body []byte) error {
	if err := atomicfile.Write(q.path(number), body); err != nil {
		return err
	}
	q.mu.Lock()
	defer q.mu.Unlock()
	if i, found := slices.BinarySearch(q.numbers, number); !found {
		q.numbers = slices.Insert(q.numbers, i, number)
	}
	return nil
}

// first returns the lowest number, and how many are queued.
func (q *queue) first() (number int64, length int) {
	q.mu.Lock()
	defer q.mu.Unlock()
	if len(q.numbers) == 0 {
		return 0, 0
	}
	return q.numbers[0], len(q.numbers)
}

// remove takes a number off the queue. After an error it is back at the next start.
func (q *queue) remove(number int64) error {
	q.mu.Lock()
	if i, found := slices.BinarySearch(q.numbers, number); found {
		q.numbers = slices.Delete(q.numbers, i, i+1)
	}
	q.mu.Unlock()
	if err := os.Remove(q.path(number)); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
