# The programs that write the tables. harness/build.mk includes this file, but not in a handout.

# The recorder loads the reference, which is built with the sanitizers and calls back into it.
$(BUILD)/record-cases: $(call objects,generate/record/*) $(DESCRIBING) $(ASSIGNMENTS) $(ARCHIVE)
	$(call LINK,-fsanitize=address -fsanitize=undefined -rdynamic $(LIBRARIES))

# mkcases is for the assignments that are written as rows. A reference that does not compile must
# not stop the build, and is reported when its tables are made.
$(BUILD)/mkcases: $(call objects,generate/mkcases) $(ASSIGNMENTS) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) $(LIBRARIES))

$(BUILD)/reference/%.so: reference/$$*/$$*.c reference/$$*/$$*.h $(SETUP)
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) -O1 -fPIC -shared -Wl,-Bsymbolic $< -o $@ -lm || rm -f $@

.PHONY: generators
generators: $(BUILD)/record-cases $(if $(ROW_NAMES),$(BUILD)/mkcases $(ROW_NAMES:%=$(BUILD)/reference/%.so))
	@mkdir -p $(WORK)
	@echo $(NAMES) >$(WORK)/names.txt
	@echo $(ROW_NAMES) >$(WORK)/rows.txt

# The tests of describe/ read the types of a sample lab.
$(BUILD)/tests $(BUILD)/fuzzer: $(DESCRIBING) $(BUILD)/signatures.so
$(BUILD)/signatures.so: harness/tests/data/signatures/lab.c $(SETUP)
	$(CC) -gdwarf-4 -w -fPIC -shared $< -o $@
