/* Searches in place, since the C parser asks this of every token. */
#include "base/words.h"

#include <string.h>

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
