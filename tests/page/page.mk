.PHONY: test-page

test-page:
	@bin/packaging/need-packages test node
	@JOBS=1 tests/runner tests/page/*.bats
