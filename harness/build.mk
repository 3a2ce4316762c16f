# Builds the programs and the kit. Run from the top folder, by the Makefile.
BUILD ?= build
CFLAGS ?= -O2 -g
KIT := $(BUILD)/kit
NAMES := $(patsubst cases/%/rubric.ini,%,$(wildcard cases/*/rubric.ini))

WARNINGS := -Wall -Wextra -Wconversion
LANGUAGE := -std=c11 -D_GNU_SOURCE -Iharness -I$(KIT)/stubs
# Valgrind 3.19 cannot read the DWARF 5 that clang writes.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -gdwarf-4 -MMD -MP

ifeq ($(shell $(CC) --version 2>/dev/null | grep -c clang),0)
STUDENT_FLAGS := -fmax-errors=100 -ftrack-macro-expansion=0 -fdiagnostics-column-unit=byte
LINK_FLAGS := -fno-use-linker-plugin
else
STUDENT_FLAGS := -ferror-limit=100 -fno-crash-diagnostics -fno-caret-diagnostics -Werror=unicode-whitespace
endif

sources = $(wildcard $(1:%=harness/%.c))
objects = $(patsubst harness/%.c,$(BUILD)/objects/%.o,$(call sources,$(1)))
COMMON := base/* contract/* assignments/*
TABLES := table/csv table/cases table/rubric
PROBE := $(patsubst harness/%.c,$(BUILD)/probe-objects/%.o,$(call sources,$(COMMON) \
	probe/server probe/run probe/confine probe/hooks probe/mishaps))
JUDGING := sandbox/guards sandbox/landlock trial/trial trial/reply trial/memcheck \
	judge/docket judge/attempt judge/memory
GRADING := $(COMMON) $(TABLES) $(JUDGING) judge/points sandbox/* trial/* submission/* explain/* report/*
GRADING_LIBRARIES := -ldw -lelf -ljansson -lexpat -linih -lseccomp -lm
STUB_SOURCE := $(if $(wildcard reference),reference,harness/shipped/stubs)
STUBS := $(patsubst $(STUB_SOURCE)/%,$(KIT)/stubs/%,$(wildcard $(NAMES:%=$(STUB_SOURCE)/%/*.[ch])))

.PHONY: grader
.DELETE_ON_ERROR:
.SECONDARY:
.SECONDEXPANSION:

grader: $(BUILD)/tttgrade $(addprefix $(KIT)/,judge probe probe-sanitizers glue.o warm.so cases) \
	$(STUBS) $(NAMES:%=$(KIT)/stubs/%.so) $(NAMES:%=$(KIT)/stand-ins/%/done) $(KIT)/sanitizers.flags
	@:

# Everything depends on this file, which changes when the compiler or its options do.
SETTINGS := $(CC) $(CFLAGS) $(HARNESS_SANITIZE) $(NAMES) $(shell $(CC) --version 2>/dev/null | head -n 1)
$(shell mkdir -p $(KIT); echo '$(SETTINGS)' | cmp -s - $(BUILD)/settings || echo '$(SETTINGS)' >$(BUILD)/settings)
SETUP := $(BUILD)/settings harness/build.mk

# A program is linked under another name first, since a grading may be running the old one.
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(sort $(filter %.o,$^)) -o $@.new $(1) && mv $@.new $@

$(BUILD)/objects/%.o: harness/%.c $(SETUP) | $(STUBS)
	@mkdir -p $(@D)
	$(COMPILE) $(HARNESS_SANITIZE) -c $< -o $@

$(BUILD)/probe-objects/%.o: harness/%.c $(SETUP) | $(STUBS)
	@mkdir -p $(@D)
	$(COMPILE) -fno-omit-frame-pointer -fno-stack-protector -U_FORTIFY_SOURCE -c $< -o $@

$(BUILD)/tttgrade: $(call objects,$(GRADING) grader/*)
	$(call LINK,$(HARNESS_SANITIZE) $(GRADING_LIBRARIES))

$(KIT)/judge: $(call objects,$(COMMON) $(JUDGING) judge/*)
	$(call LINK,$(HARNESS_SANITIZE) -lcriterion -lexpat -lm)

# Valgrind would spend time on the probe's debug information, and no report uses it.
PROBE_LINK := -Wl,-S,-z,now,--dynamic-list=harness/probe/exports.list,--no-as-needed -lm
$(KIT)/probe: $(PROBE)
	$(call LINK,$(PROBE_LINK))

# Without the sanitizers' libraries the rest still builds, and each report says what is missing.
$(KIT)/probe-sanitizers: $(PROBE) harness/probe/sanitizers.c
	$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -c harness/probe/sanitizers.c -o $(BUILD)/probe-objects/sanitizers.o && \
	$(call LINK,$(BUILD)/probe-objects/sanitizers.o $(PROBE_LINK) -fsanitize=address -fsanitize=undefined) || \
	echo "The sanitizers cannot be built with $(CC), so no grade will be a full check." >&2

$(KIT)/glue.o: harness/probe/glue.c $(SETUP)
	$(CC) -O2 -fPIC -c $< -o $@

$(KIT)/warm.so: $(KIT)/glue.o $(KIT)/link.flags
	$(CC) @$(KIT)/link.flags -Wl,-init=tttgrade_start $< -o $@

$(KIT)/cases:
	ln -sfnr cases $@

# How student code is compiled. Lazy binding would lose the origin of an uninitialised value, and
# a section for each function is what lets the grader see what calls what.
$(KIT)/%.flags: harness/submission/%.flags $(SETUP)
	echo '$(firstword $(CC))' >$(KIT)/compiler.flags
	{ cat $<; echo $(MORE_$*); } >$@
MORE_student := $(STUDENT_FLAGS)
MORE_link := $(LINK_FLAGS)
MORE_sanitizers := -fsanitize-coverage=trace-pc

# The stubs as the grader would compile them: what a signature and an untouched function look like.
$(KIT)/stubs/%.o: $(KIT)/stubs/$$*/$$*.c $(KIT)/stubs/$$*/$$*.h $(KIT)/student.flags
	$(CC) @$(KIT)/student.flags -c $< -o $@

$(KIT)/stubs/%.so: $(KIT)/stubs/%.o $(KIT)/link.flags
	$(CC) @$(KIT)/link.flags $< -o $@

ifeq ($(STUB_SOURCE),reference)
include harness/reference.mk
else
# A handout has no reference. It ships what would be made from it.
$(KIT)/stubs/%.c: harness/shipped/stubs/%.c
	install -D -m 644 $< $@
$(KIT)/stubs/%.h: harness/shipped/stubs/%.h
	install -D -m 644 $< $@
$(KIT)/stand-ins/%/done: $$(wildcard harness/shipped/stand-ins/$$*/*)
	mkdir -p $(@D) && $(if $^,cp $^ $(@D),:) && touch $@
endif

-include harness/course/build.mk harness/tests/build.mk
-include $(wildcard $(BUILD)/*objects/*/*.d $(BUILD)/objects/*/*/*.d)
