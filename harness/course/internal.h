/* What the files of course/ share only with each other. */
#pragma once

#include "course/course.h"

#include <jansson.h>

/* ---- names.c ---- */

typedef enum {
    KEY_ID = 1,      /* a course system's own number for a person */
    KEY_EXACT = 2,   /* a login, an address or a name, in any letter case and normal form */
    KEY_SIMILAR = 4, /* a name without accents and punctuation, and starting at any of its words */
} KeyKinds;

/* Only the letters and digits, without case or accents: "Muñoz, José" gives "munozjose". */
char *compact_name(const char *name);

/* These three ignore an empty text. "Doe, Jane" is also found as "Jane Doe". */
void index_add_id(NameIndex *index, const char *id, size_t place);
void index_add_login(NameIndex *index, const char *login, size_t place);
void index_add_name(NameIndex *index, const char *name, size_t place);

/* The different people whom `text` may mean. Similar names count only if nothing else matches. */
Places index_find(const NameIndex *index, const char *text, KeyKinds kinds);

/* Whether two names may be one person's: all the words of one are within the other. */
bool names_agree(const char *first, const char *second);

/* ---- entries.c ---- */

#define UNPACKED_FOLDER "files"

/* Whether a path is absolute or has a "..". */
bool leaves_folder(const char *path);

/* Checks an entry, and adds it to what is used. Returns why it is refused, or NULL. */
const char *entry_admit(const DownloadEntry *entry, Quota *used);

/* Whether a path is something that an operating system or a tool added, such as .DS_Store. */
bool is_clutter(const char *path);

/* The length of ".zip" or the like at the end of a name, or 0. */
size_t archive_ending(const char *name);

/* All that is under a folder, except clutter. It follows no link. Refuses an unreadable folder. */
DownloadEntries entries_of_folder(const char *folder);

/* In the archive's order. Refuses one that is damaged, or has too many. */
DownloadEntries entries_of_archive(const char *path);

/* Copies the files to UNPACKED_FOLDER in the current folder, and turns each archive among them into
 * a folder of the same name. It runs in the submission's own process: it refuses as tttgrade does,
 * and an archive that crashes or stalls libarchive costs nobody else a grade. */
void unpack_submission(const Handin *submission);

/* ---- upload_name.c ---- */

/* No field is NULL. */
typedef struct {
    CourseSystem system;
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
typedef LIST(UploadName) NameReadings;

NameReadings readings_of(const char *path, bool is_a_folder);

/* Reads a path as no system's: it belongs to the student whom its first part names. */
UploadName plain_upload_name(const char *path, bool is_a_folder);

/* Canvas calls the second upload of base3.c base3-1.c. Any other name is returned as it is. */
const char *without_repeat_mark(const char *file);

/* ---- download.c ---- */

/* Records that a submission has no grade. The first reason stands. */
void submission_fail(Handin *submission, HandinStatus status, const char *reason);

/* The names that a submission may go by, longest first. There are several only for Blackboard,
 * where it is a guess at which underscore the assignment's title ends and the login starts. */
Strings submission_names(const Handin *submission);

/* "Jane Doe_318_assignsubmission_file_/feedback.txt", or NULL if the id is "", as that of Moodle's
 * default group is. */
const char *moodle_feedback_name(const char *name, const char *id);

/* ---- spreadsheet.c ---- */

enum { MOST_TITLE_ROWS = 20 }; /* among which the headings are looked for */

/* Leaves a column out of the file that is written. The other columns keep their numbers. */
void csv_column_drop(CsvDocument *document, size_t column);

/* Splits the file into cells. Returns why that is not possible, or NULL. */
const char *spreadsheet_parse(const char *path, Text file, CsvDocument *document);

/* The first column with this heading, ignoring case, spaces and punctuation, or NO_COLUMN. */
size_t column_headed(const CsvRow *header, const char *heading);

/* The mark in a number such as 10.00 or 1.000,5. It is '\0' for any other text, and for a number
 * such as 1,000, which could be read in two ways. */
char decimal_mark_of(const char *text);

/* The mark in the first cell that shows it. Without one, a file with semicolons has commas. */
char decimal_mark_of_document(const CsvDocument *document);

/* Reads points such as 7, -2.5, +1,5, 1,000.00 or 2.5E+01. A number such as 1,000 is accepted only
 * if its mark is the file's `decimal_mark`. */
bool parse_points(const char *text, char decimal_mark, double *points);

/* `text` is one printable line. */
void table_add_text(Text *table, const char *text);

/* Adds an empty cell unless `is_known`. */
void table_add_points(Text *table, bool is_known, double points);
void table_end_row(Text *table);

/* ---- gradebook.c ---- */

/* The other assignments, the totals and the notes. An import would take their old values for
 * changes, and undo whatever was entered since the export. Moodle's worksheet has none. */
Places columns_of_other_grades(const BookLayout *layout);

/* ---- roster.c ---- */

/* Whether the student has a submission or an adjustment, and so a row in grades.csv. */
bool is_reported(const Student *student);

/* Whether the gradebook says that the student is excused, or was not given the assignment. */
bool is_exempt(const Student *student);

/* The same, or the adjustments excuse them. */
bool is_excused_anywhere(const Student *student);

/* "Doe, Jane (4711)" */
const char *student_label(const Student *student);

/* ---- adjustments.c ---- */

/* The submission that counts for a student: their partner's, their own, their team's, or NULL. */
const Handin *work_of(const Student *student);

/* The adjustments' word on it, or else the partner's lateness, or else the download's. */
Lateness lateness_of_student(const Student *student);

/* ---- fill.c ---- */

#define FEEDBACK_START "Student: "

/* ---- out.c ---- */

/* Adds a file's content. A file that cannot be read adds nothing. */
uint64_t hash_file(uint64_t hash, const char *path);

char *hash_text(uint64_t hash);

/* Reads a JSON file in .tttcourse/. Returns NULL if it is missing or damaged. */
json_t *out_load(const char *name);

/* Replaces a file in .tttcourse/ in one step, and takes over the reference to `value`. */
void out_store(const char *name, json_t *value);

/* Writes a report in one step. If a person has edited the last one, that is kept as NAME.edited. */
void out_publish(const char *name, Text content);

/* The same for a report that is too large to hold in memory: write it at out_draft_path first. */
const char *out_draft_path(void);
void out_publish_draft(const char *name);

/* Whether an earlier run wrote this report. */
bool out_was_published(const char *name);

/* Removes the unedited reports of earlier runs that this run did not publish. */
void out_finish(void);

/* ---- record.c ---- */

/* The array in a record's result, or NULL. */
json_t *record_assignments(const json_t *record);

/* An assignment's entries are its functions, and then its deductions. */
size_t record_entry_count(const json_t *assignment);
json_t *record_entry(const json_t *assignment, size_t place);
const char *entry_name(const json_t *entry);

Effort effort_in(const json_t *assignment);

/* Works out what every result depends on. It comes before record_recall and record_store. */
void records_open(const CourseOptions *options, const char *tttgrade);

/* Takes over `record`, which has a result or a refusal, and stores it with its conditions. */
void record_store(Handin *submission, json_t *record);

/* Takes over `record`, which stands for the submission for the rest of this run. */
void record_store_combined(Handin *submission, json_t *record);

/* Sets the submission's `input_hash`, and gives it the status of its stored result, if there is one
 * and it still holds. */
bool record_recall(Handin *submission);

/* The record of a submission that has one. The caller releases it. */
json_t *record_load(const Handin *submission);

Text source_bytes(const json_t *source);

/* The files of an assignment in a result: those that were compiled, and any header that the
 * feedback points into. */
Strings sources_named_by(const json_t *assignment);

/* A new record, with the files under `folder` that tttgrade's result names, or its refusal. */
json_t *record_of_result(const char *folder, json_t *result);
json_t *record_of_refusal(const char *folder, const char *reason);

/* ---- results.c ---- */

typedef struct {
    const char *name;
    double max_score;
    size_t started; /* by this many submissions */
} ClassAssignment;

/* Two or more submissions whose solutions to an assignment compile to the same code. */
typedef struct {
    const char *assignment;
    Handins submissions;
} IdenticalGroup;

typedef struct {
    const Student *student; /* NULL for one who is no longer in the class */
    const char *label;
    const char *description; /* "70 to 85 (base3/winner: 0 to 15)" */
} ScoreChange;

typedef struct {
    bool has_earlier_run; /* without one, there is nothing to compare */
    Text table;
    LIST(ScoreChange); /* one for each row */
    size_t raised;
    size_t lowered;
    size_t gained; /* a score, having had none */
    size_t lost;   /* their score */
} ScoreChanges;

/* All that the reports are written from. */
typedef struct {
    const CourseOptions *options;
    const Roster *roster;
    Gradebook *gradebook;
    size_t graded_count;               /* of submissions */
    double max_score;                  /* the same for everyone */
    LIST(ClassAssignment) assignments; /* those that count */
    Strings functions;                 /* of those, as "assignment/function" */
    json_t *mistakes;                  /* the cards, from the work that counts for someone */

    /* These are filled as the reports are written. */
    LIST(IdenticalGroup) identical; /* largest first */
    ScoreChanges changes;
    Strings not_in_zip;
    Filling filling;
} ClassResults;

/* Sets each submission's `earned`, and each student's `score`. Unless the options choose, an
 * assignment counts for everyone once anyone has started it. So leaving one out cannot raise a
 * percentage, and an untouched stub that someone packed by accident lowers nobody's. Refuses if one
 * of several was started by under half of the class. */
ClassResults results_of(const CourseOptions *options, Roster *roster, Gradebook *gradebook);

/* These two give zeros and empty strings for what the result lacks. */
EarnedPart earned_part(const Earned *earned, const char *assignment);
EarnedPoints earned_points(const Earned *earned, const char *function);

/* What the work that counts for a student earned, or NULL if there is none or it was not graded. */
const Earned *earned_by(const Student *student);

/* "graded", "excused", "not graded" or "grader fault". */
const char *status_name(const Student *student);

/* "yes", "no", or "" if nothing says. */
const char *lateness_name(const Student *student);

/* ---- changes.c ---- */

ScoreChanges changes_of(const Roster *roster);

/* Stores this run's scores for the next. It comes last, so that a run that fails is not the one
 * compared with. */
void changes_store_scores(const Roster *roster);

/* ---- feedback.c ---- */

/* The instructor sees the hidden cases. A student does only once the options release them. */
typedef enum { FOR_STUDENT, FOR_INSTRUCTOR } Audience;

/* The path of a student's file, from the output folder. */
char *feedback_path(const Student *student);

/* One line for the instructor, with what the student is told beside the score, and more. */
char *instructor_note(const Student *student);

Text feedback_text(const ClassResults *results, const Student *student, Audience audience);

/* Returns the students whose feedback Canvas or Moodle has no place for, and is left out. */
Strings publish_feedback_zip(const ClassResults *results);

/* ---- summary.c ---- */

/* A list of students whom the instructor should look at. */
typedef struct {
    /* Gives the student's remark, which may be "", or NULL if the student is not on the list. */
    const char *(*remark_on)(const Student *student);
    const char *title;
    const char *explanation; /* follows the title after a comma, or is NULL */
    bool is_routine;         /* it needs no attention, so the summary leaves it out */
} FollowUp;

extern const FollowUp FOLLOW_UPS[]; /* ends in {0} */

Text summary_text(const ClassResults *results);

/* The summary for a terminal, with long lists cut short. */
Text summary_shortened(Text summary);

/* ---- page.c ---- */

void publish_page(const ClassResults *results);
