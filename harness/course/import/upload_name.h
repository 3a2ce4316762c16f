/* Reads whose file it is from the name that a course system gave it. */
#pragma once

#include "base/text.h"

typedef enum { SYSTEM_NONE, SYSTEM_CANVAS, SYSTEM_MOODLE, SYSTEM_BLACKBOARD } System;

/* No field is NULL. */
typedef struct {
    System system;
    const char *key;     /* equal for one student's files, and for no other's */
    const char *name;    /* for Blackboard, with the assignment's title in front */
    const char *id;      /* the system's number for the student, or "" */
    const char *file;    /* the student's own name for it; "" for a receipt or typed text */
    const char *attempt; /* a later one sorts later */
    const char *place;   /* an upload replaces those of earlier attempts in the same place */
    bool is_late;
} Naming;

/* A path in no system's form belongs to the student whom its first part names. */
Naming naming_of(const char *path, bool is_a_folder);
Naming plain_naming(const char *path, bool is_a_folder); /* whatever its form */

/* Canvas calls the second upload of base3.c base3-1.c. Any other name is returned as it is. */
const char *without_repeat_mark(const char *file);
