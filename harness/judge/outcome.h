/* What the judge returns for one function: its verdict, and what was seen on the way to it. */
#pragma once

#include "run/run.h"

#define NO_CASE SIZE_MAX
enum { NO_MISTAKE = -1 };

typedef struct {
    Verdict verdict;
    double credit;          /* its share of the function's points */
    bool has_right_answers; /* every call returned the right answer, and not by luck */
    bool is_memory_checked; /* the memory checkers have run, or could not change the verdict */

    FunctionSet stand_ins;  /* the failed helpers that the reference stood in for */
    FunctionSet unreplaced; /* failed helpers that nothing stood in for */
    bool may_be_layout;     /* no run could show whether its error needs a stand-in's blocks */
    bool lacks_stand_ins;   /* they cannot be loaded on this machine */
    bool lacks_answer;      /* one was called in a way that the public cases do not have */
    bool may_be_right;      /* for that reason, it could not be judged apart from its helpers */

    int mistake;              /* the index of the known mistake that explains it, or NO_MISTAKE */
    bool is_read_as_mistaken; /* the calls and answers below followed that mistake */
    bool mistake_is_accepted; /* by the lenient reading */

    /* From the native checker. */
    Answers answers;        /* of the calls that returned, which are the first cases */
    bool *is_wrong;         /* for each of those */
    size_t failed;          /* how many cases were wrong or did not return */
    size_t shown;           /* the case to show, or NO_CASE */
    char reason[400];       /* from a property, or "" */
    bool needs_closer_look; /* a property asks for one */
    bool fails_closer_look; /* and nothing else */
    double seconds;
    bool reseeds; /* it calls srand again and again */
    bool ran_out_of_memory;
    bool read_input;

    /* How the run that decided the verdict ended. */
    Checker checker;
    Ending ending;
    Stage stage;
    int status; /* the exit status or the signal */
    int note;   /* from tttgrade_give_up */
    RuntimeError error;

    size_t checked[CHECKER_COUNT]; /* how many cases returned under each checker */
    bool is_unavailable[CHECKER_COUNT];
} Outcome;

/* For a function that is not run. */
static inline Outcome outcome_without_running(Verdict verdict) {
    return (Outcome){.verdict = verdict, .mistake = NO_MISTAKE, .shown = NO_CASE};
}

/* Whether the student's own code ran, and failed. */
static inline bool verdict_is_failed_run(Verdict verdict) {
    return verdict == VERDICT_WRONG || verdict == VERDICT_MEMORY || verdict == VERDICT_CRASH ||
           verdict == VERDICT_TIMEOUT || verdict == VERDICT_EXITED;
}
