/* The plumbing in base/: CSV, folder walks, encodings and Unicode. */
#include "tests/support.h"

#include "base/base.h"
#include "course/course.h"

#include <errno.h>
#include <unistd.h>

static Text text_of(const char *bytes, size_t size) {
    Text text = {0};
    text_add_bytes(&text, bytes, size);
    return text;
}

/* Each row as "line:cell|cell ", and then the error, if there is one. */
static const char *rows_of(Text text) {
    CsvReader *reader = csv_reader_open(text, CSV_SKIP_COMMENTS);
    Text rows = {0};
    while (csv_reader_next(reader)) {
        text_add(&rows, "%zu:%s", reader->line, reader->cells[0]);
        for (size_t i = 1; i < reader->count; i++) {
            text_add(&rows, "|%s", reader->cells[i]);
        }
        text_add(&rows, " ");
    }
    if (reader->error != NULL) {
        text_add(&rows, "%zu:%s", reader->line, reader->error);
    }
    return text_string(&rows);
}

Test(base, csv_rows_have_their_cells_and_lines) {
    static const struct {
        const char *text;
        const char *rows;
    } EXAMPLES[] = {
        {"", ""},
        {"a,b\nc,d", "1:a|b 2:c|d "},
        {"a,b\r\n\r\n , \r\nc,d,,\r\n  ", "1:a|b 4:c|d "},
        {"a\tb\r\tc\r", "1:a|b 2:|c "},
        {"name;points\nDoe, Jo, Jr;1,5\n", "1:name|points 2:Doe, Jo, Jr|1,5 "},
        {"Fall, 2026\nname;id;points\nJo;7;1,5\n", "1:Fall, 2026 2:name|id|points 3:Jo|7|1,5 "},
        {"sep=|\na|b,c\n", "2:a|b,c "},
        {"sep=;\na,b\n", "2:a|b "},
        {"# it's 5\" wide\n\"# remark\",x\na,b\n", "3:a|b "},
        {"\" a \" , \"b\"\"\nc\"\nd,e\n", "1:a|b\"\nc 3:d|e "},
        {"\"best\" move,4\n5\" nail,\"6\"\n", "1:best move|4 2:5\" nail|6 "},
        {"\xc2\xa0"
         "a,b\xc2\xa0\n",
         "1:a|b "},
        {"\"a\"b,\n\"c\" \"d,d\"\n\n,e", "1:ab 2:c d,d 4:|e "},
        {"a,b\n\"c,d\ne,f\n", "1:a|b 2:a quote is opened and never closed"},
    };
    for (size_t i = 0; i < COUNT_OF(EXAMPLES); i++) {
        Text text = text_of(EXAMPLES[i].text, strlen(EXAMPLES[i].text));
        cr_expect_str_eq(rows_of(text), EXAMPLES[i].rows, "%s gave %s", EXAMPLES[i].text,
                         rows_of(text));
    }
    cr_expect_str_eq(rows_of(text_of("a,b\nc\0,d\n", 9)), "1:a|b 2:this is not a text file");
}

Test(base, a_csv_document_changes_only_the_cells_that_are_set) {
    const char *before = BYTE_ORDER_MARK "sep=;\r\nname;score;note\r\n\r\n"
                                         " Zoë ; 1 ;\"x\"\r\nBo;\"2\";\r\nCy\r\nDi;4";
    const char *after = BYTE_ORDER_MARK "sep=;\r\nname;score;note\r\n\r\n"
                                        " Zoë ;7,5;\"x\"\r\nBo;\"8\";\r\nCy;;\"a;b\"\r\nDi;9";
    Strings encodings = strings_split("UTF-8 UTF-16LE UTF-16BE", " ");
    FOR_EACH (const char *encoding, encodings) {
        Text file = to_encoding(encoding, text_of(before, strlen(before)));
        CsvDocument document = csv_document_read(file.bytes, file.size);
        cr_assert_eq(document.rows.count, 5);
        cr_assert_str_eq(csv_cell_text(&document.rows.items[1], 0), "Zoë");
        cr_assert_eq(document.rows.items[1].line, 4);
        csv_cell_set(&document.rows.items[1], 1, "7,5");
        csv_cell_set(&document.rows.items[2], 1, "8");
        csv_cell_set(&document.rows.items[3], 2, "a;b");
        csv_cell_set(&document.rows.items[4], 1, "9");
        Text written = csv_document_bytes(&document);
        cr_assert_str_eq(from_encoding(encoding, written.bytes, written.size).bytes, after);
    }
}

Test(base, a_latin_1_document_stays_latin_1) {
    const char *file = "Zo\xeb,1\n";
    CsvDocument document = csv_document_read(file, strlen(file));
    cr_assert_str_eq(csv_cell_text(&document.rows.items[0], 0), "Zoë");
    csv_cell_set(&document.rows.items[0], 1, "2");
    cr_assert_str_eq(csv_document_bytes(&document).bytes, "Zo\xeb,2\n");
}

Test(base, every_encoding_decodes_to_utf8) {
    cr_expect_str_eq(decode_text("\xef\xbb\xbfé\r\nb\rc", 10).bytes, "é\nb\nc");
    cr_expect_str_eq(decode_text("\xe9t\xe9", 3).bytes, "été");
    cr_expect_str_eq(decode_text("\xff\xfe\xe9\0\x3d\xd8\0\xde", 8).bytes, "é\U0001f600");
    cr_expect_str_eq(decode_text("\xfe\xff\0\xe9\0\r\0\n", 8).bytes, "é\n");
    cr_expect_str_eq(decode_text("\xff\xfe\x61\0\x3d", 5).bytes, "a");
    cr_expect_str_eq(decode_text("\xef\xbb\xbf\xe9", 4).bytes, "é");
    cr_expect_str_eq(decode_text("", 0).bytes, "");
    cr_expect_str_eq(rows_of(decode_text("\xff\xfe\x61\0\x3d\xd8z\0", 8)),
                     "1:this is not a text file");
}

Test(base, names_match_across_case_normal_form_and_accents) {
    const char *decomposed = "Jose\u0301 Mun\u0303oz";
    cr_expect_str_eq(unicode_composed(decomposed), "José Muñoz");
    cr_expect_str_eq(unicode_folded(decomposed), unicode_folded("JOSÉ MUÑOZ"));
    cr_expect_str_neq(unicode_folded("José"), unicode_folded("Jose"));
    cr_expect_str_eq(unicode_unaccented("JOSÉ Weiß"), "jose weiss");
    cr_expect_str_eq(unicode_unaccented("ガ"), "ガ");
    cr_expect_str_eq(unicode_unaccented(""), "");
    cr_expect_eq(unicode_width(decomposed), 10);
    cr_expect_eq(unicode_width("李明"), 4);
}

Test(base, a_map_numbers_its_keys_in_order_and_keeps_their_values) {
    Map map = {0};
    cr_assert_null(map_get(&map, "absent"));
    for (uint32_t i = 0; i < 1000; i++) {
        cr_assert_eq(map_add(&map, format("%u", i)), i);
    }
    map_put(&map, "500", "half");
    cr_expect_eq(map_add(&map, "999"), 999);
    cr_expect_str_eq(map_key(&map, 64), "64");
    cr_expect_str_eq(map_get(&map, "500"), "half");
    cr_expect_null(map_get(&map, "499"));
    cr_expect(map_has(&map, "499") && !map_has(&map, "1000"));
    cr_expect_eq(map.count, 1000);
}

Test(base, a_loop_over_a_list_may_append_skip_and_stop) {
    LIST(int) numbers = {0};
    LIST_ADD(numbers, 1);
    Text seen = {0};
    FOR_EACH (int number, numbers) {
        LIST_ADD(numbers, number + 1);
        if (number == 2) {
            continue;
        }
        if (number == 5) {
            break;
        }
        text_add(&seen, "%d", number);
    }
    cr_expect_str_eq(seen.bytes, "134");
    cr_expect_eq(numbers.count, 6);
}

Test(base, a_walk_is_sorted_and_skips_folders_and_follows_no_link) {
    put("top/b/inner.c", "");
    put("top/a.c", "");
    put("top/skipped/hidden.c", "");
    cr_assert_eq(symlink("b", scratch("top/link")), 0);

    Text seen = {0};
    Walk walk = walk_open(scratch("top/"), WALK_DEFAULTS);
    WalkEntry entry;
    while (walk_next(&walk, &entry)) {
        text_add(&seen, "%d:%s:%s ", entry.depth, entry.relative, entry.name);
        if (equal(entry.name, "skipped")) {
            walk_skip(&walk);
        }
    }
    walk_close(&walk);
    cr_assert_str_eq(seen.bytes,
                     "0:: 1:a.c:a.c 1:b:b 2:b/inner.c:inner.c 1:link:link 1:skipped:skipped ");

    cr_assert(remove_tree(scratch("top/link")));
    cr_assert(exists(scratch("top/b/inner.c")));
    cr_assert(remove_tree(scratch("top")));
}

Test(base, a_walk_reports_a_missing_root) {
    const char *roots[] = {scratch("missing"), ""};
    for (size_t i = 0; i < COUNT_OF(roots); i++) {
        Walk walk = walk_open(roots[i], WALK_DEFAULTS);
        WalkEntry entry;
        cr_assert(walk_next(&walk, &entry));
        cr_assert_eq(entry.kind, WALK_ERROR);
        cr_assert_eq(entry.error, ENOENT);
        cr_assert_not(walk_next(&walk, &entry));
        walk_close(&walk);
    }
}
