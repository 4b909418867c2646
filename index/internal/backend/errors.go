package backend

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
)

// The errors that package index exports.
var (
	ErrNoStore = errors.New("no store")
	ErrLocked  = errors.New("another process is writing to the store")
	ErrDamaged = errors.New("the store is damaged")
)

// DamageError says that one part of a store cannot be read. It wraps ErrDamaged.
type DamageError struct {
	// Part names the file.
	Part  string
	Cause error
}

func (e *DamageError) Error() string { return fmt.Sprintf("%s is damaged: %v", e.Part, e.Cause) }

func (e *DamageError) Unwrap() error { return ErrDamaged }

// Damage collects the damaged parts that an operation went round. The zero value is ready, and safe for concurrent use.
type Damage struct {
	mu    sync.Mutex
	parts map[string]bool
}

// Note records err and returns nil if it is a DamageError. Any other it returns.
func (d *Damage) Note(err error) error {
	damage, ok := errors.AsType[*DamageError](err)
	if !ok {
		return err
	}
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.parts == nil {
		d.parts = map[string]bool{}
	}
	d.parts[damage.Part] = true
	return nil
}

// Err returns an error that names the parts noted, or nil.
func (d *Damage) Err() error {
	d.mu.Lock()
	defer d.mu.Unlock()
	if len(d.parts) == 0 {
		return nil
	}
	return fmt.Errorf("%w: part of %s could not be read and was left out; run `loglens store rebuild`",
		ErrDamaged, strings.Join(slices.Sorted(maps.Keys(d.parts)), ", "))
}
