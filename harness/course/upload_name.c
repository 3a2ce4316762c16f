/* Reads whose file it is from the name that a course system gave it, by trying each system's
 * pattern on the path. Each reader below shows a name that it takes. */
#include "course/internal.h"

#include <ctype.h>
#include <regex.h>
#include <string.h>
#include <strings.h>
#include <time.h>

enum { MOST_GROUPS = 10 };

typedef struct {
    const char *source;
    regex_t compiled;
    bool is_compiled;
} NamePattern;

/* Fills `groups` with what each pair of parentheses matched, or "". The first is groups[1]. */
static bool match(NamePattern *pattern, const char *text, const char *groups[MOST_GROUPS]) {
    if (!pattern->is_compiled && regcomp(&pattern->compiled, pattern->source, REG_EXTENDED) != 0) {
        fault("cannot compile the pattern %s", pattern->source);
    }
    pattern->is_compiled = true;
    regmatch_t spans[MOST_GROUPS];
    if (regexec(&pattern->compiled, text, MOST_GROUPS, spans, 0) != 0) {
        return false;
    }
    for (size_t i = 0; i < MOST_GROUPS; i++) {
        groups[i] = "";
        if (spans[i].rm_so >= 0) {
            groups[i] = copy_of(text + spans[i].rm_so, (size_t)(spans[i].rm_eo - spans[i].rm_so));
        }
    }
    return true;
}

static UploadName upload_name(CourseSystem system, const char *name, const char *id,
                              const char *file) {
    UploadName upload = {system,       .name = unicode_composed(name),
                         .id = id,     .login = "",
                         .file = file, .attempt = "",
                         .time = ""};
    if (system == SYSTEM_NONE) {
        upload.key = format("/%s", upload.name);
    } else if (*id != '\0') {
        upload.key = format("%d/%s", system, id);
    } else {
        upload.key = format("%d/%s", system, upload.name);
    }
    return upload;
}

/* `text` as "2026-01-29 08:15:00", or "" if it does not have that strptime form. */
static const char *standard_time(const char *text, const char *form) {
    struct tm time = {0};
    const char *end = strptime(text, form, &time);
    if (end == NULL || *end != '\0') {
        return "";
    }
    char standard[32];
    strftime(standard, sizeof standard, "%Y-%m-%d %H:%M:%S", &time);
    return format("%s", standard);
}

/* Jane Doe_318_assignsubmission_file/base3.c
 * Default group_assignsubmission_file/base3.c */
static bool read_moodle(const char *path, UploadName *upload) {
    static NamePattern with_id = {.source =
                                      "^([^/]*)_([0-9]+)_assignsubmission_(file_?/?(.*)|.*)$"};
    static NamePattern without_id = {.source =
                                         "^([^/]*[^/_])_+assignsubmission_(file_?/?(.*)|.*)$"};
    const char *groups[MOST_GROUPS];
    if (strstr(path, "_assignsubmission_") == NULL) {
        return false;
    }
    if (match(&with_id, path, groups)) {
        *upload = upload_name(SYSTEM_MOODLE, groups[1], groups[2], groups[4]);
        return true;
    }
    if (match(&without_id, path, groups)) {
        *upload = upload_name(SYSTEM_MOODLE, groups[1], "", groups[3]);
        return true;
    }
    return false;
}

/* A1_jdoe_attempt_2026-01-29-08-15-00_base3.c */
static bool read_blackboard(const char *path, UploadName *upload) {
    static NamePattern pattern = {.source =
                                      "^([^/]+)_attempt_([0-9]{4}(-[0-9]{2}){5})(\\.txt|_(.+))$"};
    const char *groups[MOST_GROUPS];
    if (strstr(path, "_attempt_") == NULL || !match(&pattern, path, groups)) {
        return false;
    }
    *upload = upload_name(SYSTEM_BLACKBOARD, groups[1], "", groups[5]);
    upload->attempt = groups[2];
    upload->time = standard_time(groups[2], "%Y-%m-%d-%H-%M-%S");
    return true;
}

static const char *brightspace_time(const char *date, const char *hour, const char *minute,
                                    const char *am_or_pm) {
    const char *date_form = isdigit((unsigned char)date[0]) ? "%d %b" : "%b %d";
    const char *before_year = strchr(date, ',') ? "," : "";
    const char *clock_form = *am_or_pm != '\0' ? "%I:%M %p" : "%H:%M ";
    return standard_time(format("%s %s:%s %s", date, hour, minute, am_or_pm),
                         format("%s%s %%Y %s", date_form, before_year, clock_form));
}

/* 397063-2557369 - Jane Doe - Sep 24, 2024 926 PM/base3.c
 * 700101-40001 - N0100001 - Ada Ash- 2 March 2026 0915 - base3.c */
static bool read_brightspace(const char *path, UploadName *upload) {
    static NamePattern pattern = {.source = "^([0-9]+)-[0-9]+ - ([^/]*[^/ ]) ?- "
                                            "([[:alnum:]]+ [[:alnum:]]+,? [0-9]{4}) "
                                            "([0-9]{1,2})[:_]?([0-9]{2})([^/-]?([AP]M))?"
                                            "((/| - )(.*))?$"};
    const char *groups[MOST_GROUPS];
    if (strstr(path, " - ") == NULL || !match(&pattern, path, groups)) {
        return false;
    }
    const char *file = groups[8] + strlen(groups[9]);
    const char *name = groups[2];
    const char *login = copy_of(name, strcspn(name, " "));
    if (starts_with(name + strlen(login), " - ")) {
        name += strlen(login) + strlen(" - ");
    } else {
        login = "";
    }
    *upload = upload_name(SYSTEM_BRIGHTSPACE, name, groups[1], file);
    upload->login = login;
    upload->time = brightspace_time(groups[3], groups[4], groups[5], groups[7]);
    upload->attempt = upload->time;
    return *upload->time != '\0';
}

/* What follows the id in a Canvas name: an attachment's number and a file, or typed text. */
#define CANVAS_ENDING "_(([1-9][0-9]*)_([^/]+|\\.\\./.*)|text\\.html|link\\.html)$"

/* anon_x7Q_90210_base3.c, LATE_anon_x7Q_90210_base3.c */
static bool read_anonymous_canvas(const char *path, UploadName *upload) {
    static NamePattern pattern = {.source =
                                      "^(anon|LATE_anon|anon_LATE)_([A-Za-z0-9]+)" CANVAS_ENDING};
    const char *groups[MOST_GROUPS];
    if (strstr(path, "anon_") == NULL || !match(&pattern, path, groups)) {
        return false;
    }
    *upload = upload_name(SYSTEM_CANVAS, format("anon_%s", groups[2]), groups[2], groups[5]);
    upload->attempt = groups[4];
    upload->is_late = !equal(groups[1], "anon");
    return true;
}

/* doejane_LATE_4711_90210_base3-1.c, if the id follows the first `name_size` bytes. */
static bool read_canvas(const char *path, size_t name_size, UploadName *upload) {
    static NamePattern pattern = {.source = "^_([1-9][0-9]*)" CANVAS_ENDING};
    const char *groups[MOST_GROUPS];
    if (!match(&pattern, path + name_size, groups)) {
        return false;
    }
    char *name = copy_of(path, name_size);
    char *last_word = strrchr(name, '_');
    bool is_late = last_word != NULL && strcasecmp(last_word, "_LATE") == 0;
    if (is_late) {
        *last_word = '\0';
    }
    if (*name == '\0') {
        name = format("anon_%s", groups[1]);
    }
    *upload = upload_name(SYSTEM_CANVAS, name, groups[1], groups[4]);
    upload->attempt = groups[3];
    upload->is_late = is_late;
    return true;
}

static NameReadings canvas_readings(const char *path) {
    NameReadings readings = {0};
    UploadName upload;
    if (read_anonymous_canvas(path, &upload)) {
        LIST_ADD(readings, upload);
        return readings;
    }
    for (size_t at = 0; path[at] != '\0' && path[at] != '/'; at++) {
        if (path[at] == '_' && read_canvas(path, at, &upload)) {
            if (upload.is_late) { /* the mark stands right before the id, which settles it */
                readings = (NameReadings){0};
                LIST_ADD(readings, upload);
                break;
            }
            LIST_ADD(readings, upload);
        }
    }
    return readings;
}

NameReadings readings_of(const char *path, bool is_a_folder) {
    NameReadings readings = {0};
    UploadName upload;
    if (read_moodle(path, &upload) || read_blackboard(path, &upload) ||
        read_brightspace(path, &upload)) {
        LIST_ADD(readings, upload);
    } else if (!is_a_folder) {
        readings = canvas_readings(path);
    }
    if (readings.count == 0) {
        LIST_ADD(readings, plain_upload_name(path, is_a_folder));
    }
    return readings;
}

/* The length of a file's name without ".c", ".tar.gz" or the like. */
static size_t size_before_ending(const char *file) {
    const char *dot = strrchr(file, '.');
    if (archive_ending(file) > 0 || dot == NULL) {
        return strlen(file) - archive_ending(file);
    }
    return (size_t)(dot - file);
}

UploadName plain_upload_name(const char *path, bool is_a_folder) {
    if (leaves_folder(path)) {
        path += strspn(path, "./");
    }
    const char *slash = strchr(path, '/');
    if (slash != NULL) {
        return upload_name(SYSTEM_NONE, copy_of(path, (size_t)(slash - path)), "", slash + 1);
    }
    if (is_a_folder) {
        return upload_name(SYSTEM_NONE, path, "", "");
    }
    return upload_name(SYSTEM_NONE, copy_of(path, size_before_ending(path)), "", path);
}

const char *without_repeat_mark(const char *file) {
    size_t end = size_before_ending(file);
    size_t digits_start = end;
    while (digits_start > 0 && isdigit((unsigned char)file[digits_start - 1])) {
        digits_start--;
    }
    if (digits_start > 1 && digits_start < end && file[digits_start - 1] == '-') {
        return format("%.*s%s", (int)digits_start - 1, file, file + end);
    }
    return file;
}
