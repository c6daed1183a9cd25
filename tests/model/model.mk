# Outside CI: the two servers are a download of some hundred megabytes.
.PHONY: test-model-servers
test-model-servers:
	@bin/packaging/need-packages build run test node
	@+$(BUILD) all
	@JOBS=1 tests/runner tests/model/servers/servers.bats
