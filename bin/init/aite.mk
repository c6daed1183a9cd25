# `make aite` runs every suite, and `make aite-NAME` the one in scripts/NAME.
# Add options with AITE_FLAGS="--headed --retries 1".
AITE_SUITES := $(sort $(patsubst scripts/%/,aite-%,$(dir $(wildcard scripts/*/*.aite))))

.PHONY: aite $(AITE_SUITES)

aite:
	aite run $(AITE_FLAGS) scripts

$(AITE_SUITES): aite-%:
	aite run $(AITE_FLAGS) scripts/$*
