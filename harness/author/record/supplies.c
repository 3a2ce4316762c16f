/* What the cases that follow are given: ON_INPUT, ON_FILE and the folder files/. */
#include "author/record/internal.h"

#include "lab/include/cases.h"

#include <string.h>

static struct {
    const Lab *lab;
    Text input;
    bool has_input;
    Text files; /* of ON_FILE */
    Text shared_files;
} supplies;

void supplies_begin(const Lab *lab) {
    if (supplies.lab == NULL) {
        const char *error = shared_files_read(lab->cases, &supplies.shared_files);
        if (error != NULL) {
            give_up("%s.", error);
        }
    }
    supplies.lab = lab;
    supplies.has_input = false;
    supplies.files.size = 0;
}

void tttgrade_on_input(const char *text, const char *file, int line) {
    supplies.has_input = text != NULL;
    supplies.input.size = 0;
    size_t size = text != NULL ? strnlen(text, MOST_VALUE_BYTES) : 0;
    if (size == MOST_VALUE_BYTES) {
        refuse_at((SourceLine){file, line}, "this input is past the limit of %s bytes.",
                  with_commas(MOST_VALUE_BYTES - 1));
    }
    text_add_bytes(&supplies.input, text != NULL ? text : "", size);
}

/* A name that comes again replaces its file, and NULL for the text takes that file away. */
void tttgrade_on_file(const char *name, const char *text, const char *file, int line) {
    SourceLine place = {file, line};
    while (name != NULL && starts_with(name, "./")) {
        name += strlen("./");
    }
    if (name != NULL && (name[0] == '\0' || strlen(name) > LONGEST_FILE_NAME)) {
        refuse_at(place, "a file's name has 1 to %d characters.", LONGEST_FILE_NAME);
    }
    text_string(&supplies.files); /* so that it is not released below */
    MemoryMark *mark = memory_mark();
    Value before = {copy_of(supplies.files.bytes, supplies.files.size), supplies.files.size};
    supplies.files.size = 0;
    const char *other;
    Value content;
    size_t count = 0;
    while (name != NULL && files_next(&before, &other, &content)) {
        if (!equal(other, name)) {
            files_add(&supplies.files, other, content);
            count++;
        }
    }
    if (name != NULL && text != NULL) {
        files_add(&supplies.files, name, (Value){text, strnlen(text, MOST_VALUE_BYTES)});
        count++;
    }
    memory_release(mark);
    if (count > MOST_SUPPLIED_FILES || supplies.files.size > MOST_VALUE_BYTES) {
        refuse_at(place,
                  "a case has at most %d files from ON_FILE, with %s bytes in all. End the earlier "
                  "ones with ON_FILE(NULL, NULL), or put a large one in the folder files/.",
                  MOST_SUPPLIED_FILES, with_commas(MOST_VALUE_BYTES));
    }
}

Value value_of(Text text) {
    return (Value){text.size > 0 ? text.bytes : NULL, text.size};
}

Surroundings capture_surroundings(Capture *capture) {
    const CallSpec *call = capture->call;
    if (call->has_input) {
        bool is_empty = !supplies.has_input || (call->is_run && supplies.input.size == 0);
        Value input = {supplies.input.bytes, supplies.input.size + 1};
        capture->arguments[passed_count(call)] = is_empty ? (Value){NULL, 0} : input;
    }
    if (call->has_files) {
        capture->arguments[call->parameter_count - 1] = value_of(supplies.files);
    }
    Surroundings surroundings =
        surroundings_of(call, capture->arguments, value_of(supplies.shared_files));
    surroundings.stop = watch_stop_endless;
    return surroundings;
}

/* Whether the instructor has such a file, and so surely meant the call to find it. */
static bool is_on_disk(const char *name) {
    const Lab *lab = supplies.lab;
    Strings folders = command_of("%s %s/" SHARED_FILES_FOLDER " %s/inputs %s", lab->cases,
                                 lab->cases, lab->cases, lab->reference);
    bool is_found = exists(name) && !is_folder(name);
    FOR_EACH (const char *folder, folders) {
        const char *path = format("%s/%s", folder, name);
        is_found |= exists(path) && !is_folder(path);
    }
    return is_found;
}

const char *why_unsupplied(const CallSpec *call, const char *missing) {
    if (missing == NULL || !is_on_disk(missing)) {
        return NULL;
    }
    return format("%s opens the file %s, which no case supplies. Give it with ON_FILE, or put it "
                  "in %s/" SHARED_FILES_FOLDER "/ under a name that is no backup's.",
                  call_code_name(call), c_string(missing, strlen(missing)), supplies.lab->cases);
}
