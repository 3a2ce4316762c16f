/* Explains a function that could not be run: it does not compile, uses a name that nothing defines,
 * is missing, or cannot be called.
 *
 * The cause of a compile error is named only if a repair has confirmed it. Otherwise the compiler's
 * message is put into plain words, with no guess at what led to it. */
#include "explain/internal.h"

#include <string.h>
#include <strings.h>

enum { MOST_FURTHER_REPAIRS = 2, LONGEST_CODE_SHOWN = 1200 /* bytes */ };

/* The confirmed cause, or else what the message means, or else NULL. */
static const char *plain_words(const CompileError *error) {
    if (error->repairs.count > 0) {
        return error->repairs.items[0].words;
    }
    const char *words;
    meaning_find(ERROR_MEANINGS, &error->error, &words);
    return words;
}

/* The words of the repair at that index, with the other lines on which the same was confirmed. */
static const char *repair_words(const CompileError *error, size_t index) {
    const Repair *repair = &error->repairs.items[index];
    Strings lines = {0};
    for (size_t i = index + 1; i < error->repairs.count; i++) {
        const Repair *other = &error->repairs.items[i];
        if (equal(other->words, repair->words) && other->place.line != repair->place.line) {
            strings_add_once(&lines, format("%d", other->place.line));
        }
    }
    return with_other_lines(repair->words, &lines);
}

static void say_compilers_words(Feedback *feedback, const Diagnostic *error) {
    if (error->place.line == feedback->place.line) {
        feedback_say(feedback, "The compiler says: %s", error->message);
    } else {
        feedback_say(feedback, "The compiler says, at line %d: %s", error->place.line,
                     error->message);
    }
}

static void say_repaired_error(Feedback *feedback, const CompileError *error) {
    const Repair *first = &error->repairs.items[0];
    const char *words = repair_words(error, 0);
    feedback->place = first->place;
    feedback->result.column = first->column;
    feedback->result.cause = first->words;
    feedback->result.hint = (ConfirmedHint){.text = words,
                                            .kind = first->kind,
                                            .file = first->place.file->name,
                                            .line = first->place.line};
    feedback_quote(feedback, first->place, first->column);

    /* Many functions can fail for one changed header. Without the compiler's words, which differ,
     * they all get the same paragraph, and a report can show it once. */
    if (equal(first->kind, CHANGED_HEADER)) {
        feedback->result.original = base_name(first->place.file->name);
    } else {
        say_compilers_words(feedback, &error->error);
    }
    feedback_say(feedback, "%s", words);

    /* The further repairs were found with those before them in place. */
    Strings said = {0};
    strings_add(&said, first->words);
    for (size_t i = 1; i < error->repairs.count && said.count <= MOST_FURTHER_REPAIRS; i++) {
        const Repair *repair = &error->repairs.items[i];
        if (!strings_contain(&said, repair->words)) {
            feedback_say(feedback, "Then, at line %d: %s", repair->place.line,
                         repair_words(error, i));
            strings_add(&said, repair->words);
        }
    }
}

/* Adds the quoted line, the compiler's message and the plain words, and sets the place, cause and
 * hint. It reads nothing from the feedback, which may be zeroed. */
static void say_compile_error(Feedback *feedback, const CompileError *error) {
    if (error->follows != NULL) {
        error = error->follows;
    }
    if (error->repairs.count > 0) {
        say_repaired_error(feedback, error);
        return;
    }
    const char *words = plain_words(error);
    feedback->place = error->error.place;
    feedback->result.column = error->error.column;
    feedback->result.cause = words ? words : "It does not compile.";
    feedback_quote(feedback, feedback->place, feedback->result.column);
    say_compilers_words(feedback, &error->error);
    if (words != NULL) {
        feedback_say(feedback, "%s", words);
    }
}

char *compile_error_words(const CompileError *error) {
    Feedback feedback = {0};
    say_compile_error(&feedback, error);
    return text_string(&feedback.details);
}

const char *compile_error_note(const CompileError *error) {
    const char *note =
        format("this does not compile, so it was left out for grading: %s", error->error.message);
    const char *words = plain_words(error);
    return words ? format("%s. %s", note, words) : note;
}

const char *mismatch_note(const Diagnostic *mismatch) {
    return format("%s: this differs from the declaration at %s. Make the two agree, or the file "
                  "will not compile outside the grader.",
                  mismatch->message,
                  place_text(mismatch->earlier.file->name, mismatch->earlier.line));
}

FunctionResult explain_compile_deduction(CompileDeduction deduction) {
    Feedback feedback = {.result = {.name = "compile",
                                    .is_whole_file = true,
                                    .verdict = VERDICT_COMPILE_ERROR,
                                    .max_score = deduction.points,
                                    .summary = "the file does not compile"}};
    if (deduction.error != NULL) {
        say_compile_error(&feedback, deduction.error);
    } else {
        feedback.place = deduction.mismatch->place;
        feedback.result.cause = "A function differs from its own declaration.";
        feedback_quote(&feedback, feedback.place, 0);
        feedback_say(&feedback, "%s", mismatch_note(deduction.mismatch));
    }
    feedback_say(&feedback, "Your functions were graded in spite of this. It costs "
                            "points once, however many such errors there are.");
    const char *cause = feedback.result.cause;
    feedback.result.behaviour =
        behaviour_key(VERDICT_COMPILE_ERROR, hash_bytes(HASH_START, cause, strlen(cause)));
    return feedback_end(&feedback);
}

/* C lets a program call a function that it has never seen, so a function from another language, or
 * a mistyped one, shows only when the program is linked. This is what C has in place of a function
 * that a beginner may know from elsewhere. */
static const struct {
    const char *names;
    const char *words;
} FOREIGN_FUNCTIONS[] = {
    {"len length size", "An array does not know its length: use the one that you know, or strlen, "
                        "from <string.h>, for a string."},
    {"print println", "C prints with printf, from <stdio.h>, as in printf(\"%d\\n\", n);"},
    {"input", "A function gets its input in its parameters."},
    {"range", "A counting loop is written as for (int i = 0; i < 9; i++)."},
    {"str itoa to_string toString",
     "The character of a digit d is '0' + d, and snprintf writes a whole number into a string."},
    {"ord chr", "A char is a number already, so it needs no converting."},
    {"max min", "Write the comparison with an if, or define a helper of your own."},
    {"sum sorted reversed strrev reverse swap count append",
     "Write it with a loop, or define a helper of your own."},
    {"power", "Define it, or use pow from <math.h>."},
    {"randint randrange choice", "C has rand, from <stdlib.h>: rand() % n is from 0 to n - 1."},
    {"strcpy_s strcat_s sprintf_s strncpy_s scanf_s",
     "Only Microsoft's compiler has it. Use the function of the same name without _s."},
    {"not", "C writes ! for \"not\"."},
    {"elif elseif elsif", "C writes else if."},
    {"assert", "It needs #include <assert.h> at the top of the file."},
};

static const char COMMON_NAMES[] =
    "return sizeof while switch if printf snprintf sprintf putchar puts strlen strcpy strncpy "
    "strcmp strncmp strcat strchr memcpy memset malloc calloc realloc free atoi isdigit toupper "
    "tolower rand srand sqrt pow abs";

static const char *foreign_function_words(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FOREIGN_FUNCTIONS); i++) {
        if (is_among(name, FOREIGN_FUNCTIONS[i].names)) {
            return FOREIGN_FUNCTIONS[i].words;
        }
    }
    return NULL;
}

const char *undefined_name_words(const char *name, const Strings *known) {
    const char *fact = format("Neither the submission nor the C library defines %s.", name);
    const char *near = nearest_name(name, known);
    const char *instead = foreign_function_words(name);
    if (instead != NULL && (near == NULL || strcasecmp(near, name) != 0)) {
        return format("%s %s", fact, instead);
    }
    if (near == NULL) {
        Strings common = strings_split(COMMON_NAMES, " ");
        near = nearest_name(name, &common);
    }
    if (near == NULL) {
        return format("%s Define it in your file, or check its spelling.", fact);
    }
    return format("%s Did you mean %s?", fact, near);
}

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
    if (equal(error->function, feedback_code_name(feedback))) {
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
    feedback->result.summary = format("uses %s, which is not defined", use.name);
    feedback->result.cause = "It uses a name that nothing defines.";

    const NestedFunction *nested = debug_nested_function(debug, use.name);
    if (nested != NULL) {
        feedback->place = nested->place;
        feedback_quote(feedback, nested->place, 0);
        feedback_say(feedback, "%s", nested_words(nested->name, nested->outer));
        return;
    }
    Strings known = {0};
    FOR_EACH (const CFunction *function, debug->functions) {
        if (function->place.file != NULL) {
            strings_add(&known, function->name);
        }
    }
    feedback_point_to(feedback, use.place);
    feedback_say(feedback, "%s", undefined_name_words(use.name, &known));
}

static void say_why_missing(Feedback *feedback) {
    const char *name = feedback_code_name(feedback);
    const char *near = feedback->analysed->near_name;
    const Absence *absence = &feedback->analysed->absence;
    const char *words;
    if (absence->outer != NULL) {
        feedback->result.summary = format("missing: it is inside %s", absence->outer);
        words = nested_words(name, absence->outer);
    } else if (near != NULL && equal(near, name)) {
        feedback->result.summary = "missing: it is static";
        words = format("%s is static, which hides it from other files. Remove that word.", name);
    } else if (near != NULL) {
        feedback->result.summary = format("missing (is it %s?)", near);
        words = format("No function called %s is defined, but %s is. The name must match exactly.",
                       name, near);
    } else if (absence->is_commented_out) {
        feedback->result.summary = "missing: it is commented out";
        words = format("No function called %s is defined. Its first line is at line %d, but "
                       "inside a comment or an #if 0.",
                       name, feedback->place.line);
    } else if (absence->lookalike != NULL) {
        feedback->result.summary = format("missing (is it %s?)", absence->lookalike);
        words = format("No function called %s is defined. %s has the same parameters and result. "
                       "If that is the one, rename it: the name must match exactly.",
                       name, absence->lookalike);
    } else {
        feedback->result.summary = "missing";
        words = format("No function called %s is defined.", name);
    }
    feedback_say(feedback, "%s", words);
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
    feedback->result.summary =
        format("%s %s has been changed", equal(kind, "enum") ? "an" : "a", kind);
    feedback->result.original = format("%s.h", feedback->assignment->name);
    if (signature->found_struct_place.file != NULL) {
        feedback->place = signature->found_struct_place;
    }
    say_expected_and_found(feedback, signature->expected_struct, signature->found_struct);
    feedback_say(feedback,
                 "The %s must stay as it was handed out, because other code relies on it.", kind);
}

static void explain_signature(Feedback *feedback) {
    const FunctionAnalysis *analysed = feedback->analysed;
    feedback->result.summary = "cannot be called as specified";
    say_expected_and_found(feedback, analysed->expected_head, analysed->found_head);
    if (analysed->signature.match == SIGNATURE_SWAPPED) {
        feedback_say(feedback, "Its parameters look swapped.");
        return;
    }
    const char *rule = "Its parameters and result must be those that the assignment gives.";
    const char *difference = analysed->signature.difference;
    feedback->result.cause = rule;
    feedback_say(feedback, "%s", difference ? format("%s %s", rule, difference) : rule);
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
        feedback->result.summary = compile_error_summary(feedback, analysed->compile_error);
        say_compile_error(feedback, analysed->compile_error);
    } else {
        explain_undefined(feedback);
    }
    if (feedback->result.is_part) {
        feedback->result.summary = format("main: %s", feedback->result.summary);
    }
    bool needs_original = feedback->function->is_given || analysed->not_runnable == VERDICT_MISSING;
    if (feedback->result.original == NULL && needs_original) {
        feedback->result.original = feedback_code_name(feedback);
    }
    const char *cause = feedback->result.cause;
    feedback->behaviour = hash_bytes(HASH_START, cause, strlen(cause));
}
