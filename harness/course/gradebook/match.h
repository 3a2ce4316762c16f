/* Finds whose a submission is in the gradebook. In doubt it is nobody's. */
#pragma once

#include "course/gradebook/gradebook.h"
#include "course/import/submissions.h"

typedef enum {
    MATCH_NONE,
    MATCH_AMBIGUOUS,
    MATCH_EXACT,
    MATCH_SIMILAR,      /* by a name that is spelled differently there */
    MATCH_CANVAS_GROUP, /* by the id of the one member whom the download names */
    MATCH_MOODLE_TEAM,  /* every member */
} MatchKind;

typedef struct {
    MatchKind kind;
    Places people;       /* places in the gradebook: one, a team's members, or none */
    const char *problem; /* why there are none, if there is more to say than that; or NULL */
} Match;

Match match_submission(const Gradebook *gradebook, const Submission *submission);
