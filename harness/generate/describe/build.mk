# Turns each assignment's folders into an object that registers its model, and into its runtime
# files. harness/build.mk includes this file, in a handout too.
#
# One assignment's mistake must not stop the build. So a step that fails leaves its message in
# $(WORK)/NAME/problem, and that assignment's model then holds only the message.

DESCRIBING := $(filter-out %/main.o,$(call objects,generate/describe/*))

# $(call describe,STEP) runs that step for the assignment $*.
form = $(if $(filter $*,$(ROW_NAMES)),rows,folder)
describe = CC='$(CC)' MODEL_FLAGS='$(LANGUAGE) $(CFLAGS) -gdwarf-4 $(PROBE_FLAGS)' \
	LDFLAGS='$(LDFLAGS)' $(BUILD)/describe $(1) $(BUILD) $* $(form)

$(BUILD)/describe: $(call objects,generate/describe/*) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) $(LIBRARIES))

# The steps depend on checksums and not on dates, so they notice a file that was removed or renamed,
# and they ignore a change to the harness that leaves the program as it was.
# $(call checksum,FILES,PROBLEM FILE,OUTPUT). A step is also run again if that output is gone, or if
# it failed, which may have been bad luck. $(BUILD) is left out, since it has several spellings.
checksum = mkdir -p $(@D) && { echo $(form); cksum $(1) 2>/dev/null | sed 's| $(BUILD)/| |'; } >$@.new && \
	if cmp -s $@.new $@ && test ! -s $(2) && test -e $(3); then rm $@.new; else mv $@.new $@; fi

$(NAMES:%=$(WORK)/%/reference.sum): $(WORK)/%/reference.sum: always $(BUILD)/describe $(STUBS)
	@$(call checksum,$(BUILD)/describe reference/$*/*.[ch] reference/$*/*.inc $(KIT)/stubs/$*/* \
		$(KIT)/stubs/$*.error,$(@D)/prepared,$(KIT)/stubs/$*.so)

$(NAMES:%=$(WORK)/%/cases.sum): $(WORK)/%/cases.sum: always
	@$(call checksum,cases/$*/assignment.ini cases/$*/checks.c cases/$*/drivers.c cases/$*/*.h \
		cases/$*/*.inc harness/shipped/facts/$*.txt,$(@D)/problem,$(@D)/model.o)

# `prepared` is empty, or holds the problem.
$(NAMES:%=$(WORK)/%/prepared): $(WORK)/%/prepared: $(WORK)/%/reference.sum $(FLAG_FILES)
	$(call describe,prepare) 2>$@.new || test -s $@.new
	mv $@.new $@

$(MODELS): $(WORK)/%/model.o: $(WORK)/%/prepared $(WORK)/%/cases.sum \
		$(wildcard harness/base/*.h harness/board/*.h harness/contract/*.h harness/model/spec.h) \
		| $(BUILD)/libprobe.a
	cp $< $(@D)/problem
	{ test ! -s $< && $(call describe,model) 2>$(@D)/problem; } || $(call describe,problem)

# This list changes when an assignment comes or goes, and the programs are then linked again.
$(WORK)/objects.txt: always
	@mkdir -p $(@D)
	@echo $(ROW_SOURCES) $(NAMES) | cmp -s - $@ || \
		{ sh harness/generate/describe/forget.sh $(BUILD) $(NAMES); echo $(ROW_SOURCES) $(NAMES) >$@; }
