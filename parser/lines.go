package parser

import "bytes"

// lines is a text cut into lines once, for all the steps that go through them.
type lines struct {
	text []byte
	// ends holds where each line ends, before its newline.
	ends []int
	// irregular numbers the lines that are not regular. Only they can be encoded, or be no program's.
	irregular []int
}

func (s *lines) split(text []byte) *lines {
	s.text, s.ends, s.irregular = text, s.ends[:0], s.irregular[:0]
	for start := 0; start < len(text); {
		n := bytes.IndexByte(text[start:], '\n')
		if n < 0 {
			n = len(text) - start
		}
		if !isRegular(text[start : start+n]) {
			s.irregular = append(s.irregular, len(s.ends))
		}
		s.ends, start = append(s.ends, start+n), start+n+1
	}
	return s
}

// start returns the offset of line i, counted from 0.
func (s *lines) start(i int) int {
	if i == 0 {
		return 0
	}
	return s.ends[i-1] + 1
}

func (s *lines) line(i int) []byte { return s.text[s.start(i):s.ends[i]:s.ends[i]] }

// isRegular reports whether a line starts plainly, perhaps after a label, or the time and stream that Kubernetes gives
// a whole line.
func isRegular(text []byte) bool {
	const timeLength = len("2006-01-02T15:04:05.000000000")
	if startsPlainly(text) {
		return true
	}
	_, _, text = cutLabel(text)
	if len(text) > timeLength && text[10] == 'T' && text[19] == '.' && isDigit(text[timeLength-1]) {
		if _, text = cutWord(text[timeLength:]); hasAnyPrefix(text, "stdout F ", "stderr F ") {
			text = text[len("stdout F "):]
		}
	}
	return startsPlainly(text)
}

// startsPlainly reports whether text begins like an oslo or klog line with no wrapper or colour.
func startsPlainly(text []byte) bool {
	if len(text) <= 24 {
		return false
	}
	oslo := text[10] == ' ' && text[19] == '.' && text[23] == ' ' && isDigit(text[24]) && text[4] == '-'
	return oslo || text[5] == ' ' && text[14] == '.' && text[21] == ' ' && isUpper(text[0]) && isDigit(text[1])
}
