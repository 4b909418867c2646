package opensearch

// formatVersion changes whenever an older program would misread the indices, or the blocks and events in them.
const formatVersion = 1

// templates returns the index templates by name. A field is indexed, or has values to sort by, only where that is used.
func (s *Store) templates() map[string]object {
	var (
		opaque  = object{"type": "binary"}
		long    = object{"type": "long"}
		keyword = object{"type": "keyword"}
		lookup  = object{"type": "keyword", "doc_values": false}
		unused  = object{"type": "keyword", "index": false, "doc_values": false}
	)
	template := func(pattern string, fields object) object {
		mappings := object{"_meta": object{"loglens_format": formatVersion}, "dynamic": "strict", "properties": fields}
		if fields["tokens"] != nil {
			mappings["_source"] = object{"excludes": []string{"tokens", "labels"}}
		}
		return object{
			"index_patterns": []string{pattern}, "version": formatVersion, "priority": 8427,
			"template": object{"mappings": mappings, "settings": object{
				"number_of_shards": 1, "auto_expand_replicas": "0-1",
				// Trim goes by sizes, which would otherwise be ten seconds old.
				"store.stats_refresh_interval": "0s",
			}},
		}
	}
	return map[string]object{
		s.prefix + "-records": template(s.dayIndex("*"), object{
			"id": keyword, "batch": lookup, "stream": lookup, "file": lookup, "labels": lookup,
			"start": long, "first_line": long, "last_line": long, "oldest": long, "newest": long,
			// The writer splits and folds the text, so the server's idea of a letter or of case never counts.
			"tokens": object{"type": "text", "analyzer": "whitespace", "index_options": "docs", "norms": false},
			"meta":   object{"type": "binary", "doc_values": true},
			"body":   opaque, "events": opaque,
		}),
		s.journalIndex(): template(s.journalIndex(), object{
			"format": long, "store": unused, "number": long, "floor": long, "nonce": unused,
			"batches": lookup, "last_day": keyword, "logs": keyword, "positions": opaque,
		}),
		s.stateIndex(): template(s.stateIndex(), object{"nonce": unused, "claimed": long, "report": opaque}),
	}
}
