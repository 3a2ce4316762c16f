# The flags that student code is compiled and linked with. harness/build.mk includes this file.
ACCEPTED_FLAGS = sh harness/compile/accepted-flags.sh $(CC)

# -fno-plt binds at load, since lazy binding would lose the origin of an uninitialised value. A
# section for each function is what lets the grader see what calls what.
$(KIT)/student.flags: $(addprefix harness/compile/,student.flags optional.flags accepted-flags.sh) $(SETUP)
	echo '$(firstword $(CC))' >$(KIT)/compiler.flags
	{ cat $<; $(ACCEPTED_FLAGS) <harness/compile/optional.flags; } >$@

$(KIT)/link.flags: harness/compile/link.flags $(SETUP)
	{ cat $<; echo -fno-use-linker-plugin | $(ACCEPTED_FLAGS); } >$@

$(KIT)/sanitizers.flags: harness/compile/sanitizers.flags $(SETUP)
	{ cat $<; echo -fsanitize-coverage=trace-pc; } >$@
