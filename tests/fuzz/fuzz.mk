# `make fuzz` runs each libFuzzer target in tests/fuzz/; `make fuzz-script` runs one.
# An input that fails is kept as build/fuzz/NAME-crash-*, and `build/fuzz/NAME FILE` replays it.
FUZZ_SECONDS ?= 600
FUZZ_CC ?= clang
FUZZ_TARGETS := $(patsubst tests/fuzz/%.c,fuzz-%,$(wildcard tests/fuzz/*.c))
FUZZ_LIBRARY := $(LIBRARY)

.PHONY: fuzz fuzz-tools $(FUZZ_TARGETS)

fuzz: $(FUZZ_TARGETS)

fuzz-tools:
	@bin/packaging/need-packages build fuzz

build/fuzz/obj/%.o: %.c | fuzz-tools
	@mkdir -p $(@D)
	@$(FUZZ_CC) $(AITE_CPPFLAGS) -std=gnu11 $(SANITIZE) -fsanitize=fuzzer-no-link -MMD -MP -c -o $@ $<

build/fuzz/libaite.a: $(FUZZ_LIBRARY:%.c=build/fuzz/obj/%.o)
	@$(RM) $@
	@$(AR) qcs $@ $^

$(FUZZ_TARGETS:fuzz-%=build/fuzz/%): build/fuzz/%: build/fuzz/obj/tests/fuzz/%.o build/fuzz/libaite.a
	@$(FUZZ_CC) $(SANITIZE) -fsanitize=fuzzer -o $@ $^ $(AITE_LIBS)

$(FUZZ_TARGETS): fuzz-%: build/fuzz/%
	@mkdir -p $<-corpus
	$< -max_total_time=$(FUZZ_SECONDS) -max_len=4096 -timeout=60 -print_final_stats=1 \
		-artifact_prefix=$<- $<-corpus tests/fuzz/seeds/$*
