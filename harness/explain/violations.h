/* The words for a violation of an assignment's restrictions. */
#pragma once

#include "submission/submission.h"

/* For a function whose only fault it is: "right, but calls abs". */
const char *violation_summary(Use use);

/* One sentence, the same for each violation of that kind. */
const char *violation_cause(Use use);

/* The rule, and what breaks it. It ends in a colon, for the quoted line to follow. */
const char *violation_sentence(const Restrictions *restrictions, Use use);

/* For one that no function is charged with. */
const char *violation_note(Use use);
