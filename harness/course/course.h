/* tttcourse grades a class. It runs no student code itself, and knows no assignment. main.c takes
 * these steps, once options.c has read the command line.
 *
 *   A download becomes submissions:
 *     entries.c      what an archive or a folder holds, unpacked within limits
 *     upload_name.c  whose file it is, by the name that a course system gave it
 *     download.c     each student's last attempt
 *   The submissions and the gradebook become the roster:
 *     names.c        people, by any spelling of a name
 *     spreadsheet.c  CSV files whose cells can be changed
 *     gradebook.c    the exports of the four course systems
 *     roster.c       whose work is whose
 *     adjustments.c  the instructor's exceptions, and the final score
 *   Each submission gets a stored record:
 *     out.c          the output folder
 *     record.c       a result, and whether it still holds
 *     grading.c      the workers, which have tttgrade grade it
 *     combine.c      joins it with the same student's earlier work
 *   The roster and the records become reports:
 *     results.c      the results added up
 *     reports.c      writes them all, with fill.c, changes.c, feedback.c, summary.c and page.c
 *
 * No other room uses this one. Below is what main.c and the tests use. */
#pragma once

#include "base/base.h"

typedef struct json_t json_t; /* Jansson's */

/* ---- options.c ---- */

typedef struct {
    Strings downloads; /* each --submissions, in the order given */
    const char *out;
    const char *gradebook;   /* or NULL */
    const char *column;      /* the title of the gradebook's column to fill */
    const char *adjustments; /* or NULL */
    const char *due;         /* the last second on time, as "2026-01-29 23:59:59", or NULL */
    double late_penalty;     /* a share of the maximum score, from 0 to 1 */
    bool has_own_cases;      /* nobody named that folder */
    const char *cases;       /* an absolute path */
    Strings selectors;       /* passed on to tttgrade, which alone knows what they mean */
    size_t jobs;
    bool shows_hidden_cases; /* to the students. The instructor always sees them */
    bool is_lenient;
    bool is_unsafe;
} CourseOptions;

/* Refuses with that message, unless it is NULL. */
void refuse_if(const char *problem);

/* Refuses a command line that cannot be used. An empty value counts as none, so that make can pass
 * every setting whether it was given or not. */
CourseOptions options_read(int argc, char *argv[]);

/* Picks the wording that fits how the program was started: `for_make` under --advice=make, which
 * `make class` passes, and `for_command` otherwise. */
const char *advice(const char *for_command, const char *for_make);

/* ---- names.c ---- */

/* A list of places in some array, such as the members of a team among a gradebook's people. */
typedef LIST(size_t) Places;

/* Maps keys to the places that people have in the caller's own array. It starts as {0}. */
typedef Map NameIndex;

/* "doejane (4711)", since two students may share a name. The id may be "". */
const char *name_and_id(const char *name, const char *id);

/* ---- entries.c ---- */

typedef enum { ENTRY_FILE, ENTRY_FOLDER, ENTRY_UNREADABLE, ENTRY_LINK, ENTRY_DEVICE } EntryKind;

typedef struct {
    const char *path; /* UTF-8 with slashes, and not to be trusted */
    EntryKind kind;
    uint64_t size;      /* what an archive declares may be a lie */
    const char *source; /* the file on disk that holds the bytes, or NULL while they are packed */
} DownloadEntry;

typedef LIST(DownloadEntry) DownloadEntries;

/* What one student has used of the limits. */
typedef struct {
    uint64_t files;
    uint64_t bytes;
} Quota;

/* ---- A submission ----
 * download.c makes it, and each later step adds what it finds. */

/* These numbers are part of the keys that an output folder stores, so they must not change. */
typedef enum {
    SYSTEM_NONE = 0,
    SYSTEM_CANVAS = 1,
    SYSTEM_MOODLE = 2,
    SYSTEM_BLACKBOARD = 3,
    SYSTEM_BRIGHTSPACE = 4,
} CourseSystem;

typedef enum {
    STATUS_WAITING,
    STATUS_GRADED,
    STATUS_REFUSED, /* its own files are the reason that it has no grade */
    STATUS_FAULT,   /* the grader is the reason */
} HandinStatus;

typedef enum { LATENESS_UNKNOWN, LATENESS_ON_TIME, LATENESS_LATE } Lateness;

typedef enum {
    MATCH_NONE,
    MATCH_AMBIGUOUS,
    MATCH_EXACT,
    MATCH_SIMILAR,      /* by a name that is spelled differently there */
    MATCH_CANVAS_GROUP, /* by the id of the one member whom the download names */
    MATCH_MOODLE_TEAM,  /* every member */
} MatchKind;

/* Whose a submission is in the gradebook. */
typedef struct {
    MatchKind kind;
    Places people;       /* places in the gradebook: one, a team's members, or none */
    const char *problem; /* why there are none, if there is more to say than that; or NULL */
} BookMatch;

/* How much of an assignment in a result the student has done, least first. */
typedef enum {
    EFFORT_NO_FILE,
    EFFORT_STUBS,
    EFFORT_UNRECOGNISED, /* some functions are missing, and the rest are stubs */
    EFFORT_ATTEMPT,
} Effort;

typedef struct {
    const char *assignment;
    Effort effort;
    const char *report;           /* tttgrade's text */
    const char *concealed_report; /* without the hidden cases, or "" if that is the same */
    const char *fingerprint;      /* of the compiled code, or "" */
} EarnedPart;

typedef struct {
    const char *function; /* "assignment/function" */
    double points;
    const char *verdict;
} EarnedPoints;

/* What one submission earned. It is {0} if that was not graded. */
typedef struct {
    double score;
    double deductions;
    LIST(EarnedPart) parts;
    LIST(EarnedPoints) functions;
    LIST(EarnedPoints) deducted; /* the points lost for each given function */
    bool has_hidden_cases;       /* that one of the reports can conceal */
    Strings instructor_notes;

    /* Names of assignments. The first two have only those that count. */
    Strings left_out;
    Strings untouched; /* every function is still the stub */
    Strings not_compiling;
    bool do_several_count; /* so that a remark must say which assignment it is about */
} Earned;

typedef struct Student Student;

/* What one student or team handed in, in one download. The strings are printable and not NULL,
 * except where it says otherwise. */
typedef struct Handin {
    CourseSystem system;
    const char *key; /* the same from run to run, and not printable */
    const char *name;
    const char *long_name; /* ends in `name`; Blackboard's has the assignment's title in front */
    const char *id;        /* or "" */
    const char *login;     /* or "" */
    const char *stem;      /* safe as a file's name, and unique. The roster chooses it */
    const char *feedback_name; /* the path by which Canvas or Moodle takes feedback back, or NULL */
    size_t index;              /* its place among the roster's submissions */
    size_t download;           /* the place of its download on the command line */
    BookMatch match;
    const Student *author; /* NULL for a Moodle team's */

    /* The same student's work in an earlier download, or NULL. Once both are graded, this one takes
     * over from it all that it does not replace, and the fields below describe the two together. */
    struct Handin *earlier;
    bool is_replaced;          /* it is reported only as a part of later work */
    bool has_later_work;       /* something counts that only a later download has */
    bool is_made_late;         /* by that */
    const char *unused_upload; /* why one of the uploads has no part in the grade, or NULL */
    bool may_lack_work;        /* that an earlier upload holds, which could not be graded */

    Lateness lateness;
    const char *time; /* of the attempt that counts, or "" */
    size_t attempts;
    const char *remark; /* which attempt counts, or "" */

    LIST(DownloadEntry *) files; /* those that count, under the student's own names */
    Quota used;

    HandinStatus status;
    const char *reason;     /* why there is no grade, or NULL */
    bool is_empty;          /* the reason is that no file was handed in */
    bool has_record;        /* its result or refusal is stored */
    bool is_combined;       /* with earlier work, in a record that lasts for this run */
    const char *input_hash; /* of its files and the grader, or NULL if it was refused unseen */
    Earned earned;          /* results.c fills it */
} Handin;

typedef LIST(Handin *) Handins;

/* ---- download.c ---- */

typedef struct {
    const char *path;
    DownloadEntries entries; /* in the archive's order */
    Handins submissions;
} Download;

/* Finds the submissions in the download that has this place in `options`, and writes nothing.
 * Refuses a download that cannot be read, and a first one that is empty. The instructor's other
 * inputs are not taken for submissions if they lie among them. `canvas_ids` may be empty. */
Download download_read(const CourseOptions *options, size_t place, const NameIndex *canvas_ids);

/* Groups entries by student. A submission with an entry that cannot be admitted is refused, and no
 * other is. `canvas_ids` holds the ids in a Canvas gradebook, and may be empty. `due`, which may be
 * NULL, decides the lateness of uploads that have a time. */
Handins submissions_of(DownloadEntries entries, const NameIndex *canvas_ids, const char *due);

/* In entries.c. Gives every waiting submission's files a `source`, in `folder` if they were
 * packed. */
void download_extract(Download *download, const char *folder);

/* ---- spreadsheet.c ---- */

#define NO_COLUMN SIZE_MAX

typedef struct {
    const char *text; /* UTF-8 with \n line ends, unquoted and trimmed */
    CsvSpan span;     /* in the document's `text` */
    bool is_changed;
    bool is_dropped;
} CsvCell;

typedef struct {
    LIST(CsvCell) cells; /* at least one */
    size_t line;         /* on which the row starts, from 1 */
} CsvRow;

typedef struct {
    LIST(CsvRow) rows; /* without the rows that have no filled cell */
    char separator;
    const char *error; /* why the file could not be read to its end, or NULL */
    size_t error_line;
    const char *encoding;
    Text text; /* the file in UTF-8 */
} CsvDocument;

/* Reads one of the instructor's CSV files, and refuses one that is unreadable or too large.
 * `kind` names it in messages. */
Text spreadsheet_file(const char *kind, const char *path);

/* Takes a file's raw bytes, in any encoding that decode_text reads. */
CsvDocument csv_document_read(const char *bytes, size_t size);

/* The cell's text, or "" where the row is too short. */
const char *csv_cell_text(const CsvRow *row, size_t column);

/* Changes a cell, and lengthens the row if it is too short. It is quoted if the old cell was, or if
 * it has to be. */
void csv_cell_set(CsvRow *row, size_t column, const char *text);

/* The file's bytes with the changed cells, in the file's own encoding. */
Text csv_document_bytes(const CsvDocument *document);

/* ---- gradebook.c ---- */

/* A column that the file lacks is NO_COLUMN. */
typedef struct {
    CourseSystem system;
    CsvRow *header; /* the row of headings */
    const CsvRow *first_student;
    const CsvRow *end; /* one past the last row */
    size_t grade_column;
    size_t id_column;
    size_t second_id_column;  /* Brightspace's, for a row that lacks the first */
    size_t name_column;       /* the whole name, or else the family name */
    size_t given_name_column; /* only beside a family name */
    size_t group_column;      /* Moodle's, if it is headed in English */
    size_t comment_column;    /* Moodle's */
    size_t status_column;     /* Moodle's */
    size_t changeable_column; /* Moodle's "Grade can be changed" */
    double points;            /* what the grade column is out of, or 0 if the file does not say */
    char decimal_mark;
} BookLayout;

/* The strings are printable. */
typedef struct {
    const char *id;
    const char *name;      /* the id's own cell, if the gradebook has no names */
    Strings logins;        /* also addresses, student numbers and "Participant 318" */
    LIST(CsvRow *) rows;   /* several for a student who is listed in several sections */
    const char *exemption; /* the mark for excused or not assigned in one of them, or NULL */
} Person;

/* One that starts as {0} has no people, and stands for a run without a gradebook. */
typedef struct {
    CsvDocument document;
    BookLayout layout;
    LIST(Person) people;
    NameIndex index;  /* from ids, logins and names to places in `people` */
    NameIndex groups; /* from the names of Moodle's groups to their members' places */
} Gradebook;

/* Reads a file's bytes. Returns why it is no gradebook with one column called `title`, or NULL. */
const char *gradebook_parse(const char *path, Text file, const char *title, Gradebook *gradebook);

/* A cell of a person's first row. */
const char *person_cell(const Person *person, size_t column);

/* ---- roster.c ---- */

/* What the instructor's adjustments say about one student. It starts as {0}, which says nothing. */
typedef struct {
    size_t line; /* of the first row that names the student, or 0 */
    bool is_excused;
    bool has_score;
    double score;
    bool has_addition;
    double addition;
    Lateness lateness;
    const Student *partner; /* whose work counts for this student, or NULL */
    const char *comment;    /* printable, or NULL */
} Adjustment;

/* Where there is a final score, it equals raw - late_penalty + adjustment. */
typedef struct {
    bool has_raw; /* the work that counts was graded */
    bool has_final;
    double raw;
    double late_penalty;
    double adjustment;
    double final;
} StudentScore;

/* The strings are printable, except `key`. */
struct Student {
    const char *name;          /* the gradebook's, or else the download's */
    const char *id;            /* likewise, or "" */
    const char *key;           /* the same from run to run */
    const char *stem;          /* safe as a file's name, and unique */
    const Handin *submission;  /* their own, their team's, or NULL */
    const Person *person;      /* in the gradebook, or NULL */
    MatchKind match;           /* how the two were joined */
    const char *match_problem; /* or NULL */
    Adjustment adjustment;
    StudentScore score; /* results.c fills it */
};

typedef struct {
    LIST(Student) students;  /* by name */
    Handins submissions;     /* those that count, by name */
    Handins uploads;         /* those and their students' earlier ones, in the downloads' order */
    Strings ignored_columns; /* the instructor's own in the adjustments, which are not read */
} Roster;

/* Takes the submissions of all downloads, in order. A Moodle team's submission gives a student for
 * each member in the gradebook, and any other submission gives one student. */
Roster roster_of(Handins all, const Gradebook *gradebook);

/* ---- adjustments.c ---- */

/* Reads a file's bytes into the students' `adjustment`. Returns what is wrong with it, or NULL. */
const char *adjustments_parse(const char *path, Text file, Roster *roster);

/* `raw` is what the student's work earned, if it was graded. `late_penalty` is in points. */
StudentScore score_of(const Student *student, double raw, double late_penalty);

/* ---- fill.c ---- */

/* Each list has a line for each student that the instructor should know about. */
typedef struct {
    size_t count;     /* of the people whose cell was filled */
    bool is_scaled;   /* the column is out of other points than the assignment */
    Strings replaced; /* had another entry */
    Strings excused;  /* by the adjustments, in a system that takes no mark for it */
    Strings capped;   /* have more than the maximum, which Moodle would skip */
    Strings locked;   /* in Moodle, which skips the row */
    Strings drafts;   /* whose work Moodle does not count as handed in */
} Filling;

/* Changes the grade cells in the gradebook's document, and drops the columns of other grades. */
Filling gradebook_fill(Gradebook *gradebook, const Roster *roster, double max_score);

/* Puts feedback in Moodle's comments column, after anything that a person wrote there. Feedback
 * must start with FEEDBACK_START, by which an earlier run's is recognised and replaced. */
void gradebook_comment(Gradebook *gradebook, const Person *person, const char *feedback);

/* ---- out.c ---- */

/* The absolute path of something in .tttcourse/. */
char *out_state_path(const char *name);

/* Makes the folder or takes it over from an earlier run, locks it, and clears that run's leftovers.
 * Refuses a folder that holds something else, or that another run has locked. */
void out_open(const char *folder);

/* Removes work/. */
void out_clear_work(void);

/* ---- record.c ---- */

/* A member of an object: "" or 0 if there is none. */
const char *string_at(const json_t *object, const char *key);
double number_at(const json_t *object, const char *key);

/* ---- grading.c ---- */

/* Leaves no submission waiting. A stored result that still holds is used again, and submissions
 * with the same files are graded once. It ends the program if the grader's setup is faulty. */
void grade_submissions(const CourseOptions *options, Handins submissions);

/* ---- combine.c ---- */

/* Takes graded submissions in the downloads' order. Each one from a later download is then the
 * student's whole work: its record, status and lateness include what remains of `earlier`. */
void combine_uploads(Handins uploads);

/* ---- results.c ---- */

/* A card of "Most common mistakes" is one function with one confirmed cause or, where none is
 * confirmed, with exactly the same wrong answers or error. Each failure is on one card. It is a
 * JSON object with
 *
 *   function      "assignment/function"
 *   submissions   the places of those on it
 *   example       a typical one: its `submission`, and the fields of its failure that a card shows
 *   shares_case   whether the example's call and answers hold for all of them */

/* Adds the failures in the `assignments` of one result. Call it in the submissions' order.
 * `mistakes` starts as an empty object, and maps a card's key to an array of its failures. */
void mistakes_add(json_t *mistakes, size_t submission, const json_t *assignments);

/* Returns an array of the cards, in the order in which they first came, and releases `mistakes`. */
json_t *mistakes_finish(json_t *mistakes);

/* ---- changes.c ---- */

/* Version 1.0 stored no scores.json. This makes it from that version's results, so it must run
 * before any of them is replaced. */
void changes_migrate(void);

/* ---- reports.c ---- */

/* Every submission must have its final status. Returns the summary for the terminal. */
Text publish_reports(const CourseOptions *options, Roster *roster, Gradebook *gradebook);
