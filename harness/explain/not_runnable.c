#include "explain/not_runnable.h"

#include "explain/compile_errors.h"
#include "explain/undefined_names.h"

#include <string.h>

enum { LONGEST_CODE_SHOWN = 1200 }; /* in bytes */

static const char *compile_error_summary(const Feedback *feedback, const CompileError *error) {
    if (error->repairs.count > 0 && equal(error->repairs.items[0].kind, CHANGED_HEADER)) {
        return "does not compile with the changed header";
    }
    if (error->follows != NULL && error->follows->function != NULL) {
        return format("calls %s, which does not compile", error->follows->function);
    }
    if (error->follows != NULL) {
        return "uses a declaration that does not compile";
    }
    if (error->function == NULL) {
        return "the file does not compile";
    }
    if (equal(error->function, feedback->function->name)) {
        return "does not compile";
    }
    return format("its helper %s does not compile", error->function);
}

static const char *nested_words(const char *name, const char *outer) {
    return format("%s is defined inside %s, so no other function can call it. Each function must "
                  "stand by itself: %s must end, with its }, before %s begins.",
                  name, outer, outer, name);
}

static void explain_undefined(Feedback *feedback) {
    const DebugInfo *debug = &feedback->analysis->debug;
    Use use = feedback->analysed->undefined;
    feedback->summary = format("uses %s, which is not defined", use.name);
    feedback->cause = "It uses a name that nothing defines.";

    const NestedFunction *nested = debug_nested_function(debug, use.name);
    if (nested != NULL) {
        feedback->place = nested->place;
        feedback_quote(feedback, nested->place, 0);
        feedback_say(feedback, nested_words(nested->name, nested->outer));
        return;
    }
    Strings known = {0};
    for (size_t i = 0; i < debug->functions.count; i++) {
        if (debug->functions.items[i].place.file != NULL) {
            strings_add(&known, debug->functions.items[i].name);
        }
    }
    if (use.place.file != NULL) {
        feedback->place = use.place;
    }
    feedback_quote(feedback, use.place, 0);
    feedback_say(feedback, undefined_name_words(use.name, &known));
}

static void say_why_missing(Feedback *feedback) {
    const char *name = feedback->function->name;
    const char *near = feedback->analysed->near_name;
    const Absence *absence = &feedback->analysed->absence;
    const char *words;
    if (absence->outer != NULL) {
        feedback->summary = format("missing: it is inside %s", absence->outer);
        words = nested_words(name, absence->outer);
    } else if (near != NULL && equal(near, name)) {
        feedback->summary = "missing: it is static";
        words = format("%s is static, which hides it from other files. Remove that word.", name);
    } else if (near != NULL) {
        feedback->summary = format("missing (is it %s?)", near);
        words = format("No function called %s is defined, but %s is. The name must match exactly.",
                       name, near);
    } else if (absence->is_commented_out) {
        feedback->summary = "missing: it is commented out";
        words = format("No function called %s is defined. Its first line is at line %d, but "
                       "inside a comment or an #if 0.",
                       name, feedback->place.line);
    } else if (absence->lookalike != NULL) {
        feedback->summary = format("missing (is it %s?)", absence->lookalike);
        words = format("No function called %s is defined. %s has the same parameters and result. "
                       "If that is the one, rename it: the name must match exactly.",
                       name, absence->lookalike);
    } else {
        feedback->summary = "missing";
        words = format("No function called %s is defined.", name);
    }
    feedback_say(feedback, words);
}

static void explain_missing(Feedback *feedback) {
    const FunctionAnalysis *analysed = feedback->analysed;
    const char *code = analysed->stub_code;
    bool is_gone = analysed->place.file == NULL;
    say_why_missing(feedback);
    if (is_gone && feedback->function->is_given && code && strlen(code) <= LONGEST_CODE_SHOWN) {
        feedback_say(feedback, "This is the code that was handed out:");
        feedback_begin_block(feedback);
        text_add_indented(&feedback->details, "    ", format("%s\n", printable_lines(code)));
        feedback_begin_block(feedback);
    } else {
        text_add(&feedback->details, "expected  %s\n", analysed->expected_head);
    }
}

static void say_expected_and_found(Feedback *feedback, const char *expected, const char *found) {
    text_add_paragraph(&feedback->details, "expected  %s", expected);
    text_add_paragraph(&feedback->details, "found     %s", found);
    feedback_begin_block(feedback);
}

static void explain_changed_type(Feedback *feedback) {
    const Signature *signature = &feedback->analysed->signature;
    const char *kind = strings_split(signature->expected_struct, " ").items[0];
    feedback->summary = format("%s %s has been changed", equal(kind, "enum") ? "an" : "a", kind);
    feedback->original = format("%s.h", feedback->assignment->name);
    if (signature->found_struct_place.file != NULL) {
        feedback->place = signature->found_struct_place;
    }
    say_expected_and_found(feedback, signature->expected_struct, signature->found_struct);
    feedback_say(
        feedback,
        format("The %s must stay as it was handed out, because other code relies on it.", kind));
}

static void explain_signature(Feedback *feedback) {
    const FunctionAnalysis *analysed = feedback->analysed;
    feedback->summary = "cannot be called as specified";
    say_expected_and_found(feedback, analysed->expected_head, analysed->found_head);
    if (analysed->signature.match == SIGNATURE_SWAPPED) {
        feedback_say(feedback, "Its parameters look swapped.");
        return;
    }
    const char *rule = "Its parameters and result must be those that the assignment gives.";
    const char *difference = analysed->signature.difference;
    feedback->cause = rule;
    feedback_say(feedback, difference ? format("%s %s", rule, difference) : rule);
}

void explain_not_runnable(Feedback *feedback) {
    const FunctionAnalysis *analysed = feedback->analysed;
    if (analysed->not_runnable == VERDICT_MISSING) {
        explain_missing(feedback);
    } else if (analysed->signature.match == SIGNATURE_STRUCT) {
        explain_changed_type(feedback);
    } else if (analysed->not_runnable == VERDICT_SIGNATURE) {
        explain_signature(feedback);
    } else if (analysed->compile_error != NULL) {
        feedback->summary = compile_error_summary(feedback, analysed->compile_error);
        say_compile_error(feedback, analysed->compile_error);
    } else {
        explain_undefined(feedback);
    }
    bool needs_original = feedback->function->is_given || analysed->not_runnable == VERDICT_MISSING;
    if (feedback->original == NULL && needs_original) {
        feedback->original = feedback->function->name;
    }
    feedback->behaviour = hash_bytes(HASH_START, feedback->cause, strlen(feedback->cause));
}
