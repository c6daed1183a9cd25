# Where this aite came from, for the CI jobs that `aite init` writes: the checkout's origin if that
# is an https address, less any user and password. Otherwise the file is empty.
all: build/share/aite/share/init/origin

build/share/aite/share/init/origin: $(wildcard .git/config)
	@mkdir -p $(@D)
	@{ test -e .git && git config --get remote.origin.url || true; } 2>/dev/null | \
		sed -En 's|^https://([^/]*@)?|https://|p' >$@
