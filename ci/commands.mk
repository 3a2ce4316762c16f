# The maintainers' commands. harness/instructor.mk includes this file.
FUZZ_SANITIZE := -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all

.PHONY: test acceptance reports lint analyse drift ci bench fuzz

test: grader ## [FILTER='gallery/*']: run the tests
	@$(call build,test,$(BUILD)/tests $(BUILD)/tttcourse)
	@sh ci/test.sh tests

acceptance: grader
	@$(call build,ci,$(BUILD)/acceptance $(BUILD)/tttcourse $(BUILD)/record-cases)
	@sh ci/test.sh acceptance

reports: ## write the gallery's expected reports again, for review with git diff
	@rm -f harness/tests/gallery/reports/*
	@ACCEPT_REPORTS=1 ENTRY='*' $(MAKE) test FILTER='gallery/*'

lint: grader
	@sh ci/packages.sh ci && sh ci/lint.sh

analyse: grader ## run clang's static analyzer, which is too slow for make ci
	@sh ci/packages.sh ci && sh ci/lint.sh --analyse

drift: recorder
	@$(BUILD)/tttlab cases "$$ONLY" check && $(BUILD)/tttlab stubs "$$ONLY" check

ci: ## run all that CI does: drift checks, lint, the slow tests and make test
	@sh ci/packages.sh ci && $(MAKE) -j1 drift lint acceptance test

bench: course ## [CLASS='100 1000']: measure the speed
	@$(call build,test zip unzip pgrep,$(BUILD)/usual) && sh ci/bench.sh $(or $(CLASS),100)

fuzz: ## [FUZZ_SECONDS=180]: run libFuzzer on each parser
	@sh harness/build.sh folder && export BUILD=$(BUILD)/fuzz && \
		$(call build,fuzz,CC=clang CFLAGS=-O1 $(BUILD)/fuzz/fuzzer HARNESS_SANITIZE='$(FUZZ_SANITIZE)')
	@sh ci/fuzz.sh $(or $(FUZZ_SECONDS),180)
