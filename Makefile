# The commands that a student uses. `make help` lists them; harness/build.mk does the building.
BUILD ?= build
SUBMISSION ?= student_stubs
MAKEFLAGS += --no-print-directory

# What people type reaches the recipes through the environment, so any path stays one word.
MAKEOVERRIDES :=
$(foreach name,SUBMISSION SUBMISSIONS OUT GRADEBOOK COLUMN ONLY BOARD MIN,\
	$(eval export override $(name) := $$(value $(name))))
export BUILD CC

# $(call build,PACKAGE GROUPS,TARGETS). The lock lets two commands run at once in one checkout.
build = sh ci/packages.sh $(1) && mkdir -p $(BUILD) && \
	MAKEFLAGS= flock $(BUILD)/lock make -s -j"$$(nproc)" -f harness/build.mk $(2)
# $(call flag,SETTING,OPTION). LENIENT=0 must not mean yes, nor LENIENT=sure pass for no.
flag = $(if $(filter 1 yes true on,$($(1))),$(2),\
	$(if $(filter-out 0 no false off,$($(1))),$(error $(1) takes 1 or 0)))
TTTGRADE = $(BUILD)/tttgrade --submission "$$SUBMISSION" \
	$(call flag,LENIENT,--lenient) $(call flag,VERBOSE,--verbose) $(if $(FORMAT),--format $(FORMAT))

.PHONY: all grader grade watch debug run doctor clean help
all: grader

grader:
	@test -e $(BUILD)/tttgrade || echo "Building the grader. This happens once." >&2
	@$(call build,grade,grader)

grade: grader ## [ONLY=base3 or base3/winner] [SUBMISSION=path] [MIN=percent]: grade the work in student_stubs/
	@$(TTTGRADE) --min "$${MIN:-0}" -- "$$ONLY"

watch: grader ## [ONLY=...]: grade again whenever a file is saved
	@exec $(TTTGRADE) --watch -- "$$ONLY"

debug: grader ## ONLY=base3/winner BOARD=112020200 [GDB=1]: run one board
	@$(call flag,GDB,sh ci/packages.sh gdb &&) \
	$(TTTGRADE) --min 0 --board "$$BOARD" $(call flag,GDB,--gdb) -- "$$ONLY"

run: ## ONLY=rules [ARGS=...] [SUBMISSION=path]: run that assignment's main.c
	@sh ci/packages.sh compiler && sh ci/run-main.sh $(ARGS)

doctor: grader ## show the tools and the protections on this machine
	@$(BUILD)/tttgrade --doctor

clean: ## remove everything that was built
	rm -rf $(BUILD)

help: ## list these commands
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | sed 's/: /\n\t  /' | expand -t 12
	@echo "LENIENT=1, VERBOSE=1 and FORMAT=json go with grade."
	@echo "INSTALL_PACKAGES=no stops any command from installing what is missing."

# The instructor's and maintainer's commands, which a handout leaves out.
-include ci/instructor.mk
