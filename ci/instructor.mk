# The commands that need the reference. The top Makefile includes this file.
PREFIX ?= /usr/local

.PHONY: course generators demo cases stubs handout gradescope class dist install \
	test acceptance lint drift ci bench fuzz
all: course

course: grader
	@$(call build,course,$(BUILD)/tttcourse)

class: course ## SUBMISSIONS=zip-or-folder OUT=folder [ONLY=...] [GRADEBOOK=file COLUMN=title]: grade a class
	@exec $(BUILD)/tttcourse --submissions "$$SUBMISSIONS" --out "$$OUT" --gradebook "$$GRADEBOOK" \
		--column "$$COLUMN" $(if $(LENIENT),--lenient) $(if $(filter 1,$(UNSAFE)),--unsafe) -- "$$ONLY"

generators:
	@$(call build,grade,generators)

demo: grader ## show the main kinds of feedback, on a faulty submission
	@$(BUILD)/tttgrade --submission harness/tests/demo --all --min 0

cases: generators ## write cases/ again from the reference, and say what changed
	@sh ci/cases.sh

stubs: generators ## cut student_stubs/ again from the reference; edited files are kept
	@sh ci/stubs.sh

test: grader ## [FILTER='gallery/*']: run the tests
	@$(call build,test,$(BUILD)/tests $(BUILD)/tttcourse generators)
	@sh ci/test.sh tests

acceptance: grader
	@$(call build,ci,$(BUILD)/acceptance $(BUILD)/tttcourse)
	@sh ci/test.sh acceptance
