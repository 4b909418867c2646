package web

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/signatures"
)

func (s *Server) signaturesPage(w http.ResponseWriter, r *http.Request) error {
	p := s.newPage(r, "signatures", "Signatures", nil)
	role, category := p.Here.Get("role"), p.Here.Get("category")
	// A browser makes one line of a pasted traceback, whose end says most.
	text := p.Here.Get("q")
	text = text[max(len(text)-4*maxQuery, 0):]
	list := report.FindSignatures(s.config.Pipeline.DB, text, func(rule *signatures.Signature) string {
		return fmt.Sprintln(rule.ID, rule.Title, rule.Why, rule.Examples.Match)
	})
	list = slices.DeleteFunc(list, func(rule *signatures.Signature) bool {
		return role != "" && role != string(rule.Role) || category != "" && category != rule.Category
	})
	p.Body = map[string]any{"List": list, "Categories": signatures.Categories(), "Roles": report.Roles()}
	return s.show(w, http.StatusOK, "signatures", p)
}

func (s *Server) signaturePage(w http.ResponseWriter, r *http.Request) error {
	rule := s.config.Pipeline.DB.Get(r.PathValue("id"))
	if rule == nil {
		return failf(http.StatusNotFound, "the catalogue has no signature %q; "+
			"some findings come from the course of an operation and not from one line", r.PathValue("id"))
	}
	return s.show(w, http.StatusOK, "signature", s.newPage(r, "signatures", rule.ID, rule))
}
