# Cuts the stubs from reference/. harness/build.mk includes this file, but not in a handout.
CUTTING := $(filter-out %/main.o,$(call objects,generate/stubs/*))

$(BUILD)/cut-stubs: $(call objects,generate/stubs/*) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) $(LIBRARIES))

# The cutter runs on every build, so that no file's date can leave an old stub in place. It takes
# milliseconds, and touches only the stubs that change.
.PHONY: cut-stubs
cut-stubs: $(BUILD)/cut-stubs
	$< reference $(KIT)/stubs $(NAMES)

$(STUBS): cut-stubs
	@:

$(BUILD)/tests $(BUILD)/fuzzer: $(CUTTING)
