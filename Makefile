# Everything is built under build/, which has the same shape as an installed tree.
VERSION := $(shell cat VERSION)
PACKAGES := libcjson libwebsockets libmicrohttpd libpng libcurl sqlite3 yaml-0.1 libutf8proc libpcre2-8 libcrypto libpsl zlib libedit

CFLAGS ?= -O2 -g
AITE_CPPFLAGS = -Ilibaite -Ibin -Itests/support -D_GNU_SOURCE -DAITE_VERSION='"$(VERSION)"' \
	$(patsubst -I%,-isystem %,$(shell pkg-config --cflags $(PACKAGES)))
AITE_CFLAGS := -std=gnu11 -Wall -Wextra -Werror -Wshadow -Wformat=2 -fvisibility=hidden
# Each program links only the libraries it uses.
AS_NEEDED := $(if $(filter Darwin,$(shell uname)),-dead_strip_dylibs,--as-needed)
AITE_LIBS = -Wl,$(AS_NEEDED) $(shell pkg-config --libs $(PACKAGES)) -ljq -lcsv -lm
SANITIZE := -O1 -g -fsanitize=address,undefined -fno-sanitize-recover=all

LIBRARY := $(sort $(shell find libaite bin/setup -name '*.c'))
PROGRAMS := $(patsubst bin/%.c,build/bin/%,$(wildcard bin/*.c))
ROOMS := $(notdir $(wildcard libaite/*))
UNITS := $(patsubst tests/%.c,build/unit/%,$(wildcard $(ROOMS:%=tests/%/*.c)))

.PHONY: all units clean
.SECONDARY:
.DELETE_ON_ERROR:

all: $(PROGRAMS) build/bin/aite

units: $(UNITS)

build/obj/%.o: %.c
	@mkdir -p $(@D)
	@echo "cc $<"
	@$(CC) $(AITE_CPPFLAGS) $(CPPFLAGS) $(AITE_CFLAGS) $(CFLAGS) -MMD -MP -c -o $@ $<

$(patsubst %.c,build/obj/%.o,$(shell grep -rl --include='*.c' AITE_VERSION libaite bin)): VERSION

build/sanitized/%.o: %.c
	@mkdir -p $(@D)
	@$(CC) $(AITE_CPPFLAGS) $(AITE_CFLAGS) $(SANITIZE) -MMD -MP -c -o $@ $<

build/libaite.a: $(LIBRARY:%.c=build/obj/%.o)
build/sanitized/libaite.a: $(LIBRARY:%.c=build/sanitized/%.o)
build/libaite.a build/sanitized/libaite.a:
	@$(RM) $@
	@$(AR) qcs $@ $^

build/bin/aite-%: build/obj/bin/aite-%.o build/libaite.a
	@mkdir -p $(@D)
	@$(CC) $(LDFLAGS) -o $@ $^ $(AITE_LIBS)

build/unit/%: build/sanitized/tests/%.o build/sanitized/libaite.a
	@mkdir -p $(@D)
	@$(CC) $(SANITIZE) -o $@ $^ $(AITE_LIBS)

build/sanitized/aite-%: build/sanitized/bin/aite-%.o build/sanitized/libaite.a
	@$(CC) $(SANITIZE) -o $@ $^ $(AITE_LIBS)

build/bin/aite: bin/aite
	@install -D $< $@

# $(call ship,FROM,NAMES,TO) copies those files and folders of FROM to share/aite/TO.
define ship
all: $(patsubst $1%,build/share/aite/$3%,$(shell find $(addprefix $1,$2) -type f))
build/share/aite/$3%: $1%
	@mkdir -p $$(@D)
	@cp $$< $$@
endef
$(eval $(call ship,,pipelines extension,))
$(eval $(call ship,bin/,init completion.bash run-shard,share/))
$(eval $(call ship,libaite/language/,editors export/flow-support export/page-agent.ts.in,share/))
$(eval $(call ship,libaite/model/,prompts,share/))
$(eval $(call ship,libaite/triage/,report/*.css report/*.js,share/))
$(eval $(call ship,libaite/run/,snapshot/viewer.*,share/))
$(eval $(call ship,libaite/write/live/,mcp-tools.json skill,share/))

clean:
	$(RM) -r build

include $(wildcard bin/packaging/*.mk fixtures/*/*.mk tests/*.mk tests/*/*.mk)
-include $(shell find build -name '*.d' 2>/dev/null)
