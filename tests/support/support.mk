# The servers and stand-ins that the tests talk to. They are not installed.
SUPPORT := $(patsubst tests/support/%.c,build/support/%,$(wildcard tests/support/*.c))

.PHONY: support
all: support
support: $(SUPPORT)

build/support/%: build/obj/tests/support/%.o build/libaite.a
	@mkdir -p $(@D)
	@$(CC) $(LDFLAGS) -o $@ $^ $(AITE_LIBS)
