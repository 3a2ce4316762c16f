# The commands that need the reference. The top Makefile includes this file.
PREFIX ?= /usr/local
$(call take_as_typed,PREFIX DESTDIR NAME KIND STAND_INS)
VERSION := $(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' harness/base/base.h)
TTTLAB = exec $(BUILD)/tttlab
SOURCE := Makefile README.md reference student_stubs harness cases ci docs .ci .github .clang-* \
	.gitignore .gitattributes

.PHONY: recorder unzip demo new cases stubs handout gradescope dist install

# `make -j cases stubs` must write the tables before the stubs are tried on them. The build is
# parallel all the same, since it is a make of its own.
.NOTPARALLEL:

recorder: grader
	@$(call build,grade,$(BUILD)/record-cases)

# A zip in reference/NAME/handout/ is opened, to be searched for solutions.
unzip:
	@[ -z "$$(find -L reference -path '*/handout/*' -iname '*.zip')" ] || sh ci/packages.sh unzip

demo: grader ## show the main kinds of feedback, on a faulty submission
	@$(BUILD)/tttgrade --submission harness/tests/demo --all --min 0 --advice=make

new: grader ## NAME=lab3 [KIND=program]: write a small working assignment to start from
	@$(TTTLAB) new "$$NAME" "$$KIND"

cases: recorder ## [ONLY=NAME]: write cases/ again from the reference, and say what changed
	@$(TTTLAB) cases "$$ONLY"

stubs: grader unzip ## [ONLY=base3]: cut student_stubs/ again from the reference; edited files are kept
	@$(TTTLAB) stubs "$$ONLY"

handout: grader unzip ## [ONLY=base3] [STAND_INS=compiled]: pack build/handout.tar.gz for the students
	@$(TTTLAB) handout "$$ONLY" "$$STAND_INS"

gradescope: grader unzip ## [ONLY=base3]: pack build/gradescope.zip
	@sh ci/packages.sh zip && $(TTTLAB) gradescope "$$ONLY"

install: course unzip ## [PREFIX=/usr/local] [DESTDIR=...] [ONLY=base3]: install both programs and the labs
	@$(TTTLAB) install "$$ONLY" "$$DESTDIR$$PREFIX"

dist: ## pack the source as build/tttgrade-VERSION.tar.gz
	@sh harness/build.sh folder
	@tar --owner=0 --group=0 --mode=u=rwX,go=rX --sort=name --transform 's|^|tttgrade-$(VERSION)/|' \
		-czf $(BUILD)/dist.$$$$ $(SOURCE) && mv $(BUILD)/dist.$$$$ $(BUILD)/tttgrade-$(VERSION).tar.gz
	@echo "Wrote $(BUILD)/tttgrade-$(VERSION).tar.gz."

include harness/course/commands.mk ci/commands.mk
