package source

import (
	"archive/zip"
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
)

// bzipped is "hello\n" as bzip2 packs it.
const bzipped = "BZh91AY&SY\xc1\xc0\x80\xe2\x00\x00\x01A\x00\x00\x10\x02D\xa0\x000\xcd\x00\xc3F)\x97\x17rE8P\x90\xc1\xc0\x80\xe2"

func TestLayers(t *testing.T) {
	f := func(data, file, text string) {
		t.Helper()
		logs := walkStdin(t, Limits{}, data)
		if len(logs) != 1 || logs[0].Origin.File != file || logs[0].text != text || logs[0].Problem != nil {
			t.Errorf("want %s, got %.300v", file, fmt.Sprint(logs))
		}
	}
	long := strings.Repeat(line, 3000)
	f(long, "-", long)
	f(gzipped(line)+gzipped(line), "-", line+line)
	f(gzipped(line)+"\r\n\x00\x00", "-", line)
	f(xzipped(line), "-", line)
	f(zstded(line), "-", line)
	f(bzipped, "-", "hello\n")
	f("\xff\xfeh\x00i\x00\n\x00", "-", "hi\n")
	f("\x00\x00\x00\x00\x00\x00"+line, "-", "\x00\x00\x00\x00\x00\x00"+line)
	f(tarred("./a/x.log.2.gz", gzipped(long)), "-!a/x.log.2.gz", long)
	f(tarred("../../x.log", line, "y.log", "-> /etc/passwd"), "-!../../x.log", line)
	f(zipped(zip.Deflate, "etc/x.conf", long, "x.log", long), "-!x.log", long)
	f(zipped(zip.Store, "x.log", long+descriptorMagic+long, ".DS_Store", line), "-!x.log", long+descriptorMagic+long)
	f(zipped(zip.Store, "in.zip", zipped(zip.Deflate, "in.tar", zstded(tarred("x.log", line)))), "-!in.zip!in.tar!x.log", line)
}

func TestProblems(t *testing.T) {
	f := func(limits Limits, data, want string, text bool) {
		t.Helper()
		var problems []string
		read := false
		for _, log := range walkStdin(t, limits, data) {
			if read = read || log.text != ""; log.Problem != nil {
				problems = append(problems, log.Problem.Error())
			}
		}
		if len(problems) != 1 || !strings.Contains(problems[0], want) || text && !read {
			t.Errorf("want %q, got %q; text read: %v", want, problems, read)
		}
	}
	var b strings.Builder
	for i := range 20000 {
		fmt.Fprintln(&b, "line", i*i)
	}
	long := b.String()
	half := func(s string) string { return s[:len(s)/2] }
	for _, data := range []string{gzipped(long), tarred("x.log", long), xzipped(tarred("a.log", line, "x.log", long)), zipped(zip.Deflate, "x.log", long), zipped(zip.Store, "x.log", long)} {
		f(Limits{}, half(data), "truncated", true)
	}
	wrongSum := []byte(gzipped(tarred("x.log", line)))
	wrongSum[len(wrongSum)-6] ^= 1
	f(Limits{}, string(wrongSum), "corrupt", true)
	locked := []byte(zipped(zip.Deflate, "x.log", line))
	locked[6] |= zipEncrypted
	f(Limits{}, string(locked), "password-protected", false)
	f(Limits{}, "\x8c\x0d\x04\x09\x03\x02", "encrypted", false)
	f(Limits{}, gzipped(line)+"Connection closed.\n", "other data follows", true)
	f(Limits{}, "Welcome to ctl1\n"+gzipped(line), "login script", false)
	f(Limits{}, "\xff\xfe\x1f\x00\xef\x00\x08\x00a\x00", "PowerShell", false)
	if logs := walkAll(t, Options{}, unpacked(t, "x.tgz", "<!DOCTYPE html>\n")+"/x.tgz"); logs[0].Problem == nil {
		t.Error("a web page was taken for the archive's log")
	}
	f(Limits{}, "7z\xbc\xaf\x27\x1c", "7z", false)
	f(Limits{}, `{\rtf1\ansi\ansicpg1252 `+line+"}", "save it as plain text", false)
	f(Limits{}, zipped(zip.Deflate, "[Content_Types].xml", "<Types/>", "word/document.xml", line), "save it as plain text", false)
	f(Limits{}, "LPKSHHRH", "journalctl --file", false)
	noise, _ := io.ReadAll(io.LimitReader(rand.NewChaCha8([32]byte{}), 2000))
	f(Limits{}, string(noise), "binary", false)

	f(Limits{MaxDepth: 2}, gzipped(gzipped(gzipped(line))), "--max-depth", false)
	f(Limits{MaxMembers: 2}, tarred("a.tar", tarred("a", line, "b", line, "c", line), "d", line), "--max-members", true)
	f(Limits{MaxExpanded: 1 << 17}, gzipped(tarred("x.log", long, "y.log", long)), "--max-expanded", false)
	f(Limits{MaxRatio: 50}, gzipped(strings.Repeat(line, 50000)), "--max-ratio", false)
	f(Limits{MaxExpanded: 1 << 20}, gzipped(strings.Repeat("a\n", 1<<12)), "so many lines", true)
	f(Limits{}, gzipped(tarred("x.log", strings.Repeat("a\n", 1<<17), "y.log", line)), "--max-ratio", true)
	f(Limits{MaxDecoderMemory: 1 << 16}, xzipped(line), "--max-decoder-memory", false)
	f(Limits{MaxDecoderMemory: 1 << 16}, zstded(long+long), "--max-decoder-memory", false)
}

func TestUnreadableFileAsksForSudo(t *testing.T) {
	if err := explain(&os.PathError{Op: "open", Path: "x", Err: os.ErrPermission}, Limits{}); !strings.Contains(err.Error(), "sudo") || !errors.Is(err, os.ErrPermission) {
		t.Error(err)
	}
}

func FuzzWalk(f *testing.F) {
	for _, seed := range []string{
		line, bzipped, gzipped(tarred("a/x.log", line, "b", "-> a")), xzipped(line), zstded(line), tarred(sosreport...),
		zipped(zip.Deflate, sosreport...), zipped(zip.Store, "in.zip", zipped(zip.Store, "x.log", line)),
	} {
		f.Add(seed)
	}
	limits := Limits{MaxExpanded: 1 << 20, MaxMembers: 100, MaxDecoderMemory: 1 << 20}
	f.Fuzz(func(t *testing.T, data string) {
		total := 0
		for _, log := range walkStdin(t, limits, data) {
			if total += len(log.text); !strings.HasPrefix(log.Origin.File, "-") {
				t.Errorf("the file %q is not in the input", log.Origin.File)
			}
		}
		if total > 4*(len(data)+1<<20) { // UTF-16 grows when it is decoded
			t.Errorf("%d bytes came out", total)
		}
	})
}

func BenchmarkWalk(b *testing.B) {
	var text strings.Builder
	for i := range 50000 {
		fmt.Fprintf(&text, "%s %x\n", line[:len(line)-1], i*i)
	}
	archive := tarred("x.log", text.String())
	for name, data := range map[string]string{"gzip": gzipped(archive), "xz": xzipped(archive), "zstd": zstded(archive), "zip": zipped(zip.Deflate, "x.log", text.String())} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(text.Len()))
			for b.Loop() {
				walkStdin(b, Limits{}, data)
			}
		})
	}
}

// BenchmarkSmallFiles shows what the pool of buffers gains where each log is short.
func BenchmarkSmallFiles(b *testing.B) {
	for name, done := range map[string]func(*bufio.Reader){"pooled": release, "fresh": func(*bufio.Reader) {}} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				r, _ := peek(strings.NewReader(line))
				done(r)
			}
		})
	}
}
