# Builds the programs, and in $(KIT) the files that they read when they run. The Makefile runs this
# file from the top folder.
BUILD ?= build
CFLAGS ?= -O2 -g
KIT := $(BUILD)/kit
WORK := $(BUILD)/assignments

# Each folder of cases/ is an assignment. Most are described by their own files. One that is written
# as rows has harness/assignments/NAME.c, or no calls and a row file that gives its name.
NAMES := $(shell ls -p cases | LC_ALL=C sed -n 's|^\([A-Za-z0-9_][A-Za-z0-9_-]*\)/$$|\1|p')
ROW_SOURCES := $(wildcard harness/assignments/*.c)
has_rows = $(or $(wildcard harness/assignments/$(1).c),$(and $(ROW_SOURCES),\
	$(if $(wildcard cases/$(1)/calls.c harness/shipped/facts/$(1).txt),,yes),\
	$(shell grep -lF '"$(1)"' $(ROW_SOURCES))))
ROW_NAMES := $(strip $(foreach name,$(NAMES),$(if $(call has_rows,$(name)),$(name))))
MODELS := $(NAMES:%=$(WORK)/%/model.o)

WARNINGS := -Wall -Wextra -Wconversion
LANGUAGE := -std=c11 -D_GNU_SOURCE -Iharness -I$(KIT)/stubs
# Valgrind 3.19 cannot read the DWARF 5 that clang writes.
COMPILE = $(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -gdwarf-4 -MMD -MP

sources = $(wildcard $(1:%=harness/%.c))
objects = $(patsubst harness/%.c,$(BUILD)/objects/%.o,$(call sources,$(1)))
PROBE := $(patsubst harness/%.c,$(BUILD)/probe-objects/%.o,$(filter-out %/sanitizers.c %/student_init.c,\
	$(call sources,probe/* assignments/*))) $(MODELS) $(WORK)/objects.txt
PROBE_FLAGS := -fno-omit-frame-pointer -fno-stack-protector -U_FORTIFY_SOURCE

# Each program takes what it needs from one archive. Assignments register themselves, so nothing
# refers to them, and they are linked whole.
PARTS := base contract board model table sandbox runner source compile analyse hint judge feedback report
ARCHIVE := $(BUILD)/libharness.a
ROWS := $(call objects,assignments/*)
ASSIGNMENTS := $(ROWS) $(MODELS) $(WORK)/objects.txt
LIBRARIES := -Wl,--as-needed -ldw -lelf -ljansson -lexpat -linih -lcsv -lunistring -lseccomp -lm
STUB_SOURCE := $(if $(wildcard reference),reference,harness/shipped/stubs)
STUBS := $(foreach name,$(NAMES),$(KIT)/stubs/$(name).student) \
	$(foreach name,$(NAMES),$(KIT)/stubs/$(name)/$(name).c $(KIT)/stubs/$(name)/$(name).h)
FLAG_FILES := $(addprefix $(KIT)/,student.flags link.flags sanitizers.flags)

.PHONY: grader always
.DELETE_ON_ERROR:
.SECONDEXPANSION:

grader: $(BUILD)/tttgrade $(addprefix $(KIT)/,judge probe probe-sanitizers student_init.o warm.so cases) \
	$(STUBS) $(NAMES:%=$(WORK)/%/prepared) $(FLAG_FILES)
	@:

# Everything depends on this file, which changes when the compiler or its options do.
SETTINGS := $(CC) $(CFLAGS) $(HARNESS_SANITIZE) $(shell $(CC) --version 2>/dev/null | head -n 1)
$(shell mkdir -p $(KIT); echo '$(SETTINGS)' | cmp -s - $(BUILD)/settings || echo '$(SETTINGS)' >$(BUILD)/settings)
SETUP := $(BUILD)/settings harness/build.mk

# A program is linked under another name first, since a grading may be running the old one.
LINK = $(CC) $(CFLAGS) $(LDFLAGS) $(sort $(filter %.o,$^)) $(filter %.a,$^) -o $@.new $(1) && mv $@.new $@

$(BUILD)/objects/%.o: harness/%.c $(SETUP)
	@mkdir -p $(@D)
	$(COMPILE) $(HARNESS_SANITIZE) -c $< -o $@

$(BUILD)/probe-objects/%.o: harness/%.c $(SETUP)
	@mkdir -p $(@D)
	$(COMPILE) $(PROBE_FLAGS) -c $< -o $@

# These may include a stub's header.
$(ROWS) $(ROWS:$(BUILD)/objects/%=$(BUILD)/probe-objects/%) $(call objects,tests/* tests/*/*): | $(STUBS)

$(ARCHIVE): $(filter-out %/judge/suite.o,$(call objects,$(PARTS:%=%/*) $(PARTS:%=%/*/*)))
$(BUILD)/libprobe.a: $(patsubst harness/%.c,$(BUILD)/probe-objects/%.o,$(call sources,base/* contract/* board/* model/*))
$(ARCHIVE) $(BUILD)/libprobe.a:
	rm -f $@ && $(AR) qcs $@ $^

$(BUILD)/tttgrade: $(call objects,cli/*) $(ASSIGNMENTS) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) $(LIBRARIES))

$(KIT)/judge: $(call objects,judge/suite) $(ASSIGNMENTS) $(ARCHIVE)
	$(call LINK,$(HARNESS_SANITIZE) -lcriterion $(LIBRARIES))

# Valgrind would spend time on the probe's debug information, and no report uses it.
PROBE_LINK := -Wl,-S,-z,now,--dynamic-list=harness/probe/exports.list,--no-as-needed -lm \
	-Wl,--as-needed -lunistring
$(KIT)/probe: $(PROBE) $(BUILD)/libprobe.a
	$(call LINK,$(PROBE_LINK))

# Without the sanitizers' libraries the rest still builds, and each report says what is missing.
$(KIT)/probe-sanitizers: $(PROBE) $(BUILD)/libprobe.a harness/probe/sanitizers.c
	$(CC) $(LANGUAGE) $(WARNINGS) $(CFLAGS) -c harness/probe/sanitizers.c -o $(BUILD)/probe-objects/sanitizers.o && \
	$(call LINK,$(BUILD)/probe-objects/sanitizers.o $(BUILD)/libprobe.a $(PROBE_LINK) -fsanitize=address -fsanitize=undefined) || \
	echo "The sanitizers cannot be built with $(CC), so no grade will be a full check." >&2

$(KIT)/student_init.o: harness/probe/student_init.c $(SETUP)
	$(CC) -O2 -fPIC -c $< -o $@

$(KIT)/warm.so: $(KIT)/student_init.o $(KIT)/link.flags
	$(CC) @$(KIT)/link.flags -Wl,-init=tttgrade_start $< -o $@

$(KIT)/cases:
	ln -sfnr cases $@

include harness/generate/describe/build.mk
ifeq ($(STUB_SOURCE),reference)
include harness/generate/stubs.mk harness/generate/build.mk
else
# A handout has no reference. It ships what would be made from it.
.PHONY: unpack
$(STUBS): unpack
	@:
unpack:
	mkdir -p $(KIT)/stubs $(KIT)/stand-ins
	cp -pur harness/shipped/stubs harness/shipped/stand-ins $(KIT)
endif

include harness/compile/build.mk
-include harness/course/build.mk harness/tests/build.mk
-include harness/probe/build.mk harness/judge/build.mk harness/cli/build.mk
-include $(wildcard $(BUILD)/*objects/*/*.d $(BUILD)/objects/*/*/*.d)
