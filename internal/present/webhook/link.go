package webhook

import (
	"errors"
	"net/url"
	"strings"
)

// Site is the address at which people reach `loglens serve`, without a final slash. The empty one gives no links.
type Site string

// ParseSite checks the address of a site.
func ParseSite(text string) (Site, error) {
	u, err := url.Parse(text)
	if err != nil || u.Scheme != "http" && u.Scheme != "https" || u.Host == "" || strings.ContainsAny(text, "?#<>| ") {
		return "", errors.New("want an address such as https://ops.example.org/loglens")
	}
	if u.User != nil {
		return "", errors.New("it would put a password into every alert")
	}
	return Site(strings.TrimRight(u.String(), "/")), nil
}

// page returns the address of an incident's page, or "".
func (s Site) page(id string) string {
	if s == "" {
		return ""
	}
	return string(s) + "/incidents/" + url.PathEscape(id)
}

func (s Site) link(alerts []alert) []alert {
	for n := range alerts {
		alerts[n].GeneratorURL = s.page(alerts[n].Labels["incident"])
	}
	return alerts
}
