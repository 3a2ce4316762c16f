# The programs that write the tables. harness/build.mk includes this file, but not in a handout.

# The recorder loads the reference, which is built with the sanitizers and calls back into it.
$(BUILD)/record-cases: $(call objects,generate/record/*) $(DESCRIBING) $(ASSIGNMENTS) $(ARCHIVE)
	$(call LINK,-fsanitize=address -fsanitize=undefined -rdynamic $(LIBRARIES))

.PHONY: generators
generators: $(BUILD)/record-cases $(if $(ROW_NAMES),$(BUILD)/mkcases $(ROW_NAMES:%=$(BUILD)/reference/%.so))
	@mkdir -p $(WORK)
	@echo $(NAMES) >$(WORK)/names.txt
	@echo $(ROW_NAMES) >$(WORK)/rows.txt

# The tests of describe/ read the types of a sample lab.
$(BUILD)/tests $(BUILD)/fuzzer: $(DESCRIBING) $(BUILD)/signatures.so
$(BUILD)/signatures.so: harness/tests/data/signatures/lab.c $(SETUP)
	$(CC) -gdwarf-4 -w -fPIC -shared $< -o $@
