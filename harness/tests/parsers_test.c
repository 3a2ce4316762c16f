/* Seeded property tests: real files, damaged at random. */
#include "c/c.h"
#include "run/run.h"
#include "tests/parsers/parsers.h"
#include "tests/support.h"

#include <stdlib.h>

static size_t below(size_t limit) {
    return (size_t)random() % limit;
}

static Text damaged(Text text) {
    static const char TELLING[] = "\"',;\t\n\r#(){}/*\\ 012xo.=[]%\0\xff";
    for (size_t edits = below(6); edits > 0 && text.size > 0; edits--) {
        size_t at = below(text.size), dropped = below(3) ? below(2) : below(text.size - at);
        Text next = {0};
        text_add_bytes(&next, text.bytes, at);
        text_add_bytes(&next, &TELLING[below(sizeof TELLING)], below(2));
        text_add_bytes(&next, text.bytes + at + dropped, text.size - at - dropped);
        text = next;
    }
    return text;
}

static void feed_damaged(Parser *parse, const char *path, int rounds) {
    Text text;
    cr_assert(read_file(path, &text));
    text.size = text.size > 9000 ? 1500 : text.size;
    for (int round = 0; round < rounds; round++) {
        MemoryMark *mark = memory_mark();
        srandom((unsigned)round);
        Text input = damaged(text);
        parse((const uint8_t *)input.bytes, input.size);
        memory_release(mark);
    }
}

static const char USE_AFTER_FREE[] = "harness/tests/data/memcheck/use-after-free.xml";

Test(parsers, memchecks_first_error_is_read_with_the_students_frames) {
    Text xml;
    cr_assert(read_file(USE_AFTER_FREE, &xml));
    RuntimeError error;
    cr_assert(memcheck_read(&xml, "student.so", 0x5000, &error));
    cr_expect_eq(error.kind, ERROR_USE_AFTER_FREE);
    cr_expect(error.is_write && error.origin_is_heap);
    cr_expect_arr_eq(error.at.offsets, ((uint32_t[]){0x123, 0x456, 0}), 3 * sizeof(uint32_t));
    cr_expect_arr_eq(error.origin.offsets, ((uint32_t[]){0x789, 0}), 2 * sizeof(uint32_t));

    xml.size = (size_t)(strstr(xml.bytes, "</error>") - xml.bytes);
    cr_expect_not(memcheck_read(&xml, "student.so", 0x5000, &error), "half an error was read");
}

Test(parsers, an_unknown_kind_of_memcheck_error_is_not_charged) {
    const char *report =
        "<valgrindoutput><error><kind>SomethingNew</kind></error></valgrindoutput>";
    RuntimeError error;
    cr_assert_not(
        memcheck_read(&(Text){(char *)report, strlen(report), 0}, "student.so", 0, &error));
}

Test(parsers, damaged_memcheck_reports) {
    feed_damaged(parse_memcheck, USE_AFTER_FREE, 2000);
}

Test(parsers, replies) {
    srandom(1);
    for (int round = 0; round < 20000; round++) {
        uint8_t bytes[12];
        for (size_t i = 0; i < sizeof bytes; i++) {
            bytes[i] = (uint8_t)below(below(2) ? 256 : 8);
        }
        MemoryMark *mark = memory_mark();
        parse_reply(bytes, below(sizeof bytes));
        memory_release(mark);
    }
}

Test(parsers, sources) {
    feed_damaged(parse_source, "reference/board/board.c", 500);
    feed_damaged(parse_source, "harness/tests/demo/base3.c", 2000);
}

Test(parsers, edits) {
    feed_damaged(parse_edits, "harness/tests/data/edits/program.txt", 100);
    feed_damaged(parse_edits, "harness/tests/data/edits/function.txt", 100);
}

/* Whichever token is dropped from a function's body, every other function is found whole. */
Test(parsers, one_broken_function_leaves_the_others_whole) {
    Text text;
    cr_assert(read_file("reference/base3/base3.c", &text));
    Outline whole = outline_of(text.bytes, text.size);
    cr_assert_eq(whole.definitions.count, 8);
    for (const Token *token = whole.tokens; token < whole.tokens + whole.token_count; token++) {
        const Definition *broken = outline_around(&whole, token->at);
        if (broken == NULL || token->at + 1 < broken->head_end) {
            continue;
        }
        Text without = outline_replace(&whole, token->at, token->at + token->size, "");
        Outline outline = outline_of(without.bytes, without.size);
        for (const Definition *d = whole.definitions.items; d < whole.definitions.items + 8; d++) {
            const Definition *found = outline_find(&outline, d->name);
            if (found == NULL || found->start != d->start ||
                (d != broken && found->end != d->end)) {
                cr_assert_fail("without a token of line %d, %s is lost", token->line, d->name);
            }
        }
    }
}
