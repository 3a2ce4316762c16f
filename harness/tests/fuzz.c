/* libFuzzer's entry point. $PARSER names a file of tests/parsers/. */
#include "base/base.h"
#include "lab/lab.h"
#include "tests/parsers/parsers.h"

#include <dlfcn.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    static Parser *parse;
    if (parse == NULL) {
        labs_load();
        parse = (Parser *)dlsym(RTLD_DEFAULT, format("parse_%s", getenv("PARSER")));
    }
    REQUIRE(parse != NULL);
    MemoryMark *mark = memory_mark();
    parse(bytes, size);
    memory_release(mark);
    return 0;
}
