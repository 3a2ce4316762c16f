/* Finds people by an id, a login or a name, however it was typed.
 *
 * Each text is turned into keys, which are equal for the spellings that should match. A key starts
 * with the number of its kind, so that one table holds all kinds. */
#include "course/internal.h"

#include <ctype.h>
#include <string.h>

/* A name with more words than this is found only from its first few. */
enum { MOST_ROTATIONS = 8 };

/* The runs of letters and digits, without case or accents. */
static Strings words_of(const char *name) {
    char *plain = unicode_unaccented(name);
    for (char *at = plain; *at != '\0'; at++) {
        if (isascii(*at) && !isalnum((unsigned char)*at)) {
            *at = ' ';
        }
    }
    return strings_split(plain, " ");
}

/* Joins the words from `first` to the end, and then those before it. */
static char *joined_from(const Strings *words, size_t first, const char *separator) {
    Text joined = {0};
    for (size_t i = 0; i < words->count; i++) {
        if (i > 0) {
            text_add(&joined, "%s", separator);
        }
        text_add(&joined, "%s", words->items[(first + i) % words->count]);
    }
    return text_string(&joined);
}

char *compact_name(const char *name) {
    Strings words = words_of(name);
    return joined_from(&words, 0, "");
}

/* Undoes what files do to an id: Brightspace writes #4711, and a spreadsheet 4711.0. */
static const char *exact_key(const char *text) {
    Strings words = strings_split(unicode_folded(text + strspn(text, "#")), " \t\n");
    char *key = joined_from(&words, 0, " ");
    char *after_digits = key + strspn(key, "0123456789");
    if (after_digits > key && (equal(after_digits, ".0") || equal(after_digits, ".00"))) {
        *after_digits = '\0';
    }
    return key;
}

/* A spreadsheet also drops a number's leading zeros. */
static const char *without_leading_zeros(const char *key) {
    if (key[strspn(key, "0123456789")] != '\0') {
        return key;
    }
    return key + strspn(key, "0");
}

static void add_key(NameIndex *index, KeyKinds kind, const char *text, size_t place) {
    if (*text == '\0') {
        return;
    }
    Places *places = map_get_or_make(index, format("%d %s", kind, text), sizeof *places);
    LIST_ADD(*places, place);
}

void index_add_id(NameIndex *index, const char *id, size_t place) {
    add_key(index, KEY_ID, exact_key(id), place);
}

void index_add_login(NameIndex *index, const char *login, size_t place) {
    const char *key = exact_key(login);
    add_key(index, KEY_EXACT, key, place);
    if (without_leading_zeros(key) != key) {
        add_key(index, KEY_SIMILAR, without_leading_zeros(key), place);
    }
    const char *at_sign = strchr(key, '@');
    if (at_sign != NULL) {
        add_key(index, KEY_SIMILAR, compact_name(copy_of(key, (size_t)(at_sign - key))), place);
    }
}

void index_add_name(NameIndex *index, const char *name, size_t place) {
    add_key(index, KEY_EXACT, exact_key(name), place);
    const char *comma = strchr(name, ',');
    if (comma != NULL) {
        const char *given_first = format("%s %.*s", comma + 1, (int)(comma - name), name);
        add_key(index, KEY_EXACT, exact_key(given_first), place);
    }
    Strings words = words_of(name);
    for (size_t first = 0; first < words.count && first < MOST_ROTATIONS; first++) {
        add_key(index, KEY_SIMILAR, joined_from(&words, first, ""), place);
    }
}

static bool places_contain(const Places *places, size_t place) {
    FOR_EACH (size_t known, *places) {
        if (known == place) {
            return true;
        }
    }
    return false;
}

static void add_places(Places *places, const NameIndex *index, KeyKinds kind, const char *text) {
    const Places *found = map_get(index, format("%d %s", kind, text));
    if (found == NULL) {
        return;
    }
    FOR_EACH (size_t place, *found) {
        if (!places_contain(places, place)) {
            LIST_ADD(*places, place);
        }
    }
}

Places index_find(const NameIndex *index, const char *text, KeyKinds kinds) {
    Places places = {0};
    const char *key = exact_key(text);
    if (kinds & KEY_ID) {
        add_places(&places, index, KEY_ID, key);
    }
    if (kinds & KEY_EXACT) {
        add_places(&places, index, KEY_EXACT, key);
    }
    if (places.count == 0 && (kinds & KEY_SIMILAR)) {
        Strings words = words_of(key);
        for (size_t first = 0; first < words.count && first < MOST_ROTATIONS; first++) {
            add_places(&places, index, KEY_SIMILAR, joined_from(&words, first, ""));
        }
    }
    return places;
}

static bool has_all_words_of(const char *name, const char *other) {
    const char *compact = compact_name(name);
    Strings words = words_of(other);
    FOR_EACH (const char *word, words) {
        if (strstr(compact, word) == NULL) {
            return false;
        }
    }
    return true;
}

bool names_agree(const char *first, const char *second) {
    return has_all_words_of(first, second) || has_all_words_of(second, first);
}

const char *name_and_id(const char *name, const char *id) {
    if (*id == '\0') {
        return name;
    }
    return format("%s (%s)", name, id);
}
