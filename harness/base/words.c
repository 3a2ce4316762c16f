/* Searches in place, since the C parser asks this of every token. */
#include "base/base.h"

#include <string.h>
#include <strings.h>

bool is_among(const char *word, const char *words) {
    size_t size = strlen(word);
    if (size == 0 || strchr(word, ' ') != NULL) {
        return false;
    }
    for (const char *at = strstr(words, word); at != NULL; at = strstr(at + 1, word)) {
        bool starts_word = at == words || at[-1] == ' ';
        if (starts_word && (at[size] == ' ' || at[size] == '\0')) {
            return true;
        }
    }
    return false;
}

bool read_yes_or_no(const char *text, bool *is_yes) {
    static const char *const WORDS[] = {"n",    "y", "no", "yes", "false",
                                        "true", "0", "1",  "off", "on"};
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasecmp(text, WORDS[i]) == 0) {
            *is_yes = i % 2 == 1;
            return true;
        }
    }
    return false;
}
