package signatures

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const (
	draftWords   = 14  // of the message that a drafted pattern covers
	draftExample = 600 // bytes
)

// variablePart finds what differs between two occurrences of one message. Each group is one kind.
const variablePart = `(?i)(?P<url>\b[a-z][a-z0-9+]*://[^\s"'\\]*[^\s"'\\.,:;)])` +
	`|(?P<id>\b(?:req-)?[0-9a-f]{8}(?:-?[0-9a-f]{4}){3}-?[0-9a-f]{12}\b)` +
	`|(?P<address>\b\d+(?:\.\d+){3}(?:[:/]\d+)?\b)` +
	`|(?P<quoted>\\*"[^"\s]{1,80}"|\B'[^'\s]{1,80}'|\[redacted\])` +
	`|(?P<path>\B/[\w./-]*\w)` +
	`|(?P<name>\b[a-z][\w.]*(?:-[\w.]+)*-[a-z_.]*\d[\w.-]*\b|\b[a-z][\w.]*\d[\w.]*(?:-[\w.]+)+\b` +
	`|\b[a-z_]+\d+[a-z]*\.[\w.-]*\w|\b[a-z]+\d+\b|\b\d+[a-f][0-9a-f]{4,}\b)` +
	`|(?P<number>\b\d+(?:\.\d+)*)`

// wrappers finds the clauses that Heat, Python and Go put before a reason, and those that clients put after it.
const wrappers = `^.*(?:\bresources(?:\.[\w.-]+|\[\d+\])+|\b[\w.]*[a-z](?:Error|Exception|Failure)` +
	`|Resource [A-Z]+ failed|Stack [A-Z]+ FAILED \(\S+\))\s*:\s+` +
	`|^(?:(?:Reconciler error|(?:[Ff]ailed|[Uu]nable) to [^:]{1,80})\s*:\s+)+` +
	`|(?: \((?:HTTP \d+|Request-ID\s*:\s*\S+)\))+$`

// termPart finds the words with a digit that are no names.
const termPart = `(?i)^(?:ipv[46]|sha\d+|md5|x509|base64|utf8|v\d|ec2|s3|l[2347]|ext4` +
	`|amd64|arm64|oauth2|http2|qcow2|python3)$`

// Draft returns a signature file with one cause rule for a line of a message,
// whose IDs, numbers and names are generalised. The file loads as it is, and
// passes [DB.Check] once its TODO sentences are written. category may be empty.
func (db *DB) Draft(line, category string) (string, error) {
	blank := func(c rune) bool { return c == ' ' || !unicode.IsPrint(c) }
	line = strings.Join(strings.FieldsFunc(strings.ToValidUTF8(line, " "), blank), " ")
	message := line
	if inner := regexp.MustCompile(wrappers).ReplaceAllString(line, ""); strings.Count(inner, " ") >= 2 {
		message = inner
	}
	d := draft{used: map[string]int{}}
	d.read(message)
	pattern := strings.TrimSuffix(d.pattern.String(), `\s*:\s*`)
	required := readNeeds(nil, pattern)
	if required[0].strength < usableLiteral {
		return "", errors.New("the line has no fixed words to make a pattern from")
	}
	if len(line) > draftExample {
		line = strings.ToValidUTF8(message[:min(len(message), max(draftExample, d.covered+1))], "")
	}
	if !slices.Contains(Categories(), category) {
		category = "invalid-config"
	}
	explains := ""
	if rivals := db.matching(line); len(rivals) > 0 {
		if i := slices.IndexFunc(rivals, func(id string) bool { return db.byID[id].role == Noise }); i >= 0 {
			return "", fmt.Errorf("the noise rule %s matches the line, and always wins; "+
				"replace it with a narrower rule of the same ID", rivals[i])
		}
		explains = "  explains: [" + strings.Join(rivals, ", ") + "]  # these match the line too\n"
	}
	title := strings.TrimRight(d.title.String(), " .,:;")
	nearMiss := strings.TrimSpace(required.appendKeys(nil)[0][:required[0].strength/2])
	return fmt.Sprintf(draftFile, db.freeID(d.words),
		strings.Join(Categories()[:8], ", "), strings.Join(Categories()[8:], ", "), category,
		yamlQuote(pattern), yamlQuote(title), explains, yamlQuote(line), yamlQuote(nearMiss)), nil
}

const draftFile = `- id: %s
  role: cause  # or symptom, or noise
  # By what the fix is: %s,
  # %s.
  category: %s
  match: %s
  title: %s
  why: 'TODO say what this means, for someone who has never met it.'
  check: ['TODO give a read-only command that confirms it']
  fix: ['TODO say what to change, and who can.']
%s  examples:
    match: [%s]
    no_match: [%s]  # better: a similar line that means something else
`

// A draft is the pattern and title made from the start of a message.
type draft struct {
	pattern, title strings.Builder
	words          []string       // the fixed ones
	used           map[string]int // group names
	covered        int            // bytes of the message
}

func (d *draft) read(message string) {
	re, term := regexp.MustCompile(variablePart), regexp.MustCompile(termPart)
	for _, m := range re.FindAllStringSubmatchIndex(message, -1) {
		if term.MatchString(message[m[0]:m[1]]) {
			continue
		}
		if !d.fixed(message[d.covered:m[0]]) {
			return
		}
		group := 1
		for m[2*group] < 0 {
			group++
		}
		d.variable(re.SubexpNames()[group], message[m[0]:m[1]])
		if d.covered = m[1]; d.covered > draftExample {
			return
		}
	}
	d.fixed(strings.TrimRight(message[d.covered:], " ."))
}

// fixed adds plain text, and reports whether there is room for more.
func (d *draft) fixed(text string) bool {
	room, length := true, 0
	for word := range strings.SplitAfterSeq(text, " ") {
		length += len(word)
		if word = strings.TrimFunc(word, func(c rune) bool { return !unicode.IsLetter(c) }); word != "" {
			d.words = append(d.words, strings.ToLower(word))
		}
		if room = len(d.words) < draftWords && length < draftExample/2; !room {
			text = strings.TrimRight(strings.ToValidUTF8(text[:min(length, draftExample/2)], ""), " .,")
			break
		}
	}
	d.covered += len(text)
	// Heat re-spaces the colons of a nested reason.
	colons := strings.NewReplacer(" : ", `\s*:\s*`, ": ", `\s*:\s*`, ":", `\s*:\s*`)
	d.pattern.WriteString(colons.Replace(regexp.QuoteMeta(text)))
	d.title.WriteString(strings.NewReplacer("{", "(", "}", ")", "`", "'", "[[", "[").Replace(text))
	return room
}

func (d *draft) variable(kind, text string) {
	bodies := map[string]string{"id": `[\w-]+`, "number": `\d+(?:\.\d+)*`, "name": `[\w.-]{0,200}\w`}
	body := cmp.Or(bodies[kind], `\S{0,500}[^\s.,:;)"'\\]`)
	format := "(?<%s>%s)"
	if kind == "quoted" {
		kind, body = "name", `\S{1,200}`
		if text[0] != '[' {
			body, format = `[^"']{1,200}?`, `\\*["'](?<%s>%s)\\*["']`
		}
		if strings.Count(text, "'")+strings.Count(text, `"`) > 2 {
			body = `.{1,200}?`
		}
	}
	if d.used[kind]++; d.used[kind] > 1 {
		kind += strconv.Itoa(d.used[kind])
	}
	fmt.Fprintf(&d.pattern, format, kind, body)
	d.title.WriteString("{" + kind + "}")
}

// freeID makes an ID from the first words, which no rule has yet.
func (db *DB) freeID(words []string) string {
	parts := []string{"local"}
	for _, w := range words {
		if len(parts) <= 4 && len(w) > 2 && w != "the" && strings.Trim(w, "abcdefghijklmnopqrstuvwxyz") == "" {
			parts = append(parts, w)
		}
	}
	base := strings.Join(parts, "-")
	id := base
	for n := 2; db.byID[id] != nil; n++ {
		id = base + "-" + strconv.Itoa(n)
	}
	return id
}

// matching returns the IDs of all the rules that match a line.
func (db *DB) matching(line string) (ids []string) {
	for _, c := range db.candidates("", line) {
		ids = append(ids, c.rule.id)
	}
	slices.Sort(ids)
	return ids
}

func yamlQuote(s string) string { return "'" + strings.ReplaceAll(s, "'", "''") + "'" }
