# The commands that need the reference. The top Makefile includes this file.
PREFIX ?= /usr/local
VERSION := $(shell sed -n 's/^.define VERSION "\(.*\)"/\1/p' harness/base/base.h)
SOURCE := Makefile README.md reference student_stubs harness cases ci docs .ci .github .clang-* \
	.gitignore .gitattributes
FUZZ_SANITIZE := -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

# $(call pack,FILE,ARGUMENTS FOR TAR)
pack = tar --owner=0 --group=0 --mode=u=rwX,go=rX --sort=name -czf $(BUILD)/$(1).new $(2) && \
	mv $(BUILD)/$(1).new $(BUILD)/$(1) && echo "Wrote $(BUILD)/$(1)."

.PHONY: course generators demo cases stubs handout gradescope class dist install \
	test acceptance lint drift ci bench fuzz
all: course

course: grader
	@$(call build,course,$(BUILD)/tttcourse)

class: course ## SUBMISSIONS=zip-or-folder OUT=folder [ONLY=...] [GRADEBOOK=file COLUMN=title]: grade a class
	@exec $(BUILD)/tttcourse --submissions "$$SUBMISSIONS" --out "$$OUT" --gradebook "$$GRADEBOOK" \
		--column "$$COLUMN" $(call flag,LENIENT,--lenient) $(call flag,UNSAFE,--unsafe) -- "$$ONLY"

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

handout: grader ## [ONLY=base3]: pack build/handout.tar.gz for the students
	@sh ci/handout.sh $(BUILD)/handout
	@$(call pack,handout.tar.gz,-C $(BUILD) handout)

gradescope: grader ## [ONLY=base3]: pack build/gradescope.zip
	@sh ci/packages.sh zip && rm -rf $(BUILD)/gradescope $(BUILD)/gradescope.new
	@sh ci/handout.sh $(BUILD)/gradescope/grader && install ci/gradescope/* $(BUILD)/gradescope
	@cd $(BUILD)/gradescope && zip -qr ../gradescope.new . && mv ../gradescope.new ../gradescope.zip
	@echo "Wrote $(BUILD)/gradescope.zip."

dist: ## pack the source as build/tttgrade-VERSION.tar.gz
	@mkdir -p $(BUILD)
	@$(call pack,tttgrade-$(VERSION).tar.gz,--transform 's|^|tttgrade-$(VERSION)/|' $(SOURCE))

install: course ## [PREFIX=/usr/local] [DESTDIR=...]: install both programs
	@sh ci/install.sh "$(DESTDIR)$(PREFIX)"

lint: grader
	@sh ci/packages.sh ci && sh ci/lint.sh

drift: generators
	@sh ci/cases.sh --check && sh ci/stubs.sh --check

ci: ## run all that CI does: drift checks, lint, the slow tests and make test
	@sh ci/packages.sh ci && $(MAKE) -j1 drift lint acceptance test

bench: course ## [CLASS='100 1000']: measure the speed
	@$(call build,test zip pgrep,$(BUILD)/usual) && sh ci/bench.sh $(or $(CLASS),100)

fuzz: ## [FUZZ_SECONDS=180]: run libFuzzer on each parser
	@$(call build,fuzz,BUILD=$(BUILD)/fuzz CC=clang CFLAGS=-O1 $(BUILD)/fuzz/fuzzer \
		HARNESS_SANITIZE='$(FUZZ_SANITIZE)')
	@sh ci/fuzz.sh $(or $(FUZZ_SECONDS),180)
