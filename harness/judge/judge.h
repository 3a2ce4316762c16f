/* Gives each function of a submission a verdict and points, by running the Criterion suite.
 *
 * In the grader, judge.c makes the input and starts the suite. The suite is a program of its own,
 * with a test for each function (suite_main.c, suite.c), and handover.c takes the input to it and
 * the outcomes back. A test asks independence.c for an outcome. That chooses the stand-ins for each
 * evaluation (evaluation.c), which runs the function in the probes and has its answers compared
 * (compare.c). points.c and compile_deduction.c turn outcomes into points.
 *
 * Each test starts the suite's program anew. So what a test calls stays out of judge.c and
 * compile_deduction.c, which would have that program load the grader's libraries too. */
#pragma once

#include "run/run.h"
#include "submission/submission.h"
#include "table/table.h"

/* ---- The input ---- */

/* What the analysis of the student's code says of one function. */
typedef struct {
    Verdict not_runnable; /* why it cannot be run; VERDICT_PASS if it can */
    FunctionSet calls;    /* the assignment's functions that it reaches, directly or not */
    bool is_stub;         /* it compiles to the code that was handed out */
    bool breaks_restriction;
    bool is_blameless;      /* if it cannot be run, the cause lies outside it */
    bool is_memcheck_clean; /* this very code has been through Memcheck before */
} FunctionInput;

/* All that the judge is given about one assignment. The judge never changes it. */
typedef struct {
    const AssignmentSpec *assignment;
    const AssignmentCases *cases;
    Rubric rubric;
    ProbeSetup setup;
    FunctionInput functions[MAX_FUNCTIONS];
    FunctionSet selected;     /* the functions to test */
    bool checks_answers_only; /* the memory checkers do not run */
    char tables_folder[4096]; /* for citing a row */
} JudgeInput;

static inline size_t case_count(const JudgeInput *input, size_t function) {
    return input->cases->functions[function].count;
}

/* ---- The outcome ---- */

#define NO_CASE SIZE_MAX
enum { NO_MISTAKE = -1 };

/* What the judge returns for one function: its verdict, and what was seen on the way to it. */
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

    FunctionSet paid_by;    /* it passes only with a repair, for which that function pays */
    Place right_once_fixed; /* where that repair is, unless only hidden cases show it */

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

/* ---- judge.c ---- */

/* Makes the input from the analysis of a student's code. It selects every function that the rubric
 * does not skip. */
JudgeInput *judge_input(const Analysis *analysis, const AssignmentCases *cases, Rubric rubric);

typedef struct FailureEvidence FailureEvidence; /* see diagnose/ */

/* The outcomes that the tests of one assignment have reached, in a file that they all append to. It
 * takes them back to the grader. It also spares a test from judging a helper that another test has
 * judged already. No test ever waits for an entry. */
typedef struct {
    int descriptor; /* opened for appending */
} OutcomeLog;

/* All that is known of one assignment of a submission. */
typedef struct {
    const Analysis *analysis;
    const JudgeInput *input;
    Outcome *outcomes;         /* for each function; set for the selected ones */
    FailureEvidence *evidence; /* likewise */

    /* The outcomes that earn the points. They differ from `outcomes` only where hidden cases are
     * concealed: then these include the hidden cases, and nothing else here has seen one. */
    const Outcome *graded;

    OutcomeLog log; /* of the suite that gave `outcomes`, for judging other functions */
} Judgement;

typedef LIST(Judgement) Judgements;

/* Each judgement comes with its analysis and its input, and gets its outcomes. With `runs_stubs`,
 * the suite runs even where every function is still the stub. */
void judge_assignments(Judgements judgements, bool runs_stubs);

/* Returns a copy of what judge_assignments gave, from which the evidence of no hidden case can
 * come. Where none can have failed, its input is still the same. */
Judgements judge_with_hidden_cases_concealed(Judgements judged);

/* Runs the suite with Criterion's own output and these of its flags, as `make suite` does. Returns
 * whether no test failed. */
bool suite_show(Judgements judgements, Strings arguments);

/* ---- evaluation.c ---- */

/* One function, with one set of stand-ins, run under the three checkers. */
typedef struct {
    const JudgeInput *input;
    size_t function;
    FunctionSet stand_ins;
    const KnownMistake *mistake; /* read the contract as this mistake does, or NULL */
    Variant variant;             /* {0} for the student's own code */
} Evaluation;

/* A native request for all of its cases, with the rubric's time limits. */
ProbeRequest evaluation_request(const Evaluation *evaluation);

/* Runs every case natively, and compares the answers. */
Outcome evaluate_answers(const Evaluation *evaluation);

/* After that, on all the cases: takes the closer look that a property has asked for, if any. */
void evaluate_closer_look(const Evaluation *evaluation, Outcome *outcome);

/* Evaluates the function by its contract. If it fails, tries each known mistake, to name the one
 * that explains every case, or to accept it under the lenient reading.
 *
 * Right answers are followed by the memory checkers. Wrong ones are not, since the caller may
 * prefer another outcome: see check_memory_once. */
Outcome evaluate_with_mistakes(const JudgeInput *input, size_t function, FunctionSet stand_ins);

/* All of that and the memory checkers, for one reading of the contract. */
Outcome evaluate_in_full(const Evaluation *evaluation);

/* Runs the memory checkers for the outcome, unless that is done. */
void check_memory_once(const JudgeInput *input, size_t function, Outcome *outcome);

/* The evaluation that gave this outcome, for running some of it again. */
Evaluation evaluation_of(const JudgeInput *input, size_t function, const Outcome *outcome);

/* ---- compare.c ---- */

/* From outcome->answers and outcome->ending, sets is_wrong, failed, shown and reason. The case
 * shown is the smallest that fails. With a `mistake`, each answer is first restated by it. */
void compare_answers(const AssignmentCases *cases, size_t function, const KnownMistake *mistake,
                     Outcome *outcome);

/* ---- points.c ----
 * Points are kept to two decimals. */

typedef struct {
    double score;
    double max_score;
} Points;

/* What a student's function earns. A given one scores 0 out of what it costs. */
Points function_points(const JudgeInput *input, size_t function, const Outcome *outcome);

/* The total of the selected functions, less deductions, and never below 0. */
Points assignment_points(const JudgeInput *input, const Outcome *outcomes);

Points add_points(Points a, Points b);

/* The total less a deduction, and never below 0. */
Points deduct_points(Points total, double points);

/* ---- compile_deduction.c ---- */

/* The first error that no function pays for, which is one of the two. Both are NULL if nothing is
 * deducted. */
typedef struct {
    const CompileError *error;
    const Diagnostic *mismatch; /* one of the build's */
    Diagnostics rejections;     /* the loose ones of the course's flags, if there is neither */
    double points;
} CompileDeduction;

CompileDeduction compile_deduction(const Judgement *judgement, double max_score);

/* ---- The steps of a test of the suite ----
 * diagnose/ takes them for a function that was not selected, and the tests with a made-up probe. */

/* handover.c */
typedef enum {
    LOGGED_FINAL,     /* the function's outcome */
    LOGGED_SCREENING, /* whether it is at fault, for a driver that calls it: see independence.c */
} LoggedKind;

OutcomeLog outcome_log_create(void);

/* Returns the outcome that counts, which is the first that was added: near a time limit, two tests
 * can judge one function differently. A pass is stored without its answers, which are those of the
 * tables. */
Outcome outcome_log_add(OutcomeLog log, size_t function, LoggedKind kind, const Outcome *outcome);

/* independence.c: the function's outcome, with its credit. It judges the helpers too where it needs
 * their verdicts, and takes any outcome from the log if that has it already. */
Outcome judge_function(const JudgeInput *input, OutcomeLog log, size_t function);

/* independence.c: the functions that run when this one is tested, as its drivers' do too. */
FunctionSet functions_reached(const JudgeInput *input, size_t function);

/* points.c: sets the credit, and the verdict for a broken restriction. Two faults take the lower
 * credit. */
void award_credit(Outcome *outcome, const FunctionInput *function, const Rubric *rubric);

/* suite.c: the body of each test. The benchmark has another. */
void test_function(const AssignmentSpec *assignment, size_t function);
