# The commands that grade a class. harness/instructor.mk includes this file.
.PHONY: course class
all: course

$(call take_as_typed,SUBMISSIONS LATE_SUBMISSIONS OUT GRADEBOOK COLUMN ADJUSTMENTS LATE_PENALTY DUE JOBS)

course: grader
	@$(call build,course,$(BUILD)/tttcourse)

class: course ## SUBMISSIONS=zip-or-folder OUT=folder [ONLY=...] [GRADEBOOK=file COLUMN=title]: grade a class; docs/class.md has more settings
	@$(if $(CASES),,$(BUILD)/tttlab fresh "$$ONLY")
	@exec $(BUILD)/tttcourse --advice=make --submissions "$$SUBMISSIONS" \
		--submissions "$$LATE_SUBMISSIONS" --out "$$OUT" --gradebook "$$GRADEBOOK" \
		--column "$$COLUMN" --adjustments "$$ADJUSTMENTS" --late-penalty "$$LATE_PENALTY" \
		--due "$$DUE" --cases "$$CASES" --jobs "$$JOBS" \
		$(call flag,SHOW_HIDDEN,--show-hidden) $(call flag,LENIENT,--lenient) \
		$(call flag,UNSAFE,--unsafe) -- "$$ONLY"
