#include "tests/parsers.h"

#include "submission/outline.h"
#include "table/cases.h"
#include "table/rubric.h"
#include "trial/trial.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REQUIRE(condition)                                                                         \
    ((condition) ? (void)0                                                                         \
                 : (fprintf(stderr, "%s:%d: %s\n", __FILE__, __LINE__, #condition), abort()))

static size_t lines_in(const char *text, size_t size) {
    size_t lines = 1;
    for (size_t i = 0; i < size; i++) {
        lines += text[i] == '\n';
    }
    return lines;
}

/* An error names a line of the file. Every answer that is read can be written and read again. */
static void check_cases(const Assignment *assignment, Text text,
                        const char *(*add)(CaseSet *, Text)) {
    size_t lines = lines_in(text.bytes, text.size);
    CaseSet set = {.assignment = assignment};
    const char *error = add(&set, text);
    REQUIRE(error == NULL || (strtoul(error, NULL, 10) >= 1 && strtoul(error, NULL, 10) <= lines));
    for (size_t f = 0; f < assignment->function_count; f++) {
        const Type *type = layout_of(&assignment->functions[f]).graded;
        for (size_t i = 0; i < set.cases[f].count && !assignment->functions[f].property; i++) {
            uint8_t again[MAX_VALUE_SIZE];
            const uint8_t *value = set.cases[f].expected + i * type->size;
            REQUIRE(set.cases[f].boards[i] < GRID_COUNT);
            REQUIRE(type->read(type->write(value), again) && memcmp(again, value, type->size) == 0);
        }
    }
}

void parse_table(const uint8_t *bytes, size_t size) {
    for (size_t i = 0; i < assignment_count(); i++) {
        check_cases(assignment_at(i), decode_text((const char *)bytes, size), cases_add_table);
        check_cases(assignment_at(i), decode_text((const char *)bytes, size), cases_add_examples);
        Rubric rubric;
        if (rubric_read(assignment_at(i), decode_text((const char *)bytes, size).bytes, &rubric) ==
            NULL) {
            REQUIRE(rubric.memory_credit >= 0 && rubric.memory_credit <= 1 &&
                    rubric.points[0] >= 0);
        }
    }
}

/* The bytes are laid over a good reply, three at a time: where, and what. */
void parse_reply(const uint8_t *bytes, size_t size) {
    enum { COUNT = 5, HEAD = offsetof(Reply, mishap.raw) };
    Layout layout = layout_of(&assignment_at(0)->functions[0]);
    Regions regions = regions_of(&layout, COUNT);
    uint8_t *file = allocate(regions.size);
    Reply *reply = &((Exchange *)file)->reply;
    *reply = (Reply){.stage = STAGE_FINISHED, .returned = COUNT};
    memset(file + regions.answers_at, ANSWER_RETURNED, COUNT * layout.answer_size);
    for (size_t i = 0; i + 2 < size; i += 3) {
        size_t at = bytes[i] & 1 ? regions.answers_at + bytes[i + 1] % (COUNT * layout.answer_size)
                                 : offsetof(Exchange, reply) +
                                       (bytes[i] & 2 ? bytes[i + 1] % 8
                                                     : (bytes[i] / 4U * 256 + bytes[i + 1]) % HEAD);
        file[at] = bytes[i + 2];
    }
    int status = size % 3 == 2 ? bytes[size - 1] * (bytes[0] & 1 ? 256 : 1) : 0;
    Run run = reply_read(&(Trial){.pass = PASS_NATIVE, .count = COUNT}, &layout, file, status);
    REQUIRE(run.reply.returned <= COUNT && run.reply.mishap.kind >= 0 &&
            run.reply.mishap.kind <= MISHAP_LEAK);
    REQUIRE(strlen(run.reply.mishap.name) < sizeof run.reply.mishap.name);
    REQUIRE(run.ending != ENDING_FINISHED || (run.reply.returned == COUNT && status == 0));
    for (size_t i = 0; i < run.reply.returned; i++) {
        uint8_t flags = run.answers[i * layout.answer_size + FLAGS_AT];
        REQUIRE(flags == ANSWER_RETURNED || flags == ANSWER_FELL_OFF);
    }
    Mishap mishap;
    REQUIRE(!memcheck_read(&(Text){(char *)bytes, size, size}, "student.so", 0, &mishap) ||
            mishap.kind >= MISHAP_WILD_POINTER);
}

/* Definitions lie apart and in order. Cutting one out moves no line and touches nothing else. */
void parse_source(const uint8_t *bytes, size_t size) {
    Text text = decode_text((const char *)bytes, size);
    Outline outline = outline_of(text.bytes, text.size);
    for (size_t i = 0, previous_end = 0; i < outline.definition_count; i++) {
        const Definition *d = &outline.definitions[i];
        REQUIRE(previous_end <= d->start && d->start < d->head_end && d->head_end <= d->end &&
                d->end <= text.size);
        Text cut = outline_replace(&outline, d->start, d->end, "");
        REQUIRE(cut.size == text.size &&
                lines_in(cut.bytes, cut.size) == lines_in(text.bytes, text.size));
        REQUIRE(memcmp(cut.bytes, text.bytes, d->start) == 0 &&
                memcmp(cut.bytes + d->end, text.bytes + d->end, text.size - d->end) == 0);
        REQUIRE(strchr(outline_words(&outline, d->start, d->head_end), '\n') == NULL);
        previous_end = d->end;
    }
    size_t start, end;
    outline_declaration(&outline, outline_offset(&outline, (int)(size % 40), (int)(size % 7)),
                        &start, &end);
    REQUIRE(start <= end && end <= text.size);

    const char *safe = printable((const char *)bytes, size);
    REQUIRE(equal(decode_text(safe, strlen(safe)).bytes, safe) ||
            starts_with(safe, "\xef\xbb\xbf"));
    REQUIRE(strpbrk(safe, "\033\n\r\177") == NULL);
}
