# A build with no network still works, but for `verify accessible`, Gherkin that is not in English, and snapshots.
all: build/share/aite/axe-core/axe.min.js build/share/aite/gherkin/gherkin-languages.json
all: build/share/aite/rrweb-snapshot/rrweb-snapshot.min.js

build/share/aite/axe-core/axe.min.js: bin/packaging/from-npm
	@$< axe-core $(@D) || echo 'axe-core could not be fetched: `verify accessible` will not run' >&2

build/share/aite/gherkin/gherkin-languages.json: bin/packaging/from-npm
	@$< gherkin $(@D) || echo 'the languages of Gherkin could not be fetched: only English will be read' >&2

build/share/aite/rrweb-snapshot/rrweb-snapshot.min.js: bin/packaging/from-npm
	@$< rrweb-snapshot $(@D) || echo 'rrweb-snapshot could not be fetched: reports will not hold the page as it was' >&2
