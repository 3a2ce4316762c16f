# The test programs. harness/build.mk includes this file.
TEST_SUPPORT := tests/support tests/samples tests/support/*
PARSERS := $(call objects,tests/parsers/*)
link_tests = $(call LINK,$(HARNESS_SANITIZE) $(LOADS_LABS) $(1) $(TEST_LIBRARIES) $(LIBRARIES))

$(BUILD)/tests: $(call objects,$(TEST_SUPPORT) tests/*_test) $(PARSERS) $(AUTHORING) $(ARCHIVE)
	$(call link_tests,-lcriterion)

# The slow tests, which unpack, install and open things. Only `make ci` runs them.
$(BUILD)/acceptance: $(call objects,$(TEST_SUPPORT) tests/acceptance/* tests/gallery_test) $(AUTHORING) $(ARCHIVE)
	$(call link_tests,-lcriterion)

$(BUILD)/fuzzer: $(call objects,tests/fuzz tests/support/table_samples) $(PARSERS) $(AUTHORING) $(ARCHIVE)
	$(call link_tests,-fsanitize=fuzzer -rdynamic)

# The judge asks tests/support/fake_probe.c, which asks the real probe unless a test has its own.
$(BUILD)/tests $(BUILD)/acceptance: TEST_LIBRARIES += -Wl,--wrap=probe_run

# The tests of describe/ read the types of a sample lab.
$(BUILD)/tests $(BUILD)/fuzzer: $(BUILD)/signatures.so | labs
$(BUILD)/signatures.so: harness/tests/data/signatures/lab.c $(SETUP)
	$(CC) -gdwarf-4 -w -fPIC -shared $< -o $@

$(call objects,tests/reference_test): LANGUAGE += -Ireference
$(BUILD)/tests: $(foreach name,rules base3 board,$(BUILD)/reference/$(name).o)
$(BUILD)/reference/%.o: reference/$$*/$$*.c reference/$$*/$$*.h $(SETUP)
	@mkdir -p $(@D)
	$(COMPILE) -c $< -o $@

$(BUILD)/usual: $(call objects,tests/bench/usual judge/suite_main) $(ARCHIVE)
	$(call link_tests,-lcriterion)
