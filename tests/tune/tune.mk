# make tune PAGES=FILE.ndjson.gz fits the repair ranker's weights to labelled pages.
.PHONY: tune
tune: build/tune
	@test -n "$(PAGES)" || { echo "usage: make tune PAGES=FILE.ndjson.gz" >&2; exit 2; }
	gzip -dc "$(PAGES)" | build/tune

build/tune: $(patsubst %.c,build/obj/%.o,$(wildcard tests/tune/*.c)) build/libaite.a
	@$(CC) $(LDFLAGS) -o $@ $^ $(AITE_LIBS)
