/* The runs that cases/NAME/inputs/ asks for: one for each .in file. */
#include "author/record/internal.h"

#include "lab/include/cases.h"

#include <string.h>
#include <sys/param.h>

static Text read_text(const char *path) {
    Text content = {0};
    const char *error = supplied_file_read(path, MOST_VALUE_BYTES - 1, &content);
    if (error != NULL) {
        watch_give_up(format("%s. Use a smaller file.", error));
    }
    if (strlen(text_string(&content)) != content.size) {
        watch_give_up(
            format("%s: this is not a text file. Binary files go in the folder files/.", path));
    }
    return content;
}

/* The line of the text that holds that offset. */
static const char *line_at(Value text, size_t at, int *number) {
    const char *bytes = copy_of(text.bytes, text.size);
    const char *start = bytes;
    *number = 1;
    for (const char *byte = bytes; byte < bytes + at; byte++) {
        *number += *byte == '\n';
        start = *byte == '\n' ? byte + 1 : start;
    }
    return c_string(start, strnlen(start, MIN(strcspn(start, "\n"), 200)));
}

static void require_agreement(const CallSpec *call, const char *path) {
    Text text = read_text(path);
    Value written = {text.bytes, text.size};
    Value printed;
    if (last_run_prints(written, &printed)) {
        return;
    }
    OutputDifference difference = output_difference(call, written, printed);
    int line;
    int its_line;
    const char *wanted = line_at(written, difference.expected_at, &line);
    const char *found = line_at(printed, difference.actual_at, &its_line);
    watch_give_up(format(
        "%s:%d: this file has %s, but the reference prints %s. Correct one of them, or remove "
        "the file: the reference gives the answers.",
        path, line, wanted, found));
}

/* The path in lower case, without its ending. */
static const char *stem_of(const char *path) {
    return lower_case(copy_of(path, (size_t)(strrchr(path, '.') - path)));
}

/* The .out files, by their stems. */
static Map output_files(const Lab *lab, Strings inputs) {
    Map stems = {0};
    FOR_EACH (const char *path, inputs) {
        map_add(&stems, stem_of(path));
    }
    const char *folder = case_file(lab, "inputs");
    Strings all = paths_in(folder, files_under(folder));
    Map outputs = {0};
    FOR_EACH (const char *path, all) {
        const char *name = lower_case(path);
        if (ends_with(name, ".in.txt") || ends_with(name, ".out.txt")) {
            watch_give_up(
                format("%s: an editor has added .txt to this name. Take that off.", path));
        }
        if (ends_with(name, ".out") && !map_has(&stems, stem_of(path))) {
            watch_give_up(format("%s has no .in file beside it. Add one, or remove this.", path));
        }
        if (ends_with(name, ".out")) {
            map_put(&outputs, stem_of(path), (void *)path);
        }
    }
    return outputs;
}

void record_input_files(const Lab *lab, const AssignmentSpec *spec) {
    Strings inputs = lab_input_files(lab);
    if (inputs.count > MOST_RUNS) {
        watch_give_up(format("%s holds more than the limit of %s runs. Sample the inputs.",
                             case_file(lab, "inputs"), with_commas(MOST_RUNS)));
    }
    Map outputs = output_files(lab, inputs);
    FOR_EACH (const char *path, inputs) {
        tttgrade_on_input(read_text(path).bytes, path, 1);
        tttgrade_run((const char *[]){NULL}, 0, path, 1);
        const char *output = map_get(&outputs, stem_of(path));
        if (output != NULL) {
            require_agreement(&spec->calls[spec_main_index(spec)], output);
        }
    }
    tttgrade_on_input(NULL, "", 0);
}
