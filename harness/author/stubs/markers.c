/* Reads each comment of a file as a list of words, and pairs up the comments that are markers.
 * Anything that only resembles a marker is an error, since ignoring it would ship a solution. */
#include "author/internal.h"

#include <ctype.h>
#include <string.h>

typedef struct {
    const char *path;
    const Outline *file;
    Solutions solutions;
    bool is_open; /* the last solution has no end marker yet */
} MarkerSearch;

enum { MOST_SOLUTIONS = 500 };

static const char SPACES[] = " \t\n\f\v";

static _Noreturn void fail(const MarkerSearch *search, size_t offset, const char *text) {
    give_up("%s:%d: %s", search->path, outline_line(search->file, offset), text);
}

/* Returns the text after `phrase`, which is in lower case, or NULL if the text does not start with
 * it. A space in the phrase stands for any run of characters that are not letters, or for none. */
static const char *after_phrase(const char *text, const char *phrase) {
    for (; *phrase; phrase++) {
        if (*phrase == ' ') {
            while (*text && !isalnum((unsigned char)*text)) {
                text++;
            }
        } else if (tolower((unsigned char)*text) == *phrase) {
            text++;
        } else {
            return NULL;
        }
    }
    return isalnum((unsigned char)*text) ? NULL : text;
}

/* The first few runs of letters in the text. */
static Strings first_words(const char *text) {
    enum { MOST_WORDS = 6 };
    Strings words = {0};
    while (*text && words.count < MOST_WORDS) {
        size_t length = 0;
        while (isalpha((unsigned char)text[length])) {
            length++;
        }
        if (length == 0) {
            text++;
        } else {
            strings_add(&words, copy_of(text, length));
            text += length;
        }
    }
    return words;
}

static bool is_one_of(const char *word, const char *choices) {
    return is_among(lower_case(word), choices);
}

static bool is_near(const char *word, const char *choices) {
    Strings list = strings_split(choices, " ");
    return nearest_name(lower_case(word), &list) != NULL;
}

static bool resembles_marker_words(const char *first, const char *second) {
    bool is_edge = is_near(first, "begin end") ||
                   is_one_of(first, "start starts stop stops beginning open close finish");
    return is_edge && (is_near(second, "solution") || is_one_of(second, "sol soln answer"));
}

/* As "BEGINSOLUTON" does. */
static bool resembles_joined_marker(const char *word) {
    if (strlen(word) < strlen("endsoluton")) {
        return false;
    }
    for (size_t split = 1; split <= strlen("beginning"); split++) {
        if (resembles_marker_words(copy_of(word, split), word + split)) {
            return true;
        }
    }
    return false;
}

static bool is_in_capitals(const char *word) {
    return strpbrk(word, "abcdefghijklmnopqrstuvwxyz") == NULL;
}

/* Whether a comment that is no marker was probably meant as one, like "BEGN SOLUTION", "Solution
 * starts here" or "end of solution". A sentence that merely starts with such words is not. */
static bool resembles_marker(const char *comment) {
    Strings all = first_words(comment);
    Strings words = {0};
    for (size_t i = 0; i < all.count && !is_one_of(all.items[i], "stub"); i++) {
        if (!is_one_of(all.items[i], "of the my here")) {
            strings_add(&words, all.items[i]);
        }
    }
    if (words.count == 1) {
        return equal(words.items[0], "SOLUTION") || resembles_joined_marker(words.items[0]);
    }
    if (words.count == 0) {
        return false;
    }
    const char *first = words.items[0];
    const char *second = words.items[1];
    if (words.count > 2 && !(is_in_capitals(first) && is_in_capitals(second))) {
        return false;
    }
    return resembles_marker_words(first, second) || resembles_marker_words(second, first);
}

/* Refuses a marker's words, in capitals, anywhere in this text: they mark nothing there. */
static void refuse_stray_marker(MarkerSearch *search, size_t start, size_t end) {
    const char *text = copy_of(search->file->text + start, end - start);
    for (size_t at = 0; text[at]; at++) {
        bool starts_word = at == 0 || !isalnum((unsigned char)text[at - 1]);
        bool is_begin =
            starts_with(text + at, "BEGIN") && after_phrase(text + at, "begin solution");
        bool is_end = starts_with(text + at, "END") && after_phrase(text + at, "end solution");
        if (starts_word && (is_begin || is_end)) {
            fail(search, start + at,
                 "a marker must start a comment of its own: // BEGIN SOLUTION or // END SOLUTION");
        }
    }
}

static const char *trimmed(const char *text) {
    text += strspn(text, SPACES);
    size_t length = strlen(text);
    while (length > 0 && strchr(SPACES, text[length - 1])) {
        length--;
    }
    return copy_of(text, length);
}

/* The code after "stub:" in the rest of a begin marker, or NULL. Other words there are a remark. */
static const char *stub_in(MarkerSearch *search, size_t offset, const char *rest) {
    for (const char *at = rest; *at; at++) {
        const char *colon = after_phrase(at, "stub");
        if (colon && colon[strspn(colon, SPACES)] == ':') {
            const char *code = trimmed(strchr(colon, ':') + 1);
            return *code ? code : NULL;
        }
    }
    Strings words = first_words(rest);
    if (ends_with(trimmed(rest), ";") || (words.count > 0 && is_near(words.items[0], "stub"))) {
        fail(search, offset, "write the stub's code as in // BEGIN SOLUTION, stub: return 0;");
    }
    return NULL;
}

/* Whether the comment ends a line that holds a statement, which the writer may mean to be cut. */
static bool trails_code(const Outline *file, size_t start, size_t end) {
    size_t before = start;
    while (before > 0 && strchr(" \t", file->text[before - 1])) {
        before--;
    }
    size_t after = end + strspn(file->text + end, " \t");
    bool ends_line = after == file->size || file->text[after] == '\n';
    return ends_line && before > 0 && file->text[before - 1] == ';';
}

static void begin_solution(MarkerSearch *search, size_t start, size_t end, const char *rest) {
    Solutions *solutions = &search->solutions;
    if (solutions->count == MOST_SOLUTIONS) {
        fail(search, start, format("a file may have at most %d marked parts", MOST_SOLUTIONS));
    }
    if (search->is_open) {
        fail(search, start,
             format("the BEGIN SOLUTION on line %d needs its END SOLUTION before this one",
                    outline_line(search->file, solutions->items[solutions->count - 1].start)));
    }
    if (trails_code(search->file, start, end)) {
        fail(search, start, "put BEGIN SOLUTION on a line of its own, above the code to be cut");
    }
    Solution solution = {start, .first = outline_token_from(search->file, start),
                         .stub = stub_in(search, start, rest)};
    LIST_ADD(*solutions, solution);
    search->is_open = true;
}

static void end_solution(MarkerSearch *search, size_t start, size_t end) {
    if (!search->is_open) {
        fail(search, start, "this END SOLUTION has no BEGIN SOLUTION before it");
    }
    Solution *solution = &search->solutions.items[search->solutions.count - 1];
    solution->end = end;
    solution->after = outline_token_from(search->file, end);
    search->is_open = false;
}

static void read_comment(MarkerSearch *search, size_t start, size_t end) {
    char *comment = with_plain_spaces(copy_of(search->file->text + start, end - start));
    if (starts_with(comment, "/*") && ends_with(comment + 2, "*/")) {
        comment[strlen(comment) - 2] = '\0';
    }
    const char *after_begin = after_phrase(comment, " begin solution");
    const char *after_end = after_phrase(comment, " end solution");
    const char *rest = comment;
    if (after_begin) {
        rest = after_begin;
        begin_solution(search, start, end, rest);
    } else if (after_end) {
        rest = after_end;
        end_solution(search, start, end);
    } else if (resembles_marker(comment)) {
        fail(search, start,
             "this looks like a misspelt marker: write // BEGIN SOLUTION or // END SOLUTION, or "
             "reword the comment");
    }
    refuse_stray_marker(search, start + (size_t)(rest - comment), end);
}

/* The end of the comment that starts at `at`, or `at` if none does. */
static size_t comment_end(const Outline *file, size_t at) {
    const char *text = file->text + at;
    if (starts_with(text, "//")) {
        return at + strcspn(text, "\n");
    }
    if (!starts_with(text, "/*")) {
        return at;
    }
    const char *close = strstr(text + 2, "*/");
    return close ? (size_t)(close + 2 - file->text) : file->size;
}

/* Reads text that holds no string or character literal. */
static void read_between_literals(MarkerSearch *search, size_t start, size_t end) {
    size_t code_start = start;
    size_t at = start;
    while (at < end) {
        size_t after_comment = comment_end(search->file, at);
        if (after_comment == at) {
            at++;
            continue;
        }
        if (after_comment > end) { /* it was no comment, but part of a directive's string */
            after_comment = end;
        }
        refuse_stray_marker(search, code_start, at);
        read_comment(search, at, after_comment);
        at = after_comment;
        code_start = at;
    }
    refuse_stray_marker(search, code_start, end);
}

Solutions find_solutions(const char *path, const Outline *file) {
    MarkerSearch search = {.path = path, .file = file};
    size_t start = 0;
    for (size_t i = 0; i < file->token_count; i++) {
        const Token *token = &file->tokens[i];
        if (is_literal_token(token)) {
            read_between_literals(&search, start, token->at);
            start = token->at + token->size;
        }
    }
    read_between_literals(&search, start, file->size);
    if (search.is_open) {
        fail(&search, search.solutions.items[search.solutions.count - 1].start,
             "this BEGIN SOLUTION has no END SOLUTION after it");
    }
    return search.solutions;
}
