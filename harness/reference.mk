# What is made from reference/: the stubs, the stand-ins, and the tables.

$(KIT)/stubs/%.c: reference/%.c ci/cut-stub.awk
	@mkdir -p $(@D)
	awk -f ci/cut-stub.awk $< >$@

$(KIT)/stubs/%.h: reference/%.h
	install -D -m 644 $< $@

$(KIT)/stand-ins/%/done: reference/$$*/$$*.c reference/$$*/$$*.h ci/stand-ins.sh \
		$(KIT)/student.flags $(KIT)/link.flags
	CC='$(CC)' sh ci/stand-ins.sh $* $(KIT)
	touch $@

$(BUILD)/reference/%.so: reference/$$*/$$*.c reference/$$*/$$*.h $(SETUP)
	@mkdir -p $(@D)
	$(CC) -std=c11 $(WARNINGS) -O1 -fPIC -shared -Wl,-Bsymbolic $< -o $@ -lm

$(BUILD)/mkcases: $(call objects,$(COMMON) $(TABLES) table/mkcases)
	$(call LINK,$(HARNESS_SANITIZE) -linih -lm)

.PHONY: generators
generators: $(BUILD)/mkcases $(NAMES:%=$(BUILD)/reference/%.so) $(STUBS)
	@:
