/* Reads whose file it is from the name that a course system gave it. */
#pragma once

#include "base/base.h"

/* These numbers are part of the keys that an output folder stores, so they must not change. */
typedef enum {
    SYSTEM_NONE = 0,
    SYSTEM_CANVAS = 1,
    SYSTEM_MOODLE = 2,
    SYSTEM_BLACKBOARD = 3,
    SYSTEM_BRIGHTSPACE = 4,
} System;

/* No field is NULL. */
typedef struct {
    System system;
    const char *key;   /* equal for one student's files, and for no other's */
    const char *name;  /* for Blackboard, with the assignment's title in front */
    const char *id;    /* the system's number for the student or team, or "" */
    const char *login; /* the school's own id for the student, which Brightspace may give, or "" */
    const char *file;  /* the student's own name for it; "" for a receipt or typed text */
    const char *attempt; /* a time or an attachment's number, which grows with each attempt */
    const char *time;    /* as "2026-01-29 08:15:00", or "" if the name has none */
    bool is_late;        /* only Canvas says so */
} UploadName;

/* Every way to read a path: at least one. There are several only for Canvas, where numbers in a
 * group's name or a file's look like ids: team_7_4711_90210_base3.c. */
typedef LIST(UploadName) Readings;

Readings readings_of(const char *path, bool is_a_folder);

/* Reads a path as no system's: it belongs to the student whom its first part names. */
UploadName plain_upload_name(const char *path, bool is_a_folder);

/* Canvas calls the second upload of base3.c base3-1.c. Any other name is returned as it is. */
const char *without_repeat_mark(const char *file);
