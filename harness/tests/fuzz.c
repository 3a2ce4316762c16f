/* libFuzzer's entry. The variable PARSER names the parser to feed. */
#include "base/text.h"
#include "tests/parsers.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    const char *name = getenv("PARSER");
    if (name == NULL) {
        refuse("run this with make fuzz");
    }
    MemoryMark *mark = memory_mark();
    (equal(name, "table")   ? parse_table
     : equal(name, "reply") ? parse_reply
                            : parse_source)(bytes, size);
    memory_release(mark);
    return 0;
}
