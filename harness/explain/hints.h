/* Puts what the search has confirmed into words. A hint points, and leaves the thinking: it never
 * gives the bound, index or constant that worked. */
#pragma once

#include "explain/message.h"

/* The failing function that a hint is about. */
typedef struct {
    const char *function;
    const SourceFile *file; /* that it is in */
    const char *cases;      /* "all 5,478 boards" */
    bool is_memory_error;
    Strings also_repaired; /* the names of the functions in `shared_with` */
} HintSubject;

typedef struct {
    Diagnosis diagnosis;
    ConfirmedHint hint; /* its text is NULL if there is nothing to say */
    LIST(Place) places; /* the lines that it speaks of */
    bool is_repair;     /* a change on those lines makes every case pass */
    bool states_rule;   /* of C, which a warning on the same line would only repeat */
    bool is_in_helper;
} WordedHint;

/* There is no hint from repairs on more than three lines. */
WordedHint hint_in_words(const HintSubject *subject, const Findings *findings);

/* The hint for the function that `feedback` is about. */
WordedHint feedback_hint(const Feedback *feedback);

/* Adds the hint, and the lines that it speaks of. */
void feedback_say_hint(Feedback *feedback, const WordedHint *worded);

/* Says where the failing calls end. That is evidence and no cause, so it is not a hint. */
void feedback_say_last_return(Feedback *feedback);
