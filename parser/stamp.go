package parser

import (
	"encoding/binary"
	"strings"
	"time"
)

// stamp is a time as a log writes it, perhaps with no year or zone. The zero stamp is no time.
type stamp struct {
	second, nanos int32 // since midnight, and since that second
	offset        int32 // seconds east of UTC, if zoned
	year          int16 // zero if the log gives none
	month, day    uint8
	digits        uint8 // of the fraction
	zoned         bool
}

func (s *stamp) valid() bool { return s.month != 0 }

func (s *stamp) setDate(year, month, day int) bool {
	if year < 0 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31 {
		return false
	}
	s.year, s.month, s.day = int16(year), uint8(month), uint8(day)
	return true
}

// Each cut method reads one notation from the start of b. After a failure the stamp's content means nothing.

// cutClock reads "15:04:05" and any fraction.
func (s *stamp) cutClock(b []byte) ([]byte, bool) {
	if len(b) < 8 {
		return b, false
	}
	hour, minute, second := threePairs(b, ':')
	if hour > 23 || minute > 59 || second > 60 {
		return b, false
	}
	s.second = int32(hour*3600 + minute*60 + min(second, 59))
	s.nanos, s.digits, s.offset, s.zoned = 0, 0, 0, false
	if len(b) < 10 || (b[8] != '.' && b[8] != ',') || !isDigit(b[9]) {
		return b[8:], true
	}
	n, nanos := 0, int32(0)
	for _, c := range head(b[9:], 9) {
		if !isDigit(c) {
			break
		}
		n, nanos = n+1, nanos*10+int32(c-'0')
	}
	s.digits, s.nanos = uint8(n), nanos*fractionUnits[n]
	return b[9+n:], true
}

// threePairs reads eight bytes such as "15:04:05" at once. If they are anything else, each number is too large.
func threePairs(b []byte, separator byte) (first, second, third int) {
	const zeros, separators = 0x3030_0030_3000_3030, 0x0000_0100_0001_0000
	const limits, highBits = 0x7676_7f76_767f_7676, 0x8080_8080_8080_8080 // a digit may be 9, a separator only 0
	digits := binary.LittleEndian.Uint64(b) ^ (zeros | separators*uint64(separator))
	if (digits|(digits+limits))&highBits != 0 {
		return 100, 100, 100
	}
	pairs := digits*10 + digits>>8
	return int(byte(pairs)), int(byte(pairs >> 24)), int(byte(pairs >> 48))
}

// cutShortClock is cutClock for an hour of one digit.
func (s *stamp) cutShortClock(b []byte) ([]byte, bool) {
	padded := [len("03:04:05.000000000")]byte{'0'}
	n := 1 + copy(padded[1:], b)
	rest, ok := s.cutClock(padded[:n])
	if !ok {
		return b, false
	}
	return b[n-len(rest)-1:], true
}

var fractionUnits = [...]int32{1e9, 1e8, 1e7, 1e6, 1e5, 1e4, 1e3, 100, 10, 1}

// cutZone reads "Z", "+0100" or "+01:00", if b starts with one.
func (s *stamp) cutZone(b []byte) []byte {
	if hasPrefix(b, "Z") {
		s.zoned = true
		return b[1:]
	}
	if len(b) < 5 || (b[0] != '+' && b[0] != '-') {
		return b
	}
	n := 5
	if b[3] == ':' && len(b) > 5 {
		n = 6
	}
	hours, minutes := twoDigits(b, 1), twoDigits(b, n-2)
	if uint(hours) > 14 || uint(minutes) > 59 {
		return b
	}
	s.zoned, s.offset = true, int32(hours*3600+minutes*60)
	if b[0] == '-' {
		s.offset = -s.offset
	}
	return b[n:]
}

// cutZoneName reads an abbreviation such as " UTC". Any but UTC is ambiguous, and leaves the stamp with no zone.
func (s *stamp) cutZoneName(b []byte) []byte {
	name, rest := cutWord(skipSpace(b))
	if len(name) < 3 || len(name) > 5 || (!isUpper(name[0]) && name[0] != '+' && name[0] != '-') {
		return skipSpace(b)
	}
	s.zoned = string(name) == "UTC" || string(name) == "GMT"
	return rest
}

// cutISO reads "2006-01-02 15:04:05", also with a T, slashes, a fraction, a zone or MariaDB's space-padded hour.
func (s *stamp) cutISO(b []byte) ([]byte, bool) {
	if len(b) < 19 || (b[4] != '-' && b[4] != '/') || (b[10] != ' ' && b[10] != 'T') {
		return b, false
	}
	year, month, day := threePairs(b[2:], b[4])
	if century := twoDigits(b, 0); century < 19 || !s.setDate(century*100+year, month, day) {
		return b, false
	}
	if b[11] == ' ' {
		return s.cutShortClock(b[12:])
	}
	rest, ok := s.cutClock(b[11:])
	if ok && len(rest) > 0 && rest[0] != ' ' {
		rest = s.cutZone(rest)
	}
	return rest, ok
}

// nameIndex returns the position, from 1, of b's first three bytes among names, or 0.
func nameIndex(names string, b []byte) int {
	if len(b) < 3 || !isUpper(b[0]) {
		return 0
	}
	if i := strings.Index(names, string(b[:3])); i >= 0 {
		return i/3 + 1
	}
	return 0
}

func monthOf(b []byte) int { return nameIndex("JanFebMarAprMayJunJulAugSepOctNovDec", b) }

func skipWeekday(b []byte) ([]byte, bool) {
	if len(b) > 4 && b[3] == ' ' && nameIndex("MonTueWedThuFriSatSun", b) > 0 {
		return b[4:], true
	}
	return b, false
}

// cutSyslog reads "Jan  2 15:04:05".
func (s *stamp) cutSyslog(b []byte) ([]byte, bool) {
	if len(b) < 14 || b[3] != ' ' {
		return b, false
	}
	day, rest, _ := cutNumber(skipSpace(b[4:]))
	if !s.setDate(0, monthOf(b), day) {
		return b, false
	}
	return s.cutClock(skipSpace(rest))
}

// cutCtime reads "Mon Jan  2 15:04:05 2006", also with a zone's name before the year.
func (s *stamp) cutCtime(b []byte) ([]byte, bool) {
	rest, _ := skipWeekday(b)
	rest, ok := s.cutSyslog(rest)
	if !ok {
		return b, false
	}
	year, rest, _ := cutNumber(s.cutZoneName(rest))
	return rest, year >= 1900 && s.setDate(year, int(s.month), int(s.day))
}

// cutCommonLog reads "02/Jan/2006:15:04:05 -0700", also with a space before the clock and no zone.
func (s *stamp) cutCommonLog(b []byte) ([]byte, bool) {
	if len(b) < 20 || b[2] != '/' || b[6] != '/' {
		return b, false
	}
	year, _, _ := cutNumber(b[7:11])
	if year < 1900 || !s.setDate(year, monthOf(b[3:]), twoDigits(b, 0)) {
		return b, false
	}
	rest, ok := s.cutClock(b[12:])
	return s.cutZone(skipSpace(rest)), ok
}

// cutEpoch reads a decimal count since 1970. Its size tells seconds from milli-, micro- and nanoseconds.
func (s *stamp) cutEpoch(b []byte) ([]byte, bool) {
	whole := 0
	for whole < len(b) && isDigit(b[whole]) {
		whole++
	}
	scientific := whole == 1 && (hasSuffix(b, "e+09") || hasSuffix(b, "e9"))
	if !scientific && (whole < 10 || whole > 19 || whole%3 != 1) {
		return b, false
	}
	// Whatever the unit, the first ten digits are seconds. A float holds no more than microseconds.
	var micros int64
	i, n := 0, 0
	for ; i < len(b) && (isDigit(b[i]) || (i == whole && b[i] == '.')); i++ {
		if b[i] != '.' && n < 16 {
			micros, n = micros*10+int64(b[i]-'0'), n+1
		}
	}
	for ; n < 16; n++ {
		micros *= 10
	}
	t := time.UnixMicro(micros).UTC()
	year, month, day := t.Date()
	*s = stamp{second: int32(t.Unix() % secondsADay), nanos: int32(t.Nanosecond()), zoned: true}
	return b[i:], s.setDate(year, int(month), day)
}
