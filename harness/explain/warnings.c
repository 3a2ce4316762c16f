#include "explain/warnings.h"

/* They are about how the code is written, and not about what it does. */
static const char NOISE[] = "-Warray-parameter|-Wvla-parameter|-Wmissing-braces|-Wpointer-sign|"
                            "-Wunused-const-variable|-Wunused-local-typedef|-Wunknown-pragmas|"
                            "-Wparentheses-equality|-Wdeprecated-non-prototype|-Wc23-extensions|"
                            "-Wc2x-extensions|-Winvalid-source-encoding|-Wmain";

WarningWeight warning_weight(const Diagnostic *warning) {
    const char *words;
    if (warning->remark != NULL || meaning_find(SERIOUS_WARNINGS, warning, &words) != NULL) {
        return WARNING_MATTERS;
    }
    return says_any(warning, NOISE) ? WARNING_NOISE : WARNING_MINOR;
}

const char *warning_words(const Diagnostic *warning) {
    const char *words = warning->remark;
    if (words == NULL) {
        meaning_find(SERIOUS_WARNINGS, warning, &words);
    }
    if (words == NULL) {
        meaning_find(MINOR_WARNINGS, warning, &words);
    }
    return words;
}

const char *warning_sentence(const Diagnostic *warning) {
    int line = warning->place.line;
    const char *words = warning_words(warning);
    if (words == NULL) {
        return format("The compiler warns, at line %d: %s", line, warning->message);
    }
    if (warning->is_remark) {
        return format("Line %d: %s", line, words);
    }
    return format("Line %d: %s The compiler warns: %s", line, words, warning->message);
}

const char *warning_note(const Diagnostic *warning) {
    if (warning->is_remark) {
        return NULL;
    }
    const char *words = warning_words(warning);
    if (words == NULL || warning_weight(warning) != WARNING_MATTERS) {
        return format("warning: %s", warning->message);
    }
    return format("warning: %s. %s", warning->message, words);
}
