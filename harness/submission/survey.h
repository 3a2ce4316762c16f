/* All that is known of each function before any of them runs. */
#pragma once

#include "contract/verdict.h"
#include "submission/build.h"
#include "submission/debug.h"

/* A use of something that the restrictions forbid, or of a name that nothing defines. */
typedef struct {
    const char *name;
    Place place;
    bool is_variable;
} Use;

typedef struct {
    Verdict obstacle; /* why it cannot be run; VERDICT_PASS if it can */
    Place place;
    const Breakage *breakage; /* its own, or a helper's */
    Use undefined;            /* the name is NULL if there is none */
    const char *near_name;    /* what a missing function seems to be called, or its own if static */
    Signature signature;
    const char *expected_head, *found_head;

    FunctionSet calls;       /* graded functions, directly or not */
    FunctionSet in_stand_in; /* the reference's functions that its stand-in holds */
    Strings own_code;        /* itself, and the helpers of the student's own that it uses */
    Strings library_calls;   /* by that code */
    Use *breaches;
    size_t breach_count;
    bool is_stub;       /* its own code is what was handed out */
    bool has_stub_text; /* and so is its text, comments and layout aside */
    uint64_t hash;      /* of all the code and data that it can reach */
} Facts;

typedef struct {
    const Build *build;
    DebugInfo debug;
    Facts facts[MAX_FUNCTIONS];
    Use *loose_breaches; /* that no student's function is charged with */
    size_t loose_count;
} Survey;

Survey *survey_build(const Build *build);

/* Where one node refers to another. */
Place survey_place(const Survey *survey, const Node *node, const Reference *reference);

/* restrictions.c: fills in the breaches. */
void find_breaches(Survey *survey);
