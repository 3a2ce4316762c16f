# The command that writes the tables. harness/instructor.mk includes this file.
.PHONY: cases

cases: generators ## [ONLY=NAME]: write cases/ again from the reference, and say what changed
	@sh harness/generate/cases.sh

# `make -j cases stubs` must write the tables before the stubs are tried on them. The build is
# parallel all the same, since it is a make of its own.
.NOTPARALLEL:
