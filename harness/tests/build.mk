# The test programs. harness/build.mk includes this file.
TEST_SUPPORT := $(GRADING) tests/support tests/samples

$(BUILD)/tests: $(call objects,$(TEST_SUPPORT) tests/*_test tests/parsers)
	$(call LINK,$(HARNESS_SANITIZE) -lcriterion $(GRADING_LIBRARIES))

# The slow tests, which unpack, install and open things. Only `make ci` runs them.
$(BUILD)/acceptance: $(call objects,$(TEST_SUPPORT) tests/acceptance/* tests/gallery_test)
	$(call LINK,$(HARNESS_SANITIZE) -lcriterion $(GRADING_LIBRARIES))

$(BUILD)/fuzzer: $(call objects,$(COMMON) $(TABLES) submission/outline trial/reply trial/memcheck \
		tests/parsers tests/fuzz)
	$(call LINK,$(HARNESS_SANITIZE) -fsanitize=fuzzer -lexpat -linih -lm)

$(BUILD)/tests: $(foreach name,rules base3 board,$(BUILD)/reference/$(name).o)
$(BUILD)/reference/%.o: reference/$$*/$$*.c reference/$$*/$$*.h $(SETUP)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/usual: $(call objects,$(COMMON) $(TABLES) tests/bench/usual)
	$(call LINK,$(HARNESS_SANITIZE) -lcriterion -linih -lm)
