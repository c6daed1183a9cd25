# The language server's hover quotes these pages.
$(eval $(call ship,docs/,reference/language.md guides/mocks.md reference/surroundings.md,share/manual/))

# `make vsix` packs the highlighting, and the server's client, as build/aite-VERSION.vsix.
VSCE := @vscode/vsce@3.2.2
HIGHLIGHTING := libaite/language/editors/vscode

.PHONY: vsix

vsix:
	@bin/packaging/need-packages run node
	@$(RM) -r build/vsix
	@mkdir -p build/vsix
	@cp $(HIGHLIGHTING)/* LICENSE build/vsix
	@cp bin/packaging/vsix/* build/vsix
	@npm ci --prefix build/vsix --no-audit --no-fund --ignore-scripts --loglevel=error
	@jq -s '.[0] * .[1] | .version = "$(VERSION)"' $(HIGHLIGHTING)/package.json bin/packaging/vsix/package.json \
		>build/vsix/package.json
	@cd build/vsix && npm exec --yes --ignore-scripts --loglevel=error --package $(VSCE) -- \
		vsce package --allow-missing-repository --out ../aite-$(VERSION).vsix
