/* An error that is read from Memcheck's XML is one that a memory checker can find. */
#include "run/run.h"
#include "tests/parsers/parsers.h"

#include <string.h>

void parse_memcheck(const uint8_t *bytes, size_t size) {
    RuntimeError error;
    if (memcheck_read(&(Text){(char *)bytes, size, size}, "student.so", 0, &error)) {
        REQUIRE(error.kind == ERROR_WILD_POINTER || error.kind >= ERROR_OUT_OF_BOUNDS);
        REQUIRE(error.kind <= ERROR_LEAK);
        REQUIRE(memmem(bytes, size, "kind", strlen("kind")) != NULL ||
                memchr(bytes, 0, size) != NULL);
    }
    REQUIRE(memchr(error.raw, '\0', sizeof error.raw) != NULL);
}
