/* The plumbing that every room uses. Nothing here knows of labs or grades.
 *
 * Memory is an arena, and a function that cannot go on ends the program with `refuse` or `fault`.
 * Those, and strings, are in text.h. The rest is below, in the order of the files that define it.
 */
#pragma once

#include "base/text.h"

#include <fts.h>
#include <sys/stat.h>
#include <sys/types.h>

#define VERSION "1.2.0"

/* The item may be a compound literal with commas in it. */
#define LIST_ADD(list, ...) APPEND((list).items, (list).count, __VA_ARGS__)

/* FOR_EACH (const char *name, names) { ... } gives each item, or a pointer to it if it is a struct.
 * The body may append to the list. The inner loop runs once, and only `break` leaves `in_body_`
 * set.
 */
// NOLINTBEGIN(bugprone-macro-parentheses): `variable` is a declaration
#define FOR_EACH(variable, list)                                                                   \
    for (size_t each_ = 0, in_body_ = 0; !in_body_ && each_ < (&(list))->count; each_++)           \
        for (variable = (in_body_ = 1, ITEM_OR_ADDRESS((list).items[each_])); in_body_;            \
             in_body_ = 0)
// NOLINTEND(bugprone-macro-parentheses)
#define ITEM_OR_ADDRESS(item)                                                                      \
    __builtin_choose_expr(__builtin_classify_type(item) == STRUCT_TYPE_CLASS, &(item), (item))
enum { STRUCT_TYPE_CLASS = 12 };

/* ---- text.c and base.c ----
 * What labs do not need of them. */

Strings strings_of(const char *item);                      /* a list of just that one */
void strings_add_once(Strings *strings, const char *item); /* unless it is there already */
void strings_sort(Strings *strings);                       /* by bytes */

/* hash_bytes of the text and its NUL, so that the end of each of several texts counts. */
uint64_t hash_string(uint64_t hash, const char *text);

/* The text as one word of a shell command, in printable characters. */
const char *shell_word(const char *text);

/* ---- words.c ----
 * Lists of words that are written as one string. */

/* Whether `word` is one of `words`, which have single spaces between them. */
bool is_among(const char *word, const char *words);

/* Reads yes or no, in one of their usual spellings and in any letter case. */
bool read_yes_or_no(const char *text, bool *is_yes);

/* ---- numbers.c ----
 * Numbers as people type them. parse_number, for whole ones, is in text.h. */

/* Reads a number from `low` to `high`, such as 7, 0.5 or 1e-6. A decimal comma is read too, except
 * where it may mean thousands, as in 1,000. */
bool parse_decimal(const char *text, double low, double high, double *number);

/* The same from 0 to 100, with a percent sign after it: "12,5 %" gives 12.5. */
bool parse_percentage(const char *text, double *percent);

/* ---- unicode.c ----
 * Comparing and measuring people's text, such as names. All of it takes and returns UTF-8. */

/* Normal form C, for showing and storing: "e" and a combining accent become "é". */
char *unicode_composed(const char *text);

/* A key that is equal for texts that differ only in letter case or in normal form. */
char *unicode_folded(const char *text);

/* A looser key, which also ignores accents and compatibility forms: "José" gives "jose". A letter
 * that has no decomposition, such as "ø", stays. Two people's names may give the same key. */
char *unicode_unaccented(const char *text);

/* How many columns the text takes in a terminal. */
size_t unicode_width(const char *text);

/* ---- errors.c ---- */

/* Writes a message and a newline to stderr, safe to show. On a terminal it is broken between words,
 * apart from indented lines, which are commands to copy. */
void print_error(const char *message);

/* ---- map.c ----
 * The one hash table. It numbers its keys 0, 1, 2... in the order in which they are added, so it is
 * also a set, and a way to give each distinct string a small number. */

/* It starts as {0}, and keeps a copy of each key. */
typedef struct {
    LIST(struct MapKey); /* `count` is the number of keys */
    Text bytes;          /* every key, each with a NUL after it */
    LIST(void *) values; /* by number, as far as the last key that has one */
    uint32_t *slots;     /* a key's number plus 1, or 0 for an empty slot */
    size_t slot_count;
} Map;

/* The key's number. A new key gets the number that `count` had before the call. */
uint32_t map_add_bytes(Map *map, const void *key, size_t size);
uint32_t map_add(Map *map, const char *key);

bool map_has(const Map *map, const char *key);

/* The key that has this number, with a NUL after it. It is valid until the next key is added. */
const char *map_key(const Map *map, uint32_t number);

void map_put(Map *map, const char *key, void *value);
void *map_get(const Map *map, const char *key); /* NULL if it has no value */

/* The key's value. If it has none, it gets a new one of that size, all zeros. */
void *map_get_or_make(Map *map, const char *key, size_t size);

/* ---- files.c ----
 * Whole files and folders. A function that returns bool leaves the cause in errno. */

bool read_file(const char *path, Text *content);
bool read_descriptor(int descriptor, Text *content); /* from its start, if it has one */
Text read_or_fault(const char *path);                /* for a file of the grader's own */
bool write_all(int descriptor, const void *bytes, size_t size);

/* Writes a file, making the folders above it. */
bool write_file(const char *path, const void *bytes, size_t size);

/* Replaces a file in one step: a reader finds all the old content or all the new. If it fails,
 * as on a full disk, the old file is untouched and nothing is left beside it. */
bool write_file_atomically(const char *path, const void *bytes, size_t size);

/* A file in memory that holds the bytes and is closed on exec. */
int memory_file(const void *bytes, size_t size);

/* Closes such a file, and returns all that it holds. */
const char *memory_file_take(int descriptor);

bool make_folders(const char *path);
bool remove_tree(const char *path); /* follows no link */
bool is_folder(const char *path);
bool exists(const char *path);

/* The names in a folder, sorted by bytes, without "." and "..". */
bool list_folder(const char *path, Strings *names);

/* Whether it is a hidden file, or one that an editor, a merge or a file manager leaves behind. */
bool is_stray_file(const char *name);

const char *base_name(const char *path);
char *folder_of(const char *path); /* "." for a bare name */
char *real_path(const char *path); /* NULL if there is no such file */

/* Whether the path is that folder or lies in it, once links are followed. Both must exist. */
bool is_within(const char *path, const char *folder);

/* Where PATH has that program, or NULL. */
const char *find_program(const char *name);

/* The folder of the running program. */
const char *program_folder(void);

/* The path of a runtime file, such as a probe, a stand-in or the cases. They are in the folder kit/
 * beside the running program. */
char *runtime_path(const char *name);

/* ---- walk.c ----
 * Visits everything under a folder: each folder before its content, and names in byte order.
 *
 *     Walk walk = walk_open(folder, WALK_DEFAULTS);
 *     WalkEntry entry;
 *     while (walk_next(&walk, &entry)) {
 *         if (entry.kind == WALK_FOLDER && entry.depth > 0 && entry.name[0] == '.') {
 *             walk_skip(&walk);
 *         }
 *     }
 *     walk_close(&walk);
 */

typedef enum {
    WALK_DEFAULTS = 0,      /* follows the root if it is a link, and no link under it */
    WALK_FOLLOW_ALL = 1,    /* follows every link that leads somewhere, but not round a cycle */
    WALK_FOLLOW_NONE = 2,   /* follows no link, not even the root */
    WALK_REPORT_LEAVING = 4 /* also reports each folder after its content, as WALK_LEAVING */
} WalkOptions;

typedef enum {
    WALK_FILE,
    WALK_FOLDER,
    WALK_LINK,
    WALK_SPECIAL, /* a device, a pipe or a socket */
    WALK_LEAVING,
    /* The entry could not be examined, or it is the folder just reported and cannot be listed. */
    WALK_ERROR,
} WalkKind;

/* Its strings outlast the walk. */
typedef struct {
    WalkKind kind;
    const char *path;     /* starts with the root as it was given */
    const char *relative; /* the path under the root: "" for the root itself */
    const char *name;     /* the last part of `relative` */
    int depth;            /* 0 for the root, which comes first, and 1 for what is directly in it */
    struct stat status;   /* zero for WALK_ERROR */
    int error;            /* the errno of WALK_ERROR */
} WalkEntry;

typedef struct {
    FTS *tree; /* NULL once the walk is over */
    FTSENT *current;
    WalkOptions options;
    size_t root_size;
    int failure; /* the errno of fts itself, until it has been reported */
} Walk;

/* The root may be a file. If it does not exist, the only entry is a WALK_ERROR. */
Walk walk_open(const char *root, WalkOptions options);
bool walk_next(Walk *walk, WalkEntry *entry);

/* Leaves out the content of the folder that walk_next has just reported. Does nothing otherwise. */
void walk_skip(Walk *walk);
void walk_close(Walk *walk);

/* The files under a folder, as paths within it, in order and without the stray ones. None if it is
 * no folder. */
Strings files_under(const char *folder);

/* ---- csv.c ----
 * Reads CSV text row by row, as editors and spreadsheets save it.
 *
 *     CsvReader *reader = csv_reader_open(decode_text(bytes, size), CSV_SKIP_COMMENTS);
 *     while (csv_reader_next(reader)) {
 *         use(reader->cells, reader->count);
 *     }
 *     if (reader->error != NULL) {
 *         complain(reader->line, reader->error);
 *     }
 *
 * To change some cells of a file and keep the rest, see course/spreadsheet.c. */

typedef enum {
    CSV_DEFAULTS = 0,
    /* Skips each row whose first cell starts with #. The quotes in a #-line need not match. */
    CSV_SKIP_COMMENTS = 1,
    /* Leaves the text as it is, keeps the empty cells at the end of a row, and fills `spans`. */
    CSV_KEEP_LAYOUT = 2,
} CsvOptions;

/* Where a cell lies in the text, with its quotes and blanks. `end` is one past its last byte. */
typedef struct {
    size_t start;
    size_t end;
} CsvSpan;

typedef struct {
    /* The current row's cells, unquoted and trimmed, without the empty ones at its end.
     * The next row overwrites them, so copy a cell to keep it. */
    char **cells;
    CsvSpan *spans; /* one for each cell, with CSV_KEEP_LAYOUT only */
    size_t count;
    size_t line;       /* the line on which the current row starts, from 1 */
    char separator;    /* comma, semicolon, tab, or the one that Excel's "sep=" line names */
    const char *error; /* why csv_reader_next stopped before the end, or NULL */
} CsvReader;

/* Starts reading `text`, whose no-break spaces it turns into plain ones, in place. The separator
 * is the one that most of the first rows contain. The reader needs no closing. */
CsvReader *csv_reader_open(Text text, CsvOptions options);

/* Moves to the next row that has a filled cell. Returns false at the end, and on an error. */
bool csv_reader_next(CsvReader *reader);

/* The first cell of the current row that is this word, in any letter case. `count` if none is. */
size_t csv_column_of(const CsvReader *reader, const char *word);

/* The cell in quotes, for writing. */
const char *csv_quoted(const char *cell);

/* ---- ini.c ----
 * Reads an INI file, in any encoding that an editor or a spreadsheet saves. A comment starts with
 * #, ; or //. The caller words the mistakes. */

enum { LONGEST_INI_LINE = 198 }; /* without its comment. A heading may be longer */

typedef enum { INI_SETTING, INI_HEADING, INI_MALFORMED, INI_TOO_LONG } IniLineKind;

typedef struct {
    const char *section; /* the last heading above it, or NULL */
    int section_line;
    const char *key; /* this and the value are NULL unless it is a setting */
    const char *value;
    int line;
    IniLineKind kind;
    const char *as_typed; /* all of it, for a value that may hold any sign */
    const char
        *text; /* all of it but the comment. These strings have single spaces and no quotes */
} IniLine;

typedef struct {
    LIST(IniLine); /* those that hold more than a comment */
    int line_count;
    bool is_text; /* if not, it has no lines */
} IniFile;

IniFile ini_read(const char *bytes, size_t size);

/* ---- process.c ----
 * The one way to start another program, and to wait for it. */

enum { CONTROL_DESCRIPTOR = 3, NEW_PROCESS_GROUP = -1 };

/* What is left 0 is inherited. */
typedef struct {
    Strings arguments;   /* the first names the program, as it would for a shell */
    const char *name;    /* its argv[0], if that is not the first argument */
    Strings environment; /* as NAME=value, in addition to what it inherits */
    bool inherits_no_environment;
    const char *folder;
    int input, output, errors;
    int control;               /* becomes CONTROL_DESCRIPTOR */
    bool inherits_descriptors; /* above 2, which are otherwise closed */
    pid_t group;               /* the process group to join, or NEW_PROCESS_GROUP */

    /* The last steps before the exec. Returns NULL, or the name of the step that set errno. */
    const char *(*prepare)(const void *context);
    const void *context;
} Command;

/* Returns once the program is running. Failing to start it is a fault. */
pid_t spawn(Command command);

/* fork(), after flushing the output streams. Failing is a fault that names the likely cause. */
pid_t fork_or_fault(void);

/* Returns the wait status of a child. */
int wait_for(pid_t child);

/* A descriptor of /dev/null, for a Command. */
int null_device(void);

/* The same file under a number that none of a Command's descriptors will take. Closes the old one.
 */
int above_control_descriptor(int descriptor);

/* ---- options.c ----
 * Reads a command line from one table, which also gives the text of --help. */

/* An option, or a row with no name whose help is printed as it stands. Each pointer may be NULL. */
typedef struct {
    const char *name;
    const char *value_name; /* NULL if it takes no value */
    const char *help;
    bool *flag;         /* is set */
    const char **value; /* gets the last value */
    Strings *values;    /* gets every value */
    int mode;           /* unless 0, becomes the command line's */
} Option;

typedef struct {
    int mode;
    Strings words; /* those that are no option */
    Strings rest;  /* what follows "--" */
} CommandLine;

typedef enum { EMPTY_VALUES_COUNT, EMPTY_VALUES_ARE_SKIPPED } EmptyValues;

/* Refuses bad usage, and ends the program after --help and --version. */
CommandLine command_line_read(int argc, char *argv[], const char *program, const Option *options,
                              size_t count, EmptyValues empty_values);

/* Refuses a name that is not among the known ones, and suggests the nearest. */
_Noreturn void refuse_unknown(const char *kind, const char *name, const Strings *known);
