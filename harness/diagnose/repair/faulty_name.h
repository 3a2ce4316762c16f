/* What the finders for names share: the name that an error is about, and its declaration. */
#pragma once

#include "diagnose/repair/site.h"

/* The index of that name's token on the error's line, or the number of tokens if it has none. */
size_t faulty_name(const ErrorSite *site);

/* The name itself, or "" if there is none. */
const char *faulty_text(const ErrorSite *site);

/* Whether there is such a name, and it stands in a function's body. */
bool is_in_body(const ErrorSite *site);

/* Whether the token is a name with a single = after it. */
bool is_assigned_name(const Outline *outline, size_t index);

/* The first token in the range that declares the name, or the range's end. */
size_t declaration_in(const Outline *outline, TokenRange range, const char *name);

/* Replaces each token of that name in the range, as one change. */
TextChange *propose_renaming(TextChanges *changes, const ErrorSite *site, TokenRange range,
                             const char *name, const char *new_name);
