package web

import (
	"fmt"
	"net/http"
	"slices"

	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/signatures"
)

func (s *Server) signaturesPage(w http.ResponseWriter, q *request) error {
	role, category := q.Here.Get("role"), q.Here.Get("category")
	// A browser makes one line of a pasted traceback, whose end says most.
	text := q.Here.Get("q")
	text = text[max(len(text)-4*maxQuery, 0):]
	list := report.FindSignatures(s.config.Pipeline.DB, text, func(rule *signatures.Signature) string {
		return fmt.Sprintln(rule.ID, rule.Title, rule.Why, rule.Examples.Match)
	})
	list = slices.DeleteFunc(list, func(rule *signatures.Signature) bool {
		return role != "" && role != string(rule.Role) || category != "" && category != rule.Category
	})
	body := map[string]any{"List": list, "Categories": signatures.Categories(), "Roles": report.Roles()}
	return q.show(w, "signatures", "signatures", "Signatures", body)
}

func (s *Server) signaturePage(w http.ResponseWriter, q *request) error {
	rule := s.config.Pipeline.DB.Get(q.id)
	if rule == nil {
		return failf(http.StatusNotFound, "the catalogue has no signature %q; "+
			"some findings come from the course of an operation and not from one line", q.id)
	}
	return q.show(w, "signature", "signatures", rule.ID, rule)
}
