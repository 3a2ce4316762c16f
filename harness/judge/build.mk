# Writes the Criterion suite's Test lines, and adds them to the judge. harness/build.mk includes this.
$(BUILD)/suite/list-tests: $(call objects,generate/list_tests) $(ASSIGNMENTS) $(ARCHIVE)
	@mkdir -p $(@D)
	$(call LINK,$(HARNESS_SANITIZE) $(LIBRARIES))

$(BUILD)/suite/tests.c: $(BUILD)/suite/list-tests
	$< >$@.new && { cmp -s $@.new $@ || mv $@.new $@; }

$(BUILD)/suite/tests.o: $(BUILD)/suite/tests.c harness/judge/suite.h $(SETUP)
	$(CC) $(LANGUAGE) $(CFLAGS) -c $< -o $@

$(KIT)/judge: $(BUILD)/suite/tests.o

# empty_libgit2.c says why. Criterion before 2.4 needs no libgit2, and then any name will do.
LIBGIT2 := $(or $(shell objdump -p "$$($(CC) -print-file-name=libcriterion.so)" 2>/dev/null | \
	grep -o 'libgit2[.a-z0-9]*'),libgit2.so)

$(KIT)/$(LIBGIT2): harness/judge/empty_libgit2.c $(SETUP)
	$(CC) -O2 -shared -fPIC -nostdlib -Wl,-soname,$(LIBGIT2) $< -o $@

$(KIT)/judge: $(KIT)/$(LIBGIT2)
$(KIT)/judge: private LDFLAGS += -Wl,--no-as-needed,-rpath,'$$ORIGIN' $(KIT)/$(LIBGIT2)

# The grader keeps each assignment's parsed tables here, if the folder exists: see table/parsed.h.
grader: $(BUILD)/parsed
$(BUILD)/parsed:
	mkdir -p $@
