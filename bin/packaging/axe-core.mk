# A build with no network still works, but for `verify accessible`.
all: build/share/aite/axe-core/axe.min.js

build/share/aite/axe-core/axe.min.js: bin/packaging/axe-core
	@bin/packaging/axe-core $(@D) || echo 'axe-core could not be fetched: `verify accessible` will not run' >&2
