# Packages, written to build/. `make test-packages` tries them out.
.PHONY: dist deb formula

# The source as committed.
dist:
	@mkdir -p build
	git archive --prefix=aite-$(VERSION)/ --output=build/aite-$(VERSION).tar.gz HEAD

deb:
	@bin/packaging/need-packages build deb
	@$(RM) -r build/deb
	@$(MAKE) --no-print-directory install PREFIX=/usr DESTDIR=build/deb/debian/aite
	@bin/packaging/deb build/deb

# `make formula [REPOSITORY=URL]` writes the Homebrew formula for a git URL; by default, this checkout.
REPOSITORY ?= file://$(CURDIR)
formula: export REPOSITORY := $(REPOSITORY)
formula:
	@mkdir -p build
	@jq -Rr 'split("@REPOSITORY@") | join(env.REPOSITORY)' bin/packaging/aite.rb >build/aite.rb
	@echo "Wrote build/aite.rb"
