# The commands that need the reference. The top Makefile includes this file.
PREFIX ?= /usr/local
$(call take_as_typed,PREFIX DESTDIR NAME)
VERSION := $(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' harness/base/base.h)
SOURCE := Makefile README.md reference student_stubs harness cases ci docs .ci .github .clang-* \
	.gitignore .gitattributes

# $(call pack,FILE,ARGUMENTS FOR TAR)
pack = tar --owner=0 --group=0 --mode=u=rwX,go=rX --sort=name -czf $(BUILD)/$(1).new $(2) && \
	mv $(BUILD)/$(1).new $(BUILD)/$(1) && echo "Wrote $(BUILD)/$(1)."

.PHONY: generators demo new stubs handout gradescope dist install

generators: grader
	@$(call build,grade,generators)

demo: grader ## show the main kinds of feedback, on a faulty submission
	@$(BUILD)/tttgrade --submission harness/tests/demo --all --min 0 --advice=make

new: ## NAME=lab3: write a small working assignment to start from
	@sh harness/generate/new.sh

stubs: grader ## [ONLY=base3]: cut student_stubs/ again from the reference; edited files are kept
	@sh ci/packages.sh jq && sh harness/generate/stubs.sh

handout: grader ## [ONLY=base3]: pack build/handout.tar.gz for the students
	@sh ci/packages.sh jq && sh harness/generate/handout.sh $(BUILD)/handout
	@$(call pack,handout.tar.gz,-C $(BUILD) handout)

gradescope: grader ## [ONLY=base3]: pack build/gradescope.zip
	@sh ci/packages.sh jq zip && sh harness/generate/gradescope.sh

dist: ## pack the source as build/tttgrade-VERSION.tar.gz
	@sh harness/build.sh folder
	@$(call pack,tttgrade-$(VERSION).tar.gz,--transform 's|^|tttgrade-$(VERSION)/|' $(SOURCE))

install: course ## [PREFIX=/usr/local] [DESTDIR=...]: install both programs
	@sh harness/generate/install.sh "$$DESTDIR$$PREFIX"

include harness/generate/cases.mk harness/course/commands.mk ci/commands.mk
