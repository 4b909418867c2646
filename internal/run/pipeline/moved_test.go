package pipeline

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/loglens/loglens/index"
	"github.com/loglens/loglens/internal/dev/testkit"
)

func TestRealLogrotateRenamesAndMoves(t *testing.T) {
	logrotate := testkit.Tool(t, "logrotate", "/usr/sbin/logrotate")
	for _, options := range []string{
		"olddir old;create", "olddir old;nocreate;compress", "olddir ../archive;copytruncate;compress;delaycompress",
		"olddir ROOT/archive;nocreate", "extension .log;create", "extension .log;copytruncate;compress",
		"extension .log;olddir old;nocreate", "extension .log;dateext;dateformat -%Y%m%d-%s;create",
	} {
		t.Run(options, func(t *testing.T) {
			root, config := t.TempDir(), filepath.Join(t.TempDir(), "logrotate.conf")
			file, rounds := root+"/heat/heat-engine.log", 4
			settings := strings.NewReplacer(";", "\n", "ROOT", root).Replace(options)
			if strings.Contains(options, "dateext") {
				rounds = 1 // the next would have the same name
			}
			write(t, config, `"`+file+"\" {\nrotate 9\n"+settings+"\n}\n")
			must(t, os.MkdirAll(root+"/heat/old", 0o755))
			must(t, os.MkdirAll(root+"/archive", 0o755))
			f := newFollower(t, root)
			for round := range rounds {
				appendTo(t, file, numbered(100*round, 100*round+50))
				if round == 2 {
					f.restart(false)
				}
				f.settle()
				appendTo(t, file, numbered(100*round+50, 100*round+100))
				if out, err := exec.Command(logrotate, "--force", "--state", config+".state", config).CombinedOutput(); err != nil {
					t.Fatalf("%v: %s", err, out)
				}
				f.settle()
				f.after(time.Minute)
			}
			appendTo(t, file, numbered(100*rounds, 100*rounds+1))
			ingest(t, f.store, "", root)
			wantStored(t, f.store, numbered(0, 100*rounds+1))
		})
	}
}

func TestFileStoredBeforeItsLogWasSeenCountsOnce(t *testing.T) {
	s, dir := index.OpenMemory(), t.TempDir()
	write(t, dir+"/old/heat-engine.log.1", numbered(0, 10))
	write(t, dir+"/heat-engine.2.log", numbered(10, 20))
	ingest(t, s, "", dir)
	write(t, dir+"/heat-engine.log", numbered(20, 30))
	ingest(t, s, "", dir)
	must(t, os.Rename(dir+"/heat-engine.log", dir+"/heat-engine.1.log"))
	ingest(t, s, "", dir)
	wantStored(t, s, numbered(0, 30))
}

func TestOverlappingTailsOfOneHostCountOnce(t *testing.T) {
	const whole, tail = "var/log/heat/heat-engine.log", "sos_strings/heat/var.log.heat.heat-engine.log.tailed"
	line := func(from, to int) string { // with an error in the overlap
		text := strings.ReplaceAll(numbered(from, to), "\n", "\n  a line with no time\n")
		return strings.Replace(text, osloLine(150, "INFO", "line 150"), osloLine(150, "ERROR", "the pump is dry"), 1)
	}
	type report struct{ file, text string }
	for name, reports := range map[string][2]report{
		"later":        {{tail, line(0, 200)}, {tail, line(100, 300)}},
		"earlier":      {{tail, line(100, 300)}, {tail, line(0, 200)}},
		"within whole": {{whole, line(0, 300)}, {tail, line(100, 200)}},
		"not marked":   {{whole, line(0, 200)}, {whole, line(100, 300)}},
		"then whole":   {{tail, line(100, 200)}, {whole, line(0, 300)}},
	} {
		for _, packed := range []bool{true, false} {
			dir, paths := t.TempDir(), []string(nil)
			for n, r := range reports {
				top := "sosreport-ctl1-2026-03-0" + string(rune('2'+n)) + "-abcdefg"
				files := []string{top + "/sos_commands/host/hostname", "ctl1\n", top + "/" + r.file, r.text}
				if paths = append(paths, filepath.Join(dir, top)); packed {
					paths[n] += ".tar"
					write(t, paths[n], tarred(files...))
					continue
				}
				write(t, filepath.Join(dir, files[0]), files[1])
				write(t, filepath.Join(dir, files[2]), files[3])
			}
			t.Run(name, func(t *testing.T) {
				together, apart, again := index.OpenMemory(), index.OpenMemory(), index.OpenMemory()
				ingest(t, again, "", paths[0])
				for range 2 {
					ingest(t, together, "", paths...)
					ingest(t, again, "", paths...)
					ingest(t, apart, "", paths[0])
					ingest(t, apart, "", paths[1])
				}
				wantStored(t, together, line(0, 300))
				wantStored(t, again, line(0, 300))
				wantStored(t, apart, line(0, 300))
				opts := options(t)
				opts.Paste = new(false)
				if other := diagnose(t, opts, paths...).OtherErrors; len(other) != 1 || other[0].Count != 1 {
					t.Errorf("other errors: %+v", other)
				}
			})
		}
	}
}

func TestExclude(t *testing.T) {
	dir, files := t.TempDir()+"/heat", []string{"a/heat-api.log", "a/heat-engine.log", "mariadb/error.log"}
	var members []string
	for n, file := range files {
		write(t, dir+"/plain/"+file, numbered(n, n+1))
		members = append(members, file, numbered(n+10, n+11))
	}
	write(t, dir+"/packed.tar", tarred(members...))
	for pattern, want := range map[string]int{
		"mariadb": 4, "mariadb/": 4, "a/*": 2, "*-api.log": 4, dir + "/plain/a": 4, "/plain": 6, "heat": 6, "*.tar": 3,
	} {
		opts := options(t)
		opts.Exclude = []string{"absent", pattern}
		if got := diagnose(t, opts, dir).Inputs; len(got) != want {
			t.Errorf("%s: read %d files, want %d", pattern, len(got), want)
		}
	}
}
