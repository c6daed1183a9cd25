# Man pages are made from --help and from docs/, so there is no second copy to go stale.
.PHONY: man

man: all
	@bin/packaging/man build/share/man
