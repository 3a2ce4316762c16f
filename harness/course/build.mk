# Builds tttcourse. harness/build.mk includes this file.
$(BUILD)/tttcourse: $(call objects,base/* sandbox/guards sandbox/landlock course/*)
	$(call LINK,$(HARNESS_SANITIZE) -larchive -lcsv -ljansson -lm)

# The assembler reads these, so the compiler's own list of dependencies lacks them.
$(BUILD)/objects/course/page.o: $(addprefix harness/course/page.,html css js)
