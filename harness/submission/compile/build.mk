# The flags that student code is compiled and linked with. harness/build.mk includes this file.
ACCEPTED_FLAGS = sh harness/submission/compile/accepted-flags.sh $(CC)

# -fno-plt binds at load, since lazy binding would lose the origin of an uninitialised value. A
# section for each function is what lets the grader see what calls what.
$(KIT)/student.flags: $(addprefix harness/submission/compile/,student.flags optional.flags accepted-flags.sh) $(SETUP)
	echo '$(firstword $(CC))' >$(KIT)/compiler.flags
	{ cat $<; $(ACCEPTED_FLAGS) <harness/submission/compile/optional.flags; } >$@

$(KIT)/link.flags: $(addprefix harness/submission/compile/,link.flags surroundings.flags) $(SETUP)
	{ cat $(filter %.flags,$^); echo -fno-use-linker-plugin | $(ACCEPTED_FLAGS); } >$@

$(KIT)/sanitizers.flags: harness/submission/compile/sanitizers.flags $(SETUP)
	{ cat $<; echo -fsanitize-coverage=trace-pc; } >$@
