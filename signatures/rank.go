package signatures

import (
	"cmp"
	"slices"
	"strings"
)

// best picks among the rules that matched one line, as [DB.Match] describes.
// A tie goes to the user's rule, then to the first ID.
func best(candidates []candidate) candidate {
	return slices.MinFunc(candidates, func(a, b candidate) int {
		return cmp.Or(
			preferTrue(a.rule.role == Noise, b.rule.role == Noise),
			preferTrue(!explained(a, candidates), !explained(b, candidates)),
			preferTrue(a.rule.role == Cause, b.rule.role == Cause),
			preferTrue(!a.rule.signature().Generic, !b.rule.signature().Generic),
			cmp.Compare(b.start, a.start),
			cmp.Compare(b.end, a.end),
			preferTrue(a.rule.user, b.rule.user),
			strings.Compare(a.rule.id, b.rule.id),
		)
	})
}

func explained(c candidate, candidates []candidate) bool {
	return slices.ContainsFunc(candidates, func(other candidate) bool {
		return slices.Contains(other.rule.signature().Explains, c.rule.id)
	})
}

// class orders noise, specific causes, generic causes and symptoms.
func (r *rule) class() int {
	switch {
	case r.role == Noise:
		return 0
	case r.role != Cause:
		return 3
	case r.signature().Generic:
		return 2
	}
	return 1
}

// outranked reports whether best would pick the same whether or not r matches:
// a candidate that nothing can explain is of a better class, and r explains none of its rivals.
func outranked(r *rule, candidates []candidate, tries []try) bool {
	explains := func(a, b *rule) bool { return slices.Contains(a.signature().Explains, b.id) }
	return slices.ContainsFunc(candidates, func(c candidate) bool {
		return c.rule.class() < r.class() && !slices.ContainsFunc(tries, func(t try) bool {
			return explains(t.rule, c.rule) || explains(r, t.rule) && t.rule.class() <= c.rule.class()
		})
	})
}

func preferTrue(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
