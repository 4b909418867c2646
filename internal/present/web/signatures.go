package web

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/loglens/loglens/internal/present/report"
	"github.com/loglens/loglens/signatures"
)

func (s *Server) signaturesPage(w http.ResponseWriter, r *http.Request) error {
	p := s.newPage(r, "signatures", "Signatures", nil)
	words := strings.Fields(strings.ToLower(p.Here.Get("q")))
	role, category := p.Here.Get("role"), p.Here.Get("category")
	var list []*signatures.Signature
	for _, rule := range s.config.Pipeline.DB.All() {
		text := strings.ToLower(fmt.Sprintln(rule.ID, rule.Title, rule.Why, strings.Join(rule.Examples.Match, " ")))
		if (role == "" || role == string(rule.Role)) && (category == "" || category == rule.Category) &&
			!slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) }) {
			list = append(list, rule)
		}
	}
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
