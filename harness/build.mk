# Builds the programs, and in $(KIT) the files that they read when they run. The Makefile runs this
# file from the top folder.
BUILD ?= build
CFLAGS ?= -O2 -g
KIT := $(BUILD)/kit
IS_HANDOUT := $(if $(wildcard harness/author),,yes)

WARNINGS := -Wall -Wextra -Wconversion
LANGUAGE := -std=c11 -D_GNU_SOURCE -Iharness
# Valgrind 3.19 cannot read the DWARF 5 that clang writes.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -gdwarf-4 -MMD -MP

sources = $(wildcard $(1:%=harness/%.c))
objects = $(patsubst harness/%.c,$(BUILD)/objects/%.o,$(call sources,$(1)))
SURROUNDINGS := $(patsubst harness/%.c,$(BUILD)/probe-objects/%.o,$(call sources,run/surroundings/*))
PROBE := $(SURROUNDINGS) $(patsubst harness/%.c,$(BUILD)/probe-objects/%.o,\
	$(filter-out %/sanitizers.c %/student_init.c,$(call sources,run/probe/*)))
PROBE_FLAGS := -fno-omit-frame-pointer -fno-stack-protector -U_FORTIFY_SOURCE

# Each program takes what it needs from one archive.
PARTS := base c lab table binary run/sandbox run/runner submission assemble judge diagnose explain report \
	grading workbench
ARCHIVE := $(BUILD)/libharness.a
LIBRARIES := -Wl,--as-needed -ldw -lelf -ljansson -lexpat -linih -lcsv -lunistring -lseccomp -lm
FLAG_FILES := $(addprefix $(KIT)/,student.flags link.flags sanitizers.flags lab.flags)

# A lab's library uses these names of the harness with __wrap_ before each, so that a program which
# exports them takes the place of no function of a student's.
INTERFACE := $(strip $(file <harness/lab/interface.list))
LOADS_LABS := -Wl,--dynamic-list=harness/run/probe/exports.list \
	$(foreach name,$(INTERFACE),-Wl,--undefined=$(name),--defsym=__wrap_$(name)=$(name))

.PHONY: grader labs
.DELETE_ON_ERROR:
.SECONDEXPANSION:

grader: $(BUILD)/tttgrade $(addprefix $(KIT)/,judge probe probe-sanitizers student_init.o warm.so build-labs) labs
	@$(if $(IS_FIRST_BUILD),echo ' done.' >&2,:)

labs: $(KIT)/cases $(BUILD)/parsed

# The first build shows a dot for each part that it has reached.
IS_FIRST_BUILD := $(if $(wildcard $(BUILD)/tttgrade),,$(filter grader,$(MAKECMDGOALS)))
ifneq ($(IS_FIRST_BUILD),)
$(shell printf 'Building the grader. This happens once ' >&2)
$(foreach part,$(PARTS),$(firstword $(call objects,$(part)/*))): PROGRESS = printf . >&2
endif

# Everything depends on this file, which changes when the compiler or its options do.
SETTINGS := $(CC) $(CFLAGS) $(HARNESS_SANITIZE) $(shell $(CC) --version 2>/dev/null | head -n 1)
$(shell mkdir -p $(KIT); echo '$(SETTINGS)' | cmp -s - $(BUILD)/settings || echo '$(SETTINGS)' >$(BUILD)/settings)
SETUP := $(BUILD)/settings harness/build.mk

# A program is linked under another name first, since a grading may be running the old one.
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(sort $(filter %.o,$^)) $(filter %.a,$^) -o $@.new $(1) && mv $@.new $@

$(BUILD)/objects/%.o: harness/%.c $(SETUP)
	@mkdir -p $(@D)
	$(COMPILE) $(HARNESS_SANITIZE) -c $< -o $@
	@$(PROGRESS)

$(BUILD)/probe-objects/%.o: harness/%.c $(SETUP)
	@mkdir -p $(@D)
	$(COMPILE) $(PROBE_FLAGS) -c $< -o $@

$(ARCHIVE): $(filter-out %/judge/suite.o %/judge/suite_main.o %/main.o,$(call objects,$(PARTS:%=%/*) $(PARTS:%=%/*/*)))
# The probe has copies of its own only where the harness is built with the sanitizers.
IN_PROBE := base/* lab/*
$(call objects,$(IN_PROBE)): COMPILE += $(PROBE_FLAGS)
$(BUILD)/libprobe.a: $(patsubst harness/%.c,$(BUILD)/$(if $(HARNESS_SANITIZE),probe-)objects/%.o,\
	$(call sources,$(IN_PROBE)))
$(ARCHIVE) $(BUILD)/libprobe.a:
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/tttgrade: $(call objects,cli/*) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) $(LOADS_LABS) $(LIBRARIES))

$(KIT)/judge: $(call objects,judge/suite judge/suite_main) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) $(LOADS_LABS) -lcriterion $(LIBRARIES))

$(KIT)/build-labs: $(call objects,assemble/main) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) $(LOADS_LABS) $(LIBRARIES))

$(KIT)/lab.flags: harness/lab/interface.list $(SETUP)
	echo -shared -Wl,-S,-Bsymbolic $(INTERFACE:%=-Wl,--wrap=%) >$@

# Valgrind would spend time on the probe's debug information, and no report uses it.
PROBE_LINK := -Wl,-S,-z,now,--dynamic-list=harness/run/probe/exports.list,--no-as-needed -lm \
	-Wl,--as-needed -lunistring
$(KIT)/probe: $(PROBE) $(BUILD)/libprobe.a
	$(call LINK,$(LOADS_LABS) $(PROBE_LINK))

# Without the sanitizers' libraries the rest still builds, and each report says what is missing.
$(KIT)/probe-sanitizers: $(PROBE) $(BUILD)/libprobe.a harness/run/probe/sanitizers.c
	$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -c harness/run/probe/sanitizers.c -o $(BUILD)/probe-objects/sanitizers.o && \
	$(call LINK,$(BUILD)/probe-objects/sanitizers.o $(BUILD)/libprobe.a $(LOADS_LABS) $(PROBE_LINK) -fsanitize=address -fsanitize=undefined) || \
	echo "The sanitizers cannot be built with $(CC), so no grade will be a full check." >&2

$(KIT)/student_init.o: harness/run/probe/student_init.c $(SETUP)
	$(CC) -O2 -fPIC -c $< -o $@

$(KIT)/warm.so: $(KIT)/student_init.o $(KIT)/link.flags
	$(CC) @$(KIT)/link.flags -Wl,-init=tttgrade_start $< -o $@

$(KIT)/cases:
	ln -sfnr cases $@

# The grader keeps each lab's parsed tables here, if the folder exists: see table/files.c.
$(BUILD)/parsed:
	mkdir -p $@

ifeq ($(IS_HANDOUT),)
include harness/author/build.mk
else
# With BORROWED, build.sh has copied the programs of an install.
labs: $(if $(BORROWED),,$(KIT)/build-labs $(FLAG_FILES))
	$(KIT)/build-labs $(BUILD)

# A student waits for this build. So only the files that go over every case are optimised.
COMPILE += -w -g0 -pipe $(SPEED)
SPEED = -O0
$(call objects,base/base base/csv base/map base/text lab/any_order lab/cases lab/value table/duplicates \
	table/files table/keys table/read_boards run/runner/exchange run/runner/reply judge/compare): SPEED = -O1
$(addprefix $(BUILD)/probe-objects/run/probe/,calls.o answers.o look_up.o): SPEED = -O2
endif

include harness/submission/compile/build.mk
-include harness/course/build.mk harness/tests/build.mk
-include harness/run/probe/build.mk harness/judge/build.mk harness/run/host/build.mk
-include $(wildcard $(BUILD)/*objects/*/*.d $(BUILD)/*objects/*/*/*.d)
