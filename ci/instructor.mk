# The commands that need the reference. The top Makefile includes this file.
PREFIX ?= /usr/local

.PHONY: course generators demo cases stubs handout gradescope class dist install \
	test acceptance lint drift ci bench fuzz
all: course

course: grader
	@$(call build,course,$(BUILD)/tttcourse)

generators:
	@$(call build,grade,generators)

demo: grader ## show the main kinds of feedback, on a faulty submission
	@$(BUILD)/tttgrade --submission harness/tests/demo --all --min 0

cases: generators ## write cases/ again from the reference, and say what changed
	@sh ci/cases.sh

stubs: generators ## cut student_stubs/ again from the reference; edited files are kept
	@sh ci/stubs.sh

test: grader ## [FILTER='gallery/*']: run the tests
	@$(call build,test,$(BUILD)/tests $(wildcard $(BUILD)/tttcourse) generators)
	@sh ci/test.sh tests

acceptance: grader
	@$(call build,ci,$(BUILD)/acceptance $(wildcard $(BUILD)/tttcourse))
	@sh ci/test.sh acceptance
