# Packages, written to build/. `make test-packages` tries them out.
.PHONY: dist deb

# The source as committed.
dist:
	@mkdir -p build
	git archive --prefix=aite-$(VERSION)/ --output=build/aite-$(VERSION).tar.gz HEAD

deb:
	@bin/packaging/need-packages build deb
	@$(RM) -r build/deb
	@$(MAKE) --no-print-directory install PREFIX=/usr DESTDIR=build/deb/debian/aite
	@bin/packaging/deb build/deb
