/* index.html: page.html with the style, the class's data and the script put in. */
#include "course/reports.h"

#include <stdlib.h>
#include <string.h>

/* With this much of each student's feedback, a class of 1,000 still opens in a browser. */
enum { MOST_FEEDBACK_BYTES = 32768 };

#define EMBED(name, file)                                                                          \
    __asm__(".pushsection .rodata\n" #name ": .incbin \"harness/course/" file "\"\n"               \
            ".byte 0\n.popsection");                                                               \
    extern const char(name)[] __attribute__((visibility("hidden")))

EMBED(PAGE_HTML, "page.html");
EMBED(PAGE_CSS, "page.css");
EMBED(PAGE_JS, "page.js");

/* Adds JSON, and releases it. With no "<" in it, nothing can end the element that holds it. */
static void add_json(Text *page, json_t *value) {
    char *json = json_dumps(value, JSON_COMPACT | JSON_REAL_PRECISION(10));
    if (json == NULL) {
        fault("cannot write the page's data as JSON");
    }
    for (const char *at = json; *at;) {
        size_t plain = strcspn(at, "<");
        text_add_bytes(page, plain ? at : "\\u003c", plain ? plain : strlen("\\u003c"));
        at += plain ? plain : 1;
    }
    free(json);
    json_decref(value);
}

static json_t *student_json(const Tally *tally, size_t index) {
    const Student *student = &tally->roster->students[index];
    const char *feedback = feedback_text(tally, index).bytes;
    if (strlen(feedback) > MOST_FEEDBACK_BYTES) {
        const char *end = memrchr(feedback, '\n', MOST_FEEDBACK_BYTES);
        feedback = format("%.*s\n\nThe rest is in %s.\n", end ? (int)(end - feedback) : 0, feedback,
                          feedback_path(student));
    }
    return json_pack("{ss ss ss ss sf sO? ss ss ss}", "name", student->name, "id", student->id,
                     "status", status_name(student->status), "late", student->late, "score",
                     tally->grades[index].score, "points", tally->grades[index].points, "note",
                     tally_note(tally, index), "file", feedback_path(student), "feedback",
                     feedback);
}

static void add_data(Text *page, const Tally *tally) {
    text_add(page, "{\"tally\":");
    add_json(page, json_pack("{sf sO sO sO}", "max_score", tally->max_score, "assignments",
                             tally->assignments, "functions", tally->functions, "mistakes",
                             tally->mistakes));
    text_add(page, ",\"students\":[");
    for (size_t i = 0; i < tally->roster->count; i++) {
        MemoryMark *mark = memory_mark();
        text_add(page, i > 0 ? ",\n" : "\n");
        add_json(page, student_json(tally, i));
        memory_release(mark);
    }
    text_add(page, "]}");
}

/* Adds the template up to a marker, and returns what follows that. */
static const char *add_until(Text *page, const char *template, const char *marker) {
    const char *at = strstr(template, marker);
    if (at == NULL) {
        fault("page.html lacks %s", marker);
    }
    text_add_bytes(page, template, (size_t)(at - template));
    return at + strlen(marker);
}

Text class_page(const Tally *tally) {
    Text page = {0};
    const char *rest = add_until(&page, PAGE_HTML, "@STYLE@");
    text_add(&page, "%s", PAGE_CSS);
    rest = add_until(&page, rest, "@DATA@");
    add_data(&page, tally);
    rest = add_until(&page, rest, "@SCRIPT@");
    text_add(&page, "%s%s", PAGE_JS, rest);
    return page;
}
