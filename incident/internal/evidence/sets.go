package evidence

import "slices"

// AddLowest adds item to a sorted set that keeps only its limit lowest items, whatever order they come in.
func AddLowest[T any](set []T, item T, limit int, compare func(a, b T) int) []T {
	i, found := slices.BinarySearchFunc(set, item, compare)
	if found || i >= limit {
		return set
	}
	set = slices.Insert(set, i, item)
	return set[:min(len(set), limit)]
}

// Without returns a new map that lacks the entries to drop: deleting from the old one would never shrink it.
func Without[K comparable, V any](m map[K]V, drop func(K, V) bool) map[K]V {
	kept := map[K]V{}
	for key, value := range m {
		if !drop(key, value) {
			kept[key] = value
		}
	}
	return kept
}
