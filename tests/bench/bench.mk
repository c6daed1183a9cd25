# `make bench` prints the whole table; `make bench ROWS="cold attach" ROUNDS=1` a part of it.
.PHONY: bench bench-editor

bench: node-tools
	@bin/packaging/need-packages build run test bench
	@+$(BUILD) all
	@ROUNDS=$(ROUNDS) node tests/bench/bench.js $(ROWS)

bench-editor:
	@bin/packaging/need-packages build run node
	@+$(BUILD) all
	@node tests/bench/editor.js
