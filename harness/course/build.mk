# Builds tttcourse. harness/build.mk includes this file.
COURSE := $(filter-out %/main.o,$(call objects,course/*))

$(BUILD)/tttcourse: $(call objects,course/main) $(COURSE) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) -larchive $(LIBRARIES))

# The assembler reads these, so the compiler's own list of dependencies lacks them.
$(BUILD)/objects/course/page.o: $(addprefix harness/course/page.,html css js)

# The tests and the fuzzer also call tttcourse's parts directly.
$(BUILD)/tests $(BUILD)/acceptance $(BUILD)/fuzzer: $(COURSE) $(call objects,tests/course_sample)
TEST_LIBRARIES += -larchive
