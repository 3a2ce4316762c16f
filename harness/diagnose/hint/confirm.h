/* Decides which candidates repair one failing function. Cheap tests come first: one case for all
 * candidates together, then every case, then fresh random numbers and the memory checkers. */
#pragma once

#include "diagnose/hint/experiment.h"
#include "diagnose/hint/findings.h"
#include "diagnose/hint/library.h"

/* The libraries of one round of the search. */
typedef struct {
    ParsedBuild parsed;
    Library native;    /* it has every candidate, and serves Memcheck too */
    Library sanitized; /* it is built when it is needed, with the candidates that got so far */
} Libraries;

/* A function that candidates are tried on. */
typedef struct {
    const Outcome *outcome;
    Symptom symptom;
    Experiment experiment;
    int64_t steps;    /* for a call, while candidates are screened; 0 until it is measured */
    int endless_note; /* from the student's own code, if it ran out of steps; or 0 */
} Target;

Target target_for(const JudgeInput *input, size_t function, const Outcome *outcome);

/* Points the target at a round's libraries, and gives it that round's runs. */
void target_begin(Target *target, const Libraries *libraries);

/* Gives each call enough steps for any case, and not only for those of the screening. */
void target_allow_full_run(Target *target);

typedef struct {
    Candidates repairs;  /* the best one on each line */
    Candidates unproven; /* on the same lines, and right on all that they were tried on */
} Repairs;

/* `candidates` are in the order of preference. */
Repairs find_repairs(Target *target, Libraries *libraries, Candidates candidates);

/* Whether the function passes with that candidate, by every test that it failed before. */
bool is_repaired_by(Target *target, Libraries *libraries, Candidate *candidate);

/* The first of the candidates with which Memcheck is silent on the failing case, or NULL. */
const Candidate *first_to_silence_memcheck(Target *target, const Libraries *libraries,
                                           Candidates candidates);
