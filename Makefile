# The commands that a student uses. `make help` lists them; harness/build.mk does the building.
# The Makefile in each student_stubs/NAME/ includes this one, so that they work there too.
TOP := $(patsubst %/,%,$(dir $(lastword $(MAKEFILE_LIST))))
IN_STUB_FOLDER := $(filter ../..,$(TOP))
# A handout keeps the grader's own files in a folder, out of the student's way.
GRADER := $(if $(wildcard $(TOP)/tttgrade/harness),tttgrade,.)
BUILD ?= build
ifneq ($(IN_STUB_FOLDER),)
SUBMISSION ?= .
.DEFAULT_GOAL := grade
endif
SUBMISSION ?= student_stubs
MAKEFLAGS += --no-print-directory

# make would pass over a mistyped setting in silence, and take `make grade base3` for two commands.
COMMANDS := grade watch debug check run original suite
SETTINGS := ONLY BOARD CASE CASES ARGS GDB VERBOSE SUBMISSION MIN LENIENT FORMAT BUILD CC \
	INSTALL_PACKAGES
OTHER_SETTINGS := NAME KIND STAND_INS PREFIX DESTDIR FILTER CFLAGS CPPFLAGS LDFLAGS SHELL PATH \
	TMPDIR TERM LANG LC_ALL NO_COLOR HARNESS_SANITIZE TTTGRADE_%
TYPED := $(foreach name,$(.VARIABLES),$(if $(filter command,$(origin $(name))),$(name)))
UNKNOWN := $(filter-out $(SETTINGS) $(OTHER_SETTINGS),$(TYPED))
IS_STUDENTS := $(filter $(COMMANDS),$(firstword $(MAKECMDGOALS) $(.DEFAULT_GOAL)))
meant_by = $(filter $(SETTINGS) $(OTHER_SETTINGS),$(shell echo '$(subst ',,$(1))' | tr a-z A-Z))
$(foreach name,$(UNKNOWN),$(if $(call meant_by,$(name)),\
	$(error Write $(call meant_by,$(name))= in capitals, not $(name)=)))
ifneq ($(and $(IS_STUDENTS),$(UNKNOWN),$(filter 0,$(MAKELEVEL))),)
$(error There is no setting $(firstword $(UNKNOWN))=. See `make help`)
endif
LAB_NAMES := $(notdir $(wildcard $(TOP)/student_stubs/*))
STRAY := $(filter $(LAB_NAMES) $(LAB_NAMES:%=%/%),$(wordlist 2,9,$(MAKECMDGOALS)))
ifneq ($(and $(IS_STUDENTS),$(STRAY)),)
$(error Write it as: make $(IS_STUDENTS) ONLY=$(firstword $(STRAY)))
endif

# What people type reaches the recipes through the environment, so any path stays one word.
MAKEOVERRIDES :=
take_as_typed = $(foreach name,$(1),$(eval export override $(name) := $$(value $(name))))
$(call take_as_typed,BUILD SUBMISSION ONLY BOARD CASE CASES MIN FORMAT)
export CC

# BUILD is part of the names of make's targets, which cannot be quoted.
SIGNS := ' " ` \ $$ & | ; : , < > ( ) [ ] { } * ? ~ % = \#
SIGNS_IN_BUILD := $(strip $(foreach sign,$(SIGNS),$(findstring $(sign),$(BUILD))))
ifneq ($(words x$(BUILD)x)$(SIGNS_IN_BUILD)$(filter -%,$(or $(BUILD),-)),1)
$(error BUILD cannot be "$(BUILD)". Name a folder with no space or special sign in its path)
endif

# $(call build,PACKAGE GROUPS,TARGETS)
build = sh $(GRADER)/ci/packages.sh $(1) && sh $(GRADER)/harness/build.sh make $(2)
# $(call flag,SETTING,OPTION). LENIENT=0 must not mean yes, nor LENIENT=sure pass for no.
flag = $(if $(filter 1 yes true on,$($(1))),$(2),\
	$(if $(filter-out 0 no false off,$($(1))),$(error $(1) takes 1 or 0)))

# The grader runs where make was typed, so that the paths in its reports are valid there.
PROGRAM = $(if $(filter /%,$(BUILD)),,$(TOP)/)$(BUILD)/tttgrade --advice=make
TTTGRADE = $(PROGRAM) $(if $(IN_STUB_FOLDER),--here) --submission "$$SUBMISSION" \
	$(if $(CASES),--cases "$$CASES") $(if $(FORMAT),--format "$$FORMAT") \
	$(call flag,LENIENT,--lenient) $(call flag,VERBOSE,--verbose)
INSTALL_GDB = $(call flag,GDB,(cd $(TOP) && sh $(GRADER)/ci/packages.sh gdb))

.PHONY: all grader grade watch debug check run original suite doctor clean help
all: grader
	@echo 'Next: write your code in student_stubs/, and type `make grade`.'
	@echo '`make help` lists the other commands.'

grader:
	@cd $(TOP) && { sh $(GRADER)/harness/build.sh borrow || { $(call build,grade,grader); }; }

grade: grader ## [ONLY=NAME or NAME/FUNCTION] [SUBMISSION=path] [MIN=percent]: grade your work
	@exec $(TTTGRADE) --min "$${MIN:-0}" -- "$$ONLY"

watch: grader ## [ONLY=...]: grade again whenever a file is saved
	@exec $(TTTGRADE) --watch -- "$$ONLY"

debug: grader ## ONLY=NAME/FUNCTION [BOARD=cells or CASE=file.csv:line] [GDB=1]: run the case that fails, and show each line that it takes
	@$(INSTALL_GDB)
	@exec $(TTTGRADE) --min 0 $(if $(CASE),--case "$$CASE",--board "$$BOARD") \
		$(call flag,GDB,--gdb) -- "$$ONLY"

check: grader ## [ONLY=...] [ARGS=...]: run your own tests in test.c
	@set -f; exec $(TTTGRADE) --check "$$ONLY" -- $(ARGS)

run: grader ## ONLY=NAME [ARGS=...] [GDB=1]: build and run that assignment's main.c
	@$(INSTALL_GDB)
	@exec $(TTTGRADE) $(call flag,GDB,--gdb) --run "$$ONLY" -- $(ARGS)

original: grader ## ONLY=NAME/FUNCTION or NAME/NAME.h: print it as it was handed out
	@$(TTTGRADE) --original -- "$$ONLY"

suite: grader ## [ONLY=...] [ARGS='--list']: run the grading suite with Criterion's own output
	@set -f; exec $(TTTGRADE) --suite "$$ONLY" -- $(ARGS)

doctor: grader ## show the tools and the protections on this machine
	@exec $(PROGRAM) --doctor

clean: ## remove everything that was built
	@cd $(TOP) && sh $(GRADER)/harness/build.sh clean

help: ## list these commands
	@sed -n 's/^\([a-z]*\):.*## /\1\t/p' $(MAKEFILE_LIST) | sed 's/: /\n\t  /' | expand -t 12
	@echo "LENIENT=1, VERBOSE=1, FORMAT=gcc or json, and CASES=folder go with grade."
	@echo "INSTALL_PACKAGES=no stops any command from installing what is missing."

# The instructor's and maintainer's commands, which a handout and a stub folder leave out.
ifeq ($(IN_STUB_FOLDER),)
-include harness/instructor.mk
endif
