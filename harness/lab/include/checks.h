/* What cases/NAME/checks.c includes, to say what a table cannot. That file defines make_checks,
 * and uses the macros below in it:
 *
 *     void make_checks(void) {
 *         PROPERTY(shuffle, is_a_fair_shuffle);
 *         MEANING(winner, return, who_has_won);
 *     }
 *
 * It is handed out, so it must hold no solution. To build a string, use format from base/text.h. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

void make_checks(void);

/* What a byte of an `out` buffer holds if the function did not write it. */
#define UNWRITTEN_CHAR ((char)0xa5)

/* One call of the student's function.
 *
 * Each value is reached through a pointer to its C type. For `int row`, argument[i] is an `int *`.
 * For a pointer parameter, argument[i] is that pointer itself. */
typedef struct {
    const char *board;     /* as given to ON_BOARD, or NULL */
    void *const *argument; /* before the call */
    void *const *after;    /* after the call; set only for the buffers that the function writes */
    void *result;          /* NULL if there is none */
    const char *printed;   /* if the function `prints` */
    size_t printed_size;
} CheckedCall;

/* Judges a function that has no single right answer, from all its calls in the tables' order.
 * It sets reasons[i] to a sentence for each call that is wrong. It returns a sentence if the calls
 * are wrong together, though each could be right, and otherwise NULL. */
typedef const char *PropertyCheck(const CheckedCall *calls, size_t count, const char **reasons);

/* What a property may return if it found nothing wrong, but needs more samples than its cases give.
 * Its adapter is then called once more, on the first case and with `looks_closer` set, and may take
 * some seconds. The property judges that one call. If the time runs out, the function passes. */
extern const char LOOK_CLOSER[];

/* A well-known misreading of a contract. Feedback names it if it explains every case. */
typedef struct {
    const char *explanation;
    bool is_lenient; /* the lenient reading accepts it */

    /* Optional: the positions, from 0, of two parameters that the student takes the other way
     * round. */
    size_t swapped[2];

    /* Optional: changes the arguments into what the student's function expects. */
    void (*restate_arguments)(const CheckedCall *call);

    /* Optional: changes the result or the buffers written into what the contract asks for.
     * Returns false if the answer is not that of this mistake. */
    bool (*restate_answer)(const CheckedCall *call);
} KnownMistake;

typedef void AnyFunction(void); /* cast it to its true type to call it */

/* What an adapter is given. It runs beside the student's code, in the sandbox. */
typedef struct {
    AnyFunction *function; /* the student's */
    void *const *argument; /* as in CheckedCall */
    void *result;          /* where the adapter puts its answer */
    size_t declared_size;  /* of the result, as the student declares it */

    /* The student's heap. is_live knows the 16 blocks that were allocated last. */
    void *(*allocate)(size_t size);
    void (*release)(void *block);
    bool (*is_live)(const void *block);

    const long *integers; /* the harness's own */

    /* From now on, the student's calls of that function of the assignment go to `watcher`, which
     * must pass them on to what this returns. It returns NULL, and does nothing, if they cannot be
     * watched, or in a run whose answers are not judged. Call it once. */
    AnyFunction *(*watch)(const char *name, AnyFunction *watcher);
    bool looks_closer; /* see LOOK_CLOSER */
} AdaptedCall;

typedef void CallAdapter(const AdaptedCall *call);

/* Puts a value into words. A MEANING may return NULL. */
typedef const char *ValueWords(const void *value);

/* The function or driver is judged by this check, and the tables hold no answers for it. */
#define PROPERTY(function, check) checks_set_property(#function, check, __LINE__)

/* The function is called by this adapter, whose answer has that type. It needs a PROPERTY too. */
#define ADAPTER(function, adapter, type)                                                           \
    checks_set_adapter(#function, adapter, sizeof(type), __LINE__)

#define KNOWN_MISTAKE(function, mistake) checks_add_mistake(#function, mistake, __LINE__)

/* Feedback puts these words beside a value: "X has won". `value` is a parameter, or `return`.
 * `function` may be EVERY_FUNCTION, for each that has such a parameter. */
#define MEANING(function, value, words) checks_set_meaning(#function, #value, words, __LINE__)

/* Feedback shows the value in these words, and not as C writes it. */
#define SHOW_AS(function, value, words) checks_set_show(#function, #value, words, __LINE__)

/* The characters by which reports and BOARD= name a board's cells. With (".XO", "021"), the board
 * "XO......." is called 210000000. */
#define BOARD_LETTERS(marks, letters) checks_set_letters(marks, letters, __LINE__)

/* What the macros call. */
void checks_set_property(const char *function, PropertyCheck *check, int line);
void checks_set_adapter(const char *function, CallAdapter *adapter, size_t size, int line);
void checks_add_mistake(const char *function, const KnownMistake *mistake, int line);
void checks_set_meaning(const char *function, const char *value, ValueWords *words, int line);
void checks_set_show(const char *function, const char *value, ValueWords *words, int line);
void checks_set_letters(const char *marks, const char *letters, int line);
