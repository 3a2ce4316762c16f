/* Turns the survey and the findings into a result that a beginner can act on. */
#pragma once

#include "judge/docket.h"
#include "report/result.h"
#include "submission/survey.h"

/* The assignment's result, for the selected functions. */
AssignmentResult explain_assignment(const Survey *survey, const Docket *docket,
                                    const CaseSet *cases, FunctionSet selected);

/* The rest is shared by the files of this folder, and by `make debug`. */

/* One function, and the words about it so far. */
typedef struct {
    const Survey *survey;
    const Docket *docket;
    const Assignment *assignment;
    size_t index;
    const Function *function;
    Layout layout;
    Cases cases;
    const Facts *facts;
    const Finding *finding;
    const Slip *slip; /* the finding's, accepted or not, or NULL */

    const char *summary, *cause, *raw;
    Text details;
    size_t quote_end; /* in the details, of the last source line quoted */
    Place place;
    uint64_t behaviour;
} Story;

Story story_begin(const Survey *survey, const Docket *docket, size_t function);

/* story.c */
void story_say(Story *story, const char *sentence); /* the first one said is the cause */
void story_quote(Story *story, Place place, int column);
void story_draw(Story *story, size_t index, const uint8_t *answer); /* NULL if it gave none */
void story_run_alone(Story *story, size_t index);                   /* and adds what it printed */
const char *cases_text(const Story *story);                         /* "5,478 boards" */
const uint8_t *story_answer(const Story *story, size_t index);      /* in the native pass */
const char *call_text(const Story *story, size_t index);
const char *answer_text(const Story *story, const uint8_t *answer);

void explain_wrong(Story *story);    /* answers.c */
void explain_stop(Story *story);     /* mishaps.c: memory, crash, timeout and exited */
void explain_obstacle(Story *story); /* obstacles.c: it could not be run */

bool calls_srand(const Facts *facts); /* answers.c */

/* answers.c: false if that call left its inputs alone. */
bool say_changed_input(Story *story, const uint8_t *answers, size_t index);

/* obstacles.c: what a compiler's error means, or NULL. */
const char *plain_words(const Breakage *breakage);

/* patterns.c: what the boards that fail have in common, such as "is won by X", or NULL. */
const char *shared_by_failures(const Assignment *assignment, const Cases *cases, const bool *wrong);
