#include "report/report.h"

static const struct {
    const char *name;
    Writer *write;
} FORMATS[] = {
    {"text", write_text}, {"json", write_json},     {"junit", write_junit},
    {"tap", write_tap},   {"github", write_github}, {"gradescope", write_gradescope},
};

Writer *writer_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (equal(FORMATS[i].name, name)) {
            return FORMATS[i].write;
        }
    }
    return NULL;
}

Strings format_names(void) {
    Strings names = {0};
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        strings_add(&names, FORMATS[i].name);
    }
    return names;
}
