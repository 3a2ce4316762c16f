# The test programs. harness/build.mk includes this file.
TEST_SUPPORT := tests/support tests/samples tests/support/*
PARSERS := $(call objects,tests/parsers/*)

$(BUILD)/tests: $(call objects,$(TEST_SUPPORT) tests/*_test) $(PARSERS) $(ASSIGNMENTS) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) -lcriterion $(TEST_LIBRARIES) $(LIBRARIES))

# The slow tests, which unpack, install and open things. Only `make ci` runs them.
$(BUILD)/acceptance: $(call objects,$(TEST_SUPPORT) tests/acceptance/* tests/gallery_test) $(ASSIGNMENTS) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) -lcriterion $(TEST_LIBRARIES) $(LIBRARIES))

$(BUILD)/fuzzer: $(call objects,tests/fuzz tests/support/table_samples) $(PARSERS) $(ASSIGNMENTS) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) -fsanitize=fuzzer -rdynamic $(TEST_LIBRARIES) $(LIBRARIES))

# The judge asks tests/support/fake_probe.c, which asks the real probe unless a test has its own.
$(BUILD)/tests $(BUILD)/acceptance: TEST_LIBRARIES += -Wl,--wrap=probe_run

$(BUILD)/tests: $(foreach name,rules base3 board,$(BUILD)/reference/$(name).o)
$(BUILD)/reference/%.o: reference/$$*/$$*.c reference/$$*/$$*.h $(SETUP)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/usual: $(call objects,tests/bench/usual) $(BUILD)/suite/tests.o $(ASSIGNMENTS) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) -lcriterion $(LIBRARIES))
