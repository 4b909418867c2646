package cli

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"os/exec"
	"strings"
	"syscall"
)

// page lets write print to standard output, through a pager if that is a terminal and the text overflows it.
func (a *App) page(write func(io.Writer) error) error {
	_, rows, ok := a.screen(a.Out)
	if !ok || a.common.noPager {
		return write(a.Out)
	}
	p := &pager{app: a, rows: rows}
	err := write(p)
	if errors.Is(err, syscall.EPIPE) {
		err = nil // the reader quit the pager
	}
	return errors.Join(err, p.close())
}

// pager holds text back until there is a screenful, and only then starts the pager.
type pager struct {
	app  *App
	rows int
	held bytes.Buffer
	// to is nil while text is held back.
	to   io.Writer
	wait func()
}

func (p *pager) Write(text []byte) (int, error) {
	if p.to != nil {
		return p.to.Write(text)
	}
	p.held.Write(text)
	if p.rows -= bytes.Count(text, []byte{'\n'}); p.rows > 0 {
		return len(text), nil
	}
	p.start()
	_, err := p.held.WriteTo(p.to)
	return len(text), err
}

// start sends text on to the pager, or to the terminal itself where there is none.
func (p *pager) start() {
	a := p.app
	p.to = a.Out
	command := cmp.Or(strings.TrimSpace(a.Getenv("PAGER")), "less")
	if _, err := exec.LookPath(strings.Fields(command)[0]); err != nil {
		return
	}
	cmd := exec.Command("sh", "-c", "exec "+command)
	cmd.Stdout, cmd.Stderr = a.Out, a.Err
	// F quits after a short text, R passes colour, and X leaves the text on the screen.
	cmd.Env = append(cmd.Environ(), "LESS="+strings.TrimSpace("-FRX "+a.Getenv("LESS")))
	in, err := cmd.StdinPipe()
	if err != nil || cmd.Start() != nil {
		return
	}
	a.paging.Lock()
	p.to = in
	p.wait = func() {
		_ = in.Close()
		_ = cmd.Wait() // how the pager ended is no fault of the command
		a.paging.Unlock()
	}
}

func (p *pager) close() error {
	if p.wait != nil {
		p.wait()
		return nil
	}
	_, err := p.held.WriteTo(p.app.Out)
	return err
}
