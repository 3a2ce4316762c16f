/* Texts are compared without their layout, and without the signs of comments and of CSV. So a copy
 * is found though it was indented anew, commented out, or saved by a spreadsheet. */
#include "author/pack/internal.h"

#include <ctype.h>
#include <string.h>
#include <sys/param.h>

/* A shorter part could be anybody's code. Of a longer one, a stretch is enough. */
enum { SHORTEST_EXCERPT = 20, LONGEST_EXCERPT = 100, SHORTEST_INPUT = 8 };

static void add_squeezed(Text *squeezed, const char *text, size_t size) {
    for (size_t i = 0; i < size; i++) {
        if (strchr(" \t\n\f\v/*\",;", text[i]) == NULL) {
            text_add_bytes(squeezed, &text[i], 1);
        }
    }
}

static const char *squeezed(const char *text) {
    Text result = {0};
    add_squeezed(&result, text, strlen(text));
    return text_string(&result);
}

static const char *squeezed_code(const Outline *file, size_t first, size_t after) {
    Text code = {0};
    for (size_t i = first; i < after; i++) {
        const Token *token = &file->tokens[i];
        bool is_include =
            token->kind == TOKEN_DIRECTIVE && outline_of_macro(file, token).token_count == 0;
        if (!is_include) {
            add_squeezed(&code, file->text + token->at, token->size);
        }
    }
    return text_string(&code);
}

/* Adds an excerpt from each line of those tokens on, unless `public` holds it too. */
static void add_excerpts(Secrets *secrets, const char *path, const Outline *file, size_t first,
                         size_t after, const char *public) {
    const char *code = squeezed_code(file, first, after);
    size_t left = strlen(code);
    size_t size = MIN(left, LONGEST_EXCERPT);
    for (size_t i = first; i < after && size >= SHORTEST_EXCERPT && left >= size; i++) {
        int line = file->tokens[i].line;
        if (i == first || line != file->tokens[i - 1].line) {
            Excerpt excerpt = {copy_of(code, size), path, line};
            if (strstr(public, excerpt.text) == NULL) {
                LIST_ADD(secrets->excerpts, excerpt);
            }
        }
        size_t passed = strlen(squeezed_code(file, i, i + 1));
        code += passed;
        left -= passed;
    }
}

static void add_hidden_cases(Secrets *secrets, const Lab *lab) {
    const char *path = case_file(lab, "hidden.c");
    const Outline *hidden = outline_of_file(path);
    const Outline *calls = outline_of_file(case_file(lab, "calls.c"));
    add_excerpts(secrets, path, hidden, 0, hidden->token_count,
                 squeezed_code(calls, 0, calls->token_count));

    const char *table = decoded_file(case_file(lab, HIDDEN_FILE));
    const char *heading = strcasestr(table, "expected");
    Strings rows = strings_split(heading != NULL ? heading : "", "\n");
    for (size_t i = 1; i < rows.count; i++) {
        const char *row = squeezed(rows.items[i]);
        if (row[0] != '\0' && row[0] != '#') {
            map_add(&secrets->hidden_rows, row);
        }
    }
}

/* The text itself, as a file would hold it, and as C writes it. */
static void add_text(Strings *inputs, const char *text) {
    if (text != NULL && strlen(squeezed(text)) >= SHORTEST_INPUT) {
        strings_add(inputs, text);
        strings_add(inputs, c_string(text, strlen(text)));
    }
}

/* A run's command line, a case's input, or what each of its files holds. */
static void add_surroundings(Strings *inputs, const CaseView *view, size_t parameter) {
    Value value = view->arguments[parameter];
    const char *name;
    Value content;
    if (view->call->parameters[parameter].shape == SHAPE_STRING) {
        add_text(inputs, value.bytes);
    } else if (view->call->is_run && parameter == 0) {
        add_text(inputs, value.bytes != NULL ? strchr(call_shown(view), ' ') : NULL);
    } else {
        while (files_next(&value, &name, &content)) {
            add_text(inputs, content.bytes);
        }
    }
}

/* The call as C writes it, and each string, array or struct in it that is long enough to tell. */
static Strings inputs_of(const AssignmentCases *all, size_t function, size_t index) {
    CaseView view;
    case_view(all, function, index, &view);
    view = case_with_rows(view);
    Strings inputs = has_surroundings(view.call) ? (Strings){0} : strings_of(call_shown(&view));
    for (size_t i = 0; i < view.call->parameter_count; i++) {
        const ValueSpec *parameter = &view.call->parameters[i];
        if (parameter->is_optional) {
            add_surroundings(&inputs, &view, i);
            continue;
        }
        if (is_integer_value(parameter) || parameter->passing == POINTER_OUT) {
            continue;
        }
        const char *text = value_as_c(parameter, view.arguments[i]);
        if (strlen(squeezed(text)) >= SHORTEST_INPUT) {
            strings_add(&inputs, text);
        }
    }
    return inputs;
}

/* The inputs of the cases, each once, less those that have been seen. */
static Strings new_inputs(const AssignmentCases *all, bool wants_hidden, Map *seen) {
    Strings inputs = {0};
    for (size_t function = 0; function < all->assignment->function_count; function++) {
        const FunctionCases *cases = &all->functions[function];
        for (size_t index = 0; index < cases->count; index++) {
            if ((index >= cases->count - cases->hidden_count) == wants_hidden) {
                strings_add_all(&inputs, inputs_of(all, function, index));
            }
        }
    }
    Strings unseen = {0};
    FOR_EACH (const char *input, inputs) {
        size_t known = seen->count;
        if (map_add(seen, input) == known) {
            strings_add(&unseen, input);
        }
    }
    return unseen;
}

/* Only blanks are left out, since a comma tells {1, 23} from {12, 3}. */
static const char *without_blanks(const char *text) {
    Strings words = strings_split(text, " \t\n");
    return strings_joined(&words, "");
}

/* Such as a word that a hidden case looks up in a dictionary which every case has. */
static bool is_part_of_a_shared_file(const Strings *contents, const char *input) {
    const char *wanted = without_blanks(input);
    FOR_EACH (const char *content, *contents) {
        if (strstr(content, wanted) != NULL && !equal(content, wanted)) {
            return true;
        }
    }
    return false;
}

static Strings without_parts_of_shared_files(const AssignmentCases *all, Strings inputs) {
    Strings contents = {0};
    const char *name;
    Value content;
    for (Value rest = cases_shared_files(all); files_next(&rest, &name, &content);) {
        strings_add(&contents, without_blanks(content.bytes));
    }
    Strings secret = {0};
    FOR_EACH (const char *input, inputs) {
        if (!is_part_of_a_shared_file(&contents, input)) {
            strings_add(&secret, input);
        }
    }
    return secret;
}

Secrets secrets_of(const Lab *lab, const AssignmentSpec *spec, const CutLab *cut) {
    Secrets secrets = {0};
    FOR_EACH (const CutFile *file, cut->files) {
        FOR_EACH (const Solution *part, file->solutions) {
            add_excerpts(&secrets, file->path, &file->reference, part->first, part->after,
                         squeezed(part->stub != NULL ? part->stub : ""));
        }
    }
    add_hidden_cases(&secrets, lab);
    if (exists(case_file(lab, HIDDEN_FILE))) {
        secrets.cases = tables_load(spec, lab->cases, TABLES_WITH_HIDDEN);
        Map seen = {0};
        new_inputs(secrets.cases, false, &seen); /* what a public case has too is no secret */
        secrets.hidden_inputs =
            without_parts_of_shared_files(secrets.cases, new_inputs(secrets.cases, true, &seen));
    }
    return secrets;
}

static void require_no_excerpt(const Secrets *secrets, const char *text, const char *origin) {
    const char *with_comments = squeezed(text);
    Outline outline = outline_of(text, strlen(text));
    const char *code = squeezed_code(&outline, 0, outline.token_count);
    FOR_EACH (const Excerpt *excerpt, secrets->excerpts) {
        if (strstr(with_comments, excerpt->text) != NULL || strstr(code, excerpt->text) != NULL) {
            give_up("%s would hand out a copy of the code at %s:%d. Take that copy out, or move "
                    "the file away.",
                    origin, excerpt->file, excerpt->line);
        }
    }
    if (strstr(with_comments, "BEGINSOLUTION") != NULL) {
        give_up("%s has solution markers, but would be handed out as it is. Move it away.", origin);
    }
}

static void require_no_hidden_input(const Secrets *secrets, const char *text, const char *origin) {
    const char *searched = without_blanks(text);
    FOR_EACH (const char *input, secrets->hidden_inputs) {
        if (strstr(searched, without_blanks(input)) != NULL) {
            give_up("%s would hand out a hidden case: %s\nTake it out of that file, or make it "
                    "public in calls.c.",
                    origin, input);
        }
    }
}

/* UTF-16 that is damaged or lacks its mark keeps its NULs when decoded, but an editor shows it. */
static Text without_nuls(Text text) {
    Text rest = {0};
    for (size_t at = 0; at <= text.size; at += strlen(text.bytes + at) + 1) {
        text_add_bytes(&rest, text.bytes + at, strlen(text.bytes + at));
    }
    return rest;
}

void require_no_secret(const Secrets *secrets, const char *path, const char *origin) {
    Text raw = read_or_fault(path);
    bool is_machine_code = starts_with(raw.bytes, "\177ELF") || starts_with(raw.bytes, "!<arch>");
    if (is_machine_code && !secrets->allows_machine_code) {
        give_up("%s is machine code, which may hold a solution. Move it away.", origin);
    }
    if (memmem(raw.bytes, raw.size, "\0\0\0", 3) != NULL) {
        return; /* a picture, a PDF or an archive */
    }
    Text text = without_nuls(decode_text(raw.bytes, raw.size));
    require_no_excerpt(secrets, text.bytes, origin);
    require_no_hidden_input(secrets, text.bytes, origin);
    Strings lines = strings_split(text.bytes, "\n");
    FOR_EACH (const char *line, lines) {
        if (map_has(&secrets->hidden_rows, squeezed(line))) {
            give_up("%s would hand out a hidden case: %s\nTake that line out, or move the file "
                    "away.",
                    origin, line);
        }
    }
}

/* As a whole, for a.txt is not named by data.txt. */
static bool holds_name(Value value, const char *name) {
    const char *bytes = value.bytes;
    size_t size = strlen(name);
    for (size_t at = 0; at + size <= value.size; at++) {
        if (memcmp(bytes + at, name, size) == 0 && (at == 0 || !isalnum((uint8_t)bytes[at - 1])) &&
            (at + size == value.size || !isalnum((uint8_t)bytes[at + size]))) {
            return true;
        }
    }
    return false;
}

/* Whether one of the hidden cases, or of the others, has that name in an argument or its input. */
static bool is_named_by_a_case(const AssignmentCases *all, bool wants_hidden, const char *name) {
    for (size_t function = 0; function < all->assignment->function_count; function++) {
        const FunctionCases *cases = &all->functions[function];
        size_t first_hidden = cases->count - cases->hidden_count;
        size_t end = wants_hidden ? cases->count : first_hidden;
        for (size_t index = wants_hidden ? first_hidden : 0; index < end; index++) {
            CaseView view;
            case_view(all, function, index, &view);
            for (size_t i = 0; i < view.call->parameter_count - view.call->has_files; i++) {
                if (holds_name(view.arguments[i], name)) {
                    return true;
                }
            }
        }
    }
    return false;
}

void require_no_hidden_file(const Secrets *secrets, const char *name, const char *origin) {
    const AssignmentCases *all = secrets->cases;
    if (all != NULL && is_named_by_a_case(all, true, name) &&
        !is_named_by_a_case(all, false, name)) {
        give_up(
            "%s would be handed out, but only a hidden case names it. Give it to that case with "
            "ON_FILE in hidden.c, or name it in a public case too.",
            origin);
    }
}

/* A hidden case that an example repeats counts once, and so is no longer among the hidden. */
void require_no_hidden_example(const Secrets *secrets, const Lab *lab) {
    const AssignmentCases *all = secrets->cases;
    if (all == NULL || !exists(case_file(lab, EXAMPLES_FILE))) {
        return;
    }
    const AssignmentSpec *spec = all->assignment;
    TableFiles tables = {.folder = lab->cases};
    table_files_add_tables(&tables, TABLES_WITH_HIDDEN);
    const AssignmentCases *alone =
        tables_read(spec, &tables, (ReadOptions){.which = TABLES_WITH_HIDDEN}).cases;
    for (size_t i = 0; i < spec->function_count && alone != NULL; i++) {
        if (all->functions[i].hidden_count < alone->functions[i].hidden_count) {
            give_up("%s/" EXAMPLES_FILE " would hand out a hidden case of %s. Take it out of that "
                    "file, or out of hidden.c.",
                    lab->cases, spec->functions[i].name);
        }
    }
}
