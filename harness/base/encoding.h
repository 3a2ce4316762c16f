/* The encodings that people's files come in. Most callers need only decode_text, in base/text.h.
 * Its steps are here, for a caller that writes a file back in the encoding that it had. */
#pragma once

#include "base/text.h"

typedef enum {
    ENCODING_8_BIT, /* UTF-8, in which a byte that is not valid is read as Latin-1 */
    ENCODING_UTF16_LITTLE_ENDIAN,
    ENCODING_UTF16_BIG_ENDIAN,
} Encoding;

/* A file is UTF-16 if it has the byte order mark, or if one of its first two bytes is zero. */
Encoding encoding_of(const char *bytes, size_t size);

/* Turns UTF-16 into UTF-8, and copies any other text. Line ends and a byte order mark stay. */
Text to_8_bit_text(const char *bytes, size_t size, Encoding encoding);

/* Undoes to_8_bit_text. */
Text from_8_bit_text(Text text, Encoding encoding);

/* Valid UTF-8 with \n line ends, from UTF-8 or Latin-1 with any line ends. */
Text decode_8_bit_text(const char *bytes, size_t size);
