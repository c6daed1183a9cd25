.PHONY: test-mcp
test-mcp: node-tools
	@bin/packaging/need-packages build run test
	@+$(BUILD) all
	@JOBS=1 tests/runner tests/mcp/client.bats
