/* A supplied file is either left as it is, or loses the signs of Windows and no more. */
#include "author/author.h"
#include "tests/parsers/parsers.h"

#include <string.h>
#include <unistd.h>

void parse_supplied(const uint8_t *bytes, size_t size) {
    Text raw = {copy_of((const char *)bytes, size), size, size + 1};
    int file = memory_file(raw.bytes, size);
    Text read = {0};
    REQUIRE(supplied_file_read(format("/proc/self/fd/%d", file), size, &read) == NULL);
    close(file);
    if (values_are_identical((Value){raw.bytes, size}, (Value){text_string(&read), read.size})) {
        return;
    }
    REQUIRE(strlen(read.bytes) == read.size);
    if (equal(encoding_of(raw.bytes, size), UTF8_OR_LATIN1) && strchr(raw.bytes, '\n') != NULL) {
        size_t start = starts_with(raw.bytes, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
        REQUIRE(equal(read.bytes, with_replaced(raw.bytes + start, "\r\n", "\n")));
    }
}
