# The tests run in a copy of the tree, so that the usual build stays free of gcov's counters.
.PHONY: coverage

coverage:
	@bin/packaging/need-packages build run test coverage
	@$(RM) -r build/coverage
	@mkdir -p build/coverage/tree
	@git ls-files -z | xargs -0 cp --parents -t build/coverage/tree
	@+$(MAKE) -C build/coverage/tree test CFLAGS='-O0 --coverage' LDFLAGS=--coverage SANITIZE='-O0 --coverage'
	@cd build/coverage && lcov --quiet --capture --no-external --directory tree --exclude '*/tests/*' --output-file lcov.info
	@cd build/coverage && genhtml --quiet --output-directory . lcov.info && lcov --summary lcov.info
	@echo "Report: build/coverage/index.html"
