# `make install PREFIX=DIR [DESTDIR=DIR]`. The installed tree can be moved: it names no path.
PREFIX ?= /usr/local
# Through the environment, so that spaces and quotes in a path stay as they are.
export PREFIX DESTDIR

.PHONY: install uninstall

install:
	@+$(BUILD) all man
	@bin/packaging/install

uninstall:
	@bin/packaging/install --remove
