/* The three kinds of cell in format 2: a board, a call's arguments, and its answers. Each is
 * written and read here, side by side, from the values of the notation. */
#include "table/internal.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* The cell of a call that gives no answer, and so has only to return. */
#define NO_ANSWER_CELL "ok"

enum { LONGEST_QUOTE = 80 };

static const Value EMPTY = {"", 0};

const char *table_quoted_cell(const char *cell) {
    if (strlen(cell) > LONGEST_QUOTE) {
        return format("\"%s...\"", printable(cell, LONGEST_QUOTE));
    }
    return format("\"%s\"", printable_line(cell));
}

/* ---- Boards ---- */

static size_t cell_count(const AssignmentSpec *assignment) {
    return assignment->board_rows * assignment->board_columns;
}

static bool has_only(const char *text, const char *characters) {
    return text[strspn(text, characters)] == '\0';
}

const char *board_misfit(const AssignmentSpec *assignment, const char *board) {
    size_t length = 0;
    while (board[length] >= ' ' && board[length] <= '~') {
        length++;
    }
    if (board[length] != '\0' || length != cell_count(assignment)) {
        return format("%s is not a board, which has a character for each of its %zux%zu cells",
                      table_quoted_cell(board), assignment->board_rows, assignment->board_columns);
    }
    if (assignment->board_marks != NULL && !has_only(board, assignment->board_marks)) {
        return format("%s is not a board, whose characters are \"%s\"", table_quoted_cell(board),
                      assignment->board_marks);
    }
    return NULL;
}

void cell_write_board(Text *text, const char *board) {
    static const char *const WORDS[] = {"true", "false", "none"};
    bool is_plain = true;
    for (const char *at = board; *at != '\0'; at++) {
        is_plain &= *at == '.' || isalpha((unsigned char)*at);
    }
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        is_plain &= strcasecmp(board, WORDS[i]) != 0;
    }
    if (is_plain) {
        text_add_bytes(text, board, strlen(board));
    } else {
        notation_write_quoted(text, board, strlen(board));
    }
}

/* Turns each of the characters `from`, in either letter case, into the mark at its position.
 * Returns false, and changes nothing, if the board has any other. */
static bool translate_board(char *board, const char *from, const char *marks) {
    char translated[BOARD_ROOM];
    size_t length = strlen(board);
    for (size_t cell = 0; cell < length; cell++) {
        size_t i = 0;
        while (from[i] != '\0' &&
               tolower((unsigned char)from[i]) != tolower((unsigned char)board[cell])) {
            i++;
        }
        if (from[i] == '\0') {
            return false;
        }
        translated[cell] = marks[i];
    }
    memcpy(board, translated, length);
    return true;
}

const char *cell_read_board(TableReader *reader, const char *cell, char board[BOARD_ROOM]) {
    const AssignmentSpec *assignment = reader->assignment;
    CellScanner *scanner = &reader->scanner;
    Value text = {cell, strlen(cell)};
    if (*cell == '`') {
        scanner_start(scanner, cell, true);
        if (!scan_quoted(scanner, &text) || !scanner_is_at_end(scanner)) {
            return format("%s is not a board in backticks", table_quoted_cell(cell));
        }
    }
    /* A person may set the rows apart, as in xo./.x./... */
    bool has_separators = text.size > cell_count(assignment);
    size_t length = 0;
    for (size_t i = 0; i < text.size && length < BOARD_ROOM - 1; i++) {
        char character = ((const char *)text.bytes)[i];
        if (!has_separators || strchr("/_ ", character) == NULL) {
            board[length] = character;
            length++;
        }
    }
    board[length] = '\0';

    const char *marks = assignment->board_marks;
    if (marks != NULL && !has_only(board, marks) && !translate_board(board, marks, marks)) {
        translate_board(board, assignment->board_letters, marks);
    }
    return board_misfit(assignment, board);
}

/* ---- Whether a value has the size that its declaration calls for ---- */

/* Each returns NULL, or a sentence. The sizes are those by which the probe makes its buffers. */

static bool has_length(const ValueSpec *spec) {
    return spec->shape == SHAPE_ONE || spec->length > 0 || spec->length_in != NULL;
}

static const char *past_the_limit(const CallSpec *call, const ValueSpec *spec) {
    return format("%s of %s is larger than the limit of %s bytes", spec->name, call->name,
                  with_commas(MOST_VALUE_BYTES));
}

static const char *length_misfit(const CallSpec *call, const ValueSpec *spec, size_t size,
                                 size_t wanted) {
    if (size == wanted) {
        return NULL;
    }
    size_t count = size / spec->type->size;
    return format("%s of %s has %s element%s, but its declaration calls for %s", spec->name,
                  call->name, with_commas(count), count == 1 ? "" : "s",
                  with_commas(wanted / spec->type->size));
}

static const char *string_misfit(const CallSpec *call, const ValueSpec *spec, size_t size,
                                 size_t room) {
    if (size <= room) {
        return NULL;
    }
    return format("%s of %s takes %s bytes with its NUL, but its declaration gives it %s",
                  spec->name, call->name, with_commas(size), with_commas(room));
}

/* Only the content of a file that a call has removed may be NULL. */
static const char *texts_misfit(const CallSpec *call, const ValueSpec *spec, Value texts) {
    bool are_files = !call->is_run || spec != &call->parameters[0];
    size_t count = 0;
    Value text;
    for (; texts_next(&texts, &text); count++) {
        bool is_content = are_files && count % 2 == 1;
        if (text.bytes == NULL && !(is_content && spec == &CHANGED_FILES)) {
            return format("%s of %s cannot hold NULL there", spec->name, call->name);
        }
        if (are_files && !is_content && text.size > LONGEST_FILE_NAME) {
            return format("a file's name has at most %d characters", LONGEST_FILE_NAME);
        }
    }
    if (are_files && count % 2 != 0) {
        return format("files of %s must have a name and then a text for each", call->name);
    }
    if (are_files && spec != &CHANGED_FILES && count / 2 > MOST_SUPPLIED_FILES) {
        return format("a case has more than the limit of %d files", MOST_SUPPLIED_FILES);
    }
    return NULL;
}

const char *argument_misfit(const CallSpec *call, size_t parameter, Value value,
                            const Value *arguments) {
    const ValueSpec *spec = &call->parameters[parameter];
    if (spec->passing == BY_VALUE || value.bytes == NULL) {
        return NULL;
    }
    size_t declared = declared_buffer_size(call, spec, arguments);
    if (declared > MOST_VALUE_BYTES || value.size > MOST_VALUE_BYTES) {
        return past_the_limit(call, spec);
    }
    if (spec->passing == POINTER_OUT) {
        return NULL;
    }
    if (spec->shape == SHAPE_TEXTS) {
        return texts_misfit(call, spec, value);
    }
    if (spec->shape != SHAPE_STRING) {
        return length_misfit(call, spec, value.size, declared);
    }
    size_t size = strnlen(value.bytes, value.size) + 1;
    if (size > value.size) {
        return format("%s of %s is declared as a string, but has no NUL", spec->name, call->name);
    }
    if (has_length(spec)) {
        return string_misfit(call, spec, size, declared);
    }
    return NULL;
}

/* The size of the buffer that holds this answer, or SIZE_MAX if the function chooses it. */
static size_t answer_room(const CallSpec *call, const ValueSpec *answer, const Value *arguments) {
    if (is_parameter(call, answer)) {
        return buffer_size(call, (size_t)(answer - call->parameters), arguments);
    }
    return has_length(answer) ? declared_buffer_size(call, answer, arguments) : SIZE_MAX;
}

static bool answer_is_ignored(const CallSpec *call, const ValueSpec *answer, int64_t result) {
    return returns_integer(call) && is_ignored_after(answer, result);
}

/* `result` is the call's result, if that is an integer. */
static const char *answer_misfit(const CallSpec *call, const ValueSpec *answer, Value value,
                                 const Value *arguments, int64_t result) {
    if (answer->passing == BY_VALUE) {
        return NULL;
    }
    const ArgumentPlace *place = as_place(value);
    if (place != NULL) {
        bool is_inside = arguments[place->parameter].bytes != NULL &&
                         place->offset <= buffer_size(call, place->parameter, arguments);
        return is_inside ? NULL : format("%s is outside that argument", place->text);
    }
    if (answer != &call->result) {
        bool is_null =
            is_parameter(call, answer) && arguments[answer - call->parameters].bytes == NULL;
        if (is_null != (value.bytes == NULL)) {
            return format("%s of %s can be NULL after the call just if it was before", answer->name,
                          call->name);
        }
    }
    if (value.size > MOST_VALUE_BYTES) {
        return past_the_limit(call, answer);
    }
    if (answer == &CHANGED_FILES) {
        return texts_misfit(call, answer, value);
    }
    size_t room = answer_room(call, answer, arguments);
    /* With any other result than an integer, the condition cannot be checked here. */
    bool may_be_ignored =
        answer->is_optional || (answer->condition != WHEN_ALWAYS && !returns_integer(call));
    if (value.bytes == NULL || room == SIZE_MAX || (may_be_ignored && value.size == 0)) {
        return NULL;
    }
    bool is_ignored = answer_is_ignored(call, answer, result);
    if (answer->shape == SHAPE_STRING && !answer->is_up_to_return && !is_ignored) {
        if (value.size == 0 && room > 0) {
            return format("the answer %s of %s is missing", answer->name, call->name);
        }
        return string_misfit(call, answer, value.size, room);
    }
    size_t wanted = room;
    if (is_ignored || answer->is_up_to_return) {
        wanted = compared_part(answer, (Value){value.bytes, room}, result).size;
    }
    return length_misfit(call, answer, value.size, wanted);
}

const char *case_misfit(const CaseView *view) {
    const CallSpec *call = view->call;
    const char *misfit = NULL;
    for (size_t i = 0; misfit == NULL && i < call->parameter_count; i++) {
        misfit = argument_misfit(call, i, view->arguments[i], view->arguments);
    }
    if (misfit != NULL || call->property != NULL) {
        return misfit;
    }
    if (view->answer_count < call->answer_count) {
        return format("this case lacks an answer of %s", call->name);
    }
    if (view->answer_count > call->answer_count && !returns_integer(call)) {
        return format("ALSO_ACCEPT needs an integer, character or enum result, and %s has none",
                      call->name);
    }
    int64_t result = 0;
    if (returns_integer(call)) {
        memcpy(&result, case_expected(view, 0).bytes, sizeof result);
    }
    for (size_t i = 0; misfit == NULL && i < call->answer_count; i++) {
        misfit =
            answer_misfit(call, call->answers[i], case_expected(view, i), view->arguments, result);
    }
    return misfit;
}

/* ---- Arguments ---- */

static const char *unexpected(const CellScanner *scanner, const char *start, const char *what) {
    start += strspn(start, " ,");
    if (*start == '\0') {
        return format("%s is missing: it must be %s", what, scanner->wanted);
    }
    return format("%s is not %s, which must be %s", table_quoted_cell(start), what,
                  scanner->wanted);
}

/* Whether the cell leaves out that optional argument, which has no name before it. */
static bool lacks_argument(CellScanner *scanner, const CallSpec *call, size_t parameter) {
    bool is_passed = scanner_is_at_end(scanner);
    for (size_t later = parameter + 1; later < call->parameter_count; later++) {
        CellScanner ahead = *scanner;
        is_passed |= scan_name(&ahead, call->parameters[later].name);
    }
    return is_passed;
}

const char *cell_read_argument(TableReader *reader, const CallSpec *call, size_t parameter,
                               ValueId *id) {
    CellScanner *scanner = &reader->scanner;
    const ValueSpec *spec = &call->parameters[parameter];
    bool is_named = scan_name(scanner, spec->name);
    const char *start = scanner->at;
    Value value = EMPTY;
    if (spec->is_optional && !is_named && lacks_argument(scanner, call, parameter)) {
        value.bytes = NULL;
    } else if (spec->passing == POINTER_OUT) { /* the word `out` may be left off */
        if (!scan_keyword(scanner, "out") && scan_keyword(scanner, "NULL")) {
            value.bytes = NULL;
        }
    } else if (!scan_value(scanner, spec, false, &value)) {
        return unexpected(scanner, start, format("the argument %s of %s", spec->name, call->name));
    }
    *id = pool_add(reader_pool(reader, call), value);
    if (spec->length_in != NULL) {
        return NULL; /* it is checked once its length has been read too */
    }
    return argument_misfit(call, parameter, value, NULL);
}

const char *cell_end_arguments(CellScanner *scanner, const CallSpec *call) {
    if (scanner_is_at_end(scanner)) {
        return NULL;
    }
    return format("%s is left over after the arguments of %s", table_quoted_cell(scanner->at),
                  call->name);
}

const char *cell_read_lone_argument(TableReader *reader, const char *cell, const CallSpec *call,
                                    size_t parameter, ValueId *id) {
    scanner_start(&reader->scanner, cell, true);
    const char *error = cell_read_argument(reader, call, parameter, id);
    return error != NULL ? error : cell_end_arguments(&reader->scanner, call);
}

/* ---- Answers ---- */

static bool may_be_left_out(const CallSpec *call, const ValueSpec *answer) {
    return answer->condition != WHEN_ALWAYS || (answer->is_optional && call->answer_count > 1);
}

void cell_write_answers(Text *text, const CaseView *view, const Value *other_results,
                        size_t other_count) {
    const CallSpec *call = view->call;
    size_t start = text->size;
    if (call->answer_count == 0) {
        text_add(text, NO_ANSWER_CELL);
    }
    for (size_t i = 0; i < call->answer_count; i++) {
        const ValueSpec *answer = call->answers[i];
        Value value = case_expected(view, i);
        if (may_be_left_out(call, answer) && value.bytes != NULL && value.size == 0) {
            continue;
        }
        if (call->answer_count > 1) {
            text_add(text, "%s%s=", text->size > start ? " " : "", answer->name);
        }
        if (as_place(value) != NULL) {
            text_add(text, "%s", as_place(value)->text);
            continue;
        }
        notation_write(text, answer, value, true);
        for (size_t other = 0; answer == &call->result && other < other_count; other++) {
            text_add(text, " or ");
            notation_write(text, answer, other_results[other], true);
        }
    }
}

static const char *bad_answer(const CellScanner *scanner, const char *start, const CallSpec *call,
                              const ValueSpec *answer) {
    if (call->answer_count == 1) {
        return unexpected(scanner, start, format("an answer of %s", call->name));
    }
    return unexpected(scanner, start, format("the answer %s of %s", answer->name, call->name));
}

/* Whether the cell leaves out call->answers[position], which has no name before it. */
static bool is_left_out(CellScanner *scanner, const CallSpec *call, size_t position,
                        int64_t result) {
    if (!may_be_left_out(call, call->answers[position])) {
        return false;
    }
    bool is_passed = scanner_is_at_end(scanner) || call->answers[position] == &INPUT_USED;
    for (size_t later = position + 1; later < call->answer_count; later++) {
        CellScanner ahead = *scanner;
        is_passed |= scan_name(&ahead, call->answers[later]->name);
    }
    return is_passed || answer_is_ignored(call, call->answers[position], result);
}

/* Reads a place such as &values[2], if one comes next. */
static bool scan_place(CellScanner *scanner, const CallSpec *call, Value *value) {
    const char *start = scanner->at + strspn(scanner->at, " ");
    size_t size = strcspn(start, " ");
    *value = *start == '&' ? place_named(call, start, size) : (Value){NULL, 0};
    if (value->bytes != NULL) {
        scanner->at = start + size;
    }
    return value->bytes != NULL;
}

/* Reads call->answers[position], as the part of it that is compared. */
static const char *read_answer(CellScanner *scanner, const CallSpec *call, size_t position,
                               const Value *arguments, int64_t result, Value *value) {
    const ValueSpec *answer = call->answers[position];
    bool is_named = scan_name(scanner, answer->name);
    const char *start = scanner->at;
    if (answer->passing == POINTER_BORROWED && scan_place(scanner, call, value)) {
        return answer_misfit(call, answer, *value, arguments, result);
    }
    if (!is_named && is_left_out(scanner, call, position, result)) {
        *value = EMPTY;
        if (is_parameter(call, answer) && arguments[answer - call->parameters].bytes == NULL) {
            value->bytes = NULL;
        }
    } else if (!scan_value(scanner, answer, true, value)) {
        return bad_answer(scanner, start, call, answer);
    } else if (answer_is_ignored(call, answer, result)) {
        value->size = 0;
    } else if (is_terminated(answer, true) && value->bytes != NULL &&
               value->size - 1 == answer_room(call, answer, arguments)) {
        value->size--; /* the characters fill the buffer, so it has no NUL */
    }
    return answer_misfit(call, answer, *value, arguments, result);
}

/* Reads each "or 6" after an integer result. */
static const char *read_other_results(CellScanner *scanner, const CallSpec *call, ValuePool *pool,
                                      RightAnswers *answers) {
    while (scan_keyword(scanner, "or")) {
        const char *start = scanner->at;
        Value value;
        if (!scan_value(scanner, &call->result, true, &value)) {
            return bad_answer(scanner, start, call, &call->result);
        }
        if (answers->count == call->answer_count + MOST_OTHER_RESULTS) {
            return format("a case accepts more than the limit of %s other results",
                          with_commas(MOST_OTHER_RESULTS));
        }
        answers->ids[answers->count] = pool_add(pool, value);
        answers->count++;
    }
    return NULL;
}

const char *cell_read_answers(TableReader *reader, const char *cell, const CallSpec *call,
                              const Value *arguments) {
    CellScanner *scanner = &reader->scanner;
    ValuePool *pool = &reader->all->functions[call->function].answers;
    RightAnswers *answers = &reader->answers;
    bool is_lone = call->answer_count == (input_used_position(call) >= 0 ? 2 : 1);
    scanner_start(scanner, cell, is_lone && strstr(cell, "stdin=") == NULL);
    answers->count = call->answer_count;
    if (call->answer_count == 0 && !scan_keyword(scanner, NO_ANSWER_CELL)) {
        return format("%s gives no answer, so its cell is the word " NO_ANSWER_CELL ", not %s",
                      call->name, table_quoted_cell(cell));
    }
    int64_t result = 0;
    for (size_t i = 0; i < call->answer_count; i++) {
        Value value;
        const char *error = read_answer(scanner, call, i, arguments, result, &value);
        if (error != NULL) {
            return error;
        }
        answers->ids[i] = pool_add(pool, value);
        if (i == 0 && returns_integer(call)) {
            memcpy(&result, value.bytes, sizeof result);
            error = read_other_results(scanner, call, pool, answers);
        }
        if (error != NULL) {
            return error;
        }
    }
    if (!scanner_is_at_end(scanner)) {
        return format("%s is left over after the answers of %s", table_quoted_cell(scanner->at),
                      call->name);
    }
    return NULL;
}
