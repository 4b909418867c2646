package signatures

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/cespare/xxhash/v2"
)

// DB is an immutable set of signatures. Concurrent use is safe.
type DB struct {
	rules []*rule
	byID  map[string]*rule
	index func() *index
}

// Load returns the built-in signatures, plus those of the .yaml and .yml files
// in dirs; an element of dirs may also be one file. A rule replaces one with
// the same ID that is built in or comes from an earlier element. If a file is
// bad, the error joins one [Problem] for each fault.
//
// Built-in rules are decoded and compiled only when first needed.
func Load(dirs ...string) (*DB, error) {
	rules, err := builtinRules()
	if err != nil {
		return nil, err
	}
	var problems []Problem
	for _, dir := range dirs {
		own, found, err := readDir(dir)
		if err != nil {
			return nil, fmt.Errorf("cannot read signatures: %w", err)
		}
		problems = append(append(problems, found...), duplicates(own)...)
		rules = append(override(rules, own), own...)
	}
	db := newDB(rules)
	for _, r := range rules {
		if r.user {
			problems = append(problems, db.validate(r)...)
		}
	}
	if len(problems) > 0 {
		return nil, joinProblems(problems)
	}
	return db, nil
}

// joinProblems keeps the first problem of each field: one that cannot be decoded is also missing.
func joinProblems(problems []Problem) error {
	var errs []error
	seen := map[[3]string]bool{}
	for _, p := range problems {
		if key := [3]string{p.File, p.Rule, p.Field}; !seen[key] {
			seen[key] = true
			errs = append(errs, p)
		}
	}
	return errors.Join(errs...)
}

// override removes from rules those whose ID is in own.
func override(rules, own []*rule) []*rule {
	replaced := newDB(own).byID
	return slices.DeleteFunc(rules, func(r *rule) bool { return replaced[r.id] != nil })
}

func readDir(dir string) (rules []*rule, problems []Problem, err error) {
	files, err := Files(dir)
	if err != nil {
		return nil, nil, err
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return nil, nil, err
		}
		own, found := decodeFile(file, data, 0)
		for _, r := range own {
			r.user, r.decoded.File = true, file
		}
		rules, problems = append(rules, own...), append(problems, found...)
	}
	return rules, problems, nil
}

// Files returns the files that [Load] reads for dir. It skips hidden names, which editors and Kubernetes volumes leave
// beside the real files.
func Files(dir string) ([]string, error) {
	if info, err := os.Stat(dir); err != nil || !info.IsDir() {
		return []string{dir}, err
	}
	entries, err := os.ReadDir(dir)
	var files []string
	for _, e := range entries {
		ext := strings.ToLower(filepath.Ext(e.Name()))
		if (ext == ".yaml" || ext == ".yml") && !e.IsDir() && e.Name()[0] != '.' {
			files = append(files, filepath.Join(dir, e.Name()))
		}
	}
	return files, err
}

func newDB(rules []*rule) *DB {
	db := &DB{rules: rules, byID: make(map[string]*rule, len(rules))}
	for _, r := range rules {
		db.byID[r.id] = r
	}
	db.index = sync.OnceValue(func() *index { return newIndex(rules) })
	return db
}

// All returns every signature, sorted by ID. It decodes the whole database.
func (db *DB) All() []*Signature {
	all := make([]*Signature, len(db.rules))
	for i, r := range db.rules {
		all[i] = r.signature()
	}
	slices.SortFunc(all, func(a, b *Signature) int { return strings.Compare(a.ID, b.ID) })
	return all
}

// Get returns the signature with this ID, or nil.
func (db *DB) Get(id string) *Signature {
	if r := db.byID[id]; r != nil {
		return r.signature()
	}
	return nil
}

// Fingerprint returns a short text that changes whenever a signature does.
// Where the user's files lie makes no difference.
func (db *DB) Fingerprint() string {
	hash := xxhash.New()
	for _, r := range db.rules {
		// Neither writing to a hash nor encoding plain strings can fail.
		if r.user {
			s := *r.signature()
			s.File = ""
			_ = json.NewEncoder(hash).Encode(s)
		} else {
			_, _ = hash.WriteString(r.source)
		}
	}
	return fmt.Sprintf("%016x", hash.Sum64())
}

// Without returns a database that lacks the signatures for which drop is true.
func (db *DB) Without(drop func(*Signature) bool) *DB {
	return newDB(slices.DeleteFunc(slices.Clone(db.rules), func(r *rule) bool { return drop(r.signature()) }))
}

// TimedOut returns the IDs of the signatures that were skipped for some line,
// because their pattern took too long on it or backtracked too deep.
func (db *DB) TimedOut() []string {
	var ids []string
	for _, r := range db.rules {
		if r.timedOut.Load() {
			ids = append(ids, r.id)
		}
	}
	slices.Sort(ids)
	return ids
}
