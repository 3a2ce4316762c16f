# tttlab, and the program with which it records cases. harness/build.mk includes this file, but not in
# a handout.
AUTHORING := $(BUILD)/libauthor.a
$(AUTHORING): $(filter-out %/main.o,$(call objects,author/* author/describe/* author/pack/* author/stubs/* \
		author/tables/*))
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/tttlab: $(call objects,author/main) $(AUTHORING) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) $(LOADS_LABS) $(LIBRARIES))

# The recorder loads the reference, which is built with the sanitizers and calls back into it.
$(BUILD)/record-cases: $(call objects,author/record/*) $(SURROUNDINGS) $(AUTHORING) $(ARCHIVE)
	$(call LINK,-fsanitize=address -fsanitize=undefined -rdynamic $(LOADS_LABS) $(LIBRARIES))

labs: $(BUILD)/tttlab $(FLAG_FILES)
	$(BUILD)/tttlab build
