# `make check-macos` compiles each source file for macOS. Nothing is linked, and nothing is run.
MACOS_SOURCES = $(LIBRARY) $(wildcard bin/*.c fixtures/*/server/*.c)
MACOS_OBJECTS = $(patsubst %.c,build/macos/%.o,$(MACOS_SOURCES))

.PHONY: check-macos macos-objects

check-macos:
	@bin/packaging/need-packages build
	@bin/packaging/library-headers build/macos/include
	@+zig=$$(bin/packaging/need-tool zig 0.15.2) && $(BUILD) -k macos-objects ZIG="$$zig"
	@echo "$(words $(MACOS_OBJECTS)) files compile for macOS"
	@echo "1 passed, 0 failed"

macos-objects: $(MACOS_OBJECTS)
	@:

build/macos/%.o: %.c
	@mkdir -p $(@D)
	@ZIG_LOCAL_CACHE_DIR=build/macos/cache ZIG_GLOBAL_CACHE_DIR=build/macos/cache \
		"$(ZIG)" cc -target aarch64-macos.13.0 -isystem build/macos/include -Ilibaite -Ibin \
		-DAITE_VERSION='"$(VERSION)"' $(AITE_CFLAGS) -O0 -g0 -fno-sanitize=undefined -MMD -MP -c -o $@ $<
