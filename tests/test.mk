# The test suites. Each installs what it lacks, builds, and ends with "N passed, N failed".
JOBS ?= $(shell nproc)
# A make of its own, which starts only when the libraries are there.
BUILD = $(MAKE) --no-print-directory $(if $(filter -j%,$(MAKEFLAGS)),,-j$(JOBS))

# Kept out of `make test`, so that it ends within five minutes on two cores.
LONG_TESTS := $(patsubst %,tests/%.bats,run/sanitized browser/faults run/relatives run/suite run/stress audit/check audit/races run/real-time write/author write/do \
	write/repair-climb pipelines/parallel pipelines/ssh docs/manual)
TESTS := $(sort $(wildcard $(patsubst %,tests/%/*.bats,$(ROOMS) bin pipelines docs)))

.PHONY: setup demo test test-long test-firefox gitea node-red wordpress test-playwright test-packages lint node-tools print-cppflags

setup:
	@bin/packaging/need-packages build run

demo: setup
	@+$(BUILD) all
	@build/bin/aite demo

test:
	@bin/packaging/need-packages build run test
	@+$(BUILD) all units
	@JOBS=$(JOBS) tests/runner $(UNITS) tests/run/fixtures.bats \
		$(filter-out tests/run/fixtures.bats tests/browser/firefox.bats $(LONG_TESTS),$(TESTS))

test-long:
	@bin/packaging/need-packages build run test
	@+$(BUILD) all build/sanitized/aite-exec build/sanitized/aite-browser
	@JOBS=$(JOBS) tests/runner $(LONG_TESTS)

test-firefox:
	@bin/packaging/need-packages build run test firefox
	@+$(BUILD) all
	@JOBS=1 tests/runner tests/browser/firefox.bats

gitea:
	@bin/packaging/need-packages build run test
	@+$(BUILD) all
	@JOBS=1 tests/runner tests/gitea/*.bats

node-red wordpress:
	@bin/packaging/need-packages build run test node
	@+$(BUILD) all
	@JOBS=1 tests/runner tests/apps/$@.bats

test-playwright: node-tools
	@bin/packaging/need-packages build run test
	@+$(BUILD) all
	@JOBS=1 tests/runner tests/playwright/*.bats

test-packages:
	@bin/packaging/need-packages build run test deb
	@JOBS=1 tests/runner tests/packages/*.bats

# `make lint FILES="a.c b.js"` checks only those.
lint: node-tools
	@bin/packaging/need-packages build lint
	@+$(BUILD) build/libaite.a
	@JOBS=$(JOBS) tests/lint $(FILES)

node-tools: tests/node_modules/.package-lock.json

tests/node_modules/.package-lock.json: tests/package-lock.json
	@bin/packaging/need-packages node
	npm ci --prefix tests --no-audit --no-fund --ignore-scripts --loglevel=error

print-cppflags:
	@printf '%s\n' $(AITE_CPPFLAGS) -std=gnu11
