# `make selfcheck`: the engine against its own fixtures, 20 times or ROUNDS=N.
.PHONY: selfcheck

selfcheck:
	@bin/packaging/need-packages build run test
	@+$(BUILD) all
	@tests/selfcheck $(ROUNDS)
