/* The output folder. Beside the reports it holds .tttcourse/, with
 *   format        the version of what is stored here; also the lock
 *   results/      each submission's last result (record.c)
 *   scores.json   the scores that the last complete run reported (changes.c)
 *   written.json  a hash of each report as it was written, to tell when a person has edited it
 *   journal       the same for a run that has not finished, a line for each report
 *   work/         unpacked submissions and drafts, while a run lasts
 *
 * Every file is written as a draft in work/ and then renamed. A report's hash goes into the journal
 * before that rename, so a run that stops at any point leaves no report that the next one would
 * take for a person's edit. */
#include "course/internal.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LOCK_TRIES = 60, LOCK_PAUSE_MICROSECONDS = 50000 };

static const char FORMAT[] = "1\n";

static const char *root;
static Map written_before; /* from a report's name to the Strings of the hashes that runs gave it */
static json_t *written_now; /* the next written.json. It grows inside memory marks */

uint64_t hash_file(uint64_t hash, const char *path) {
    int file = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    if (file < 0) {
        return hash;
    }
    char chunk[65536];
    ssize_t size = read(file, chunk, sizeof chunk);
    while (size > 0) {
        hash = hash_bytes(hash, chunk, (size_t)size);
        size = read(file, chunk, sizeof chunk);
    }
    close(file);
    return hash;
}

char *hash_text(uint64_t hash) {
    return format("%016" PRIx64, hash);
}

char *out_state_path(const char *name) {
    return format("%s/.tttcourse/%s", root, name);
}

json_t *out_load(const char *name) {
    MemoryMark *mark = memory_mark();
    json_t *value = NULL;
    Text file;
    if (read_file(out_state_path(name), &file)) {
        value = json_loadb(file.bytes, file.size, 0, NULL);
    }
    memory_release(mark);
    return value;
}

static const char *report_path(const char *name) {
    return format("%s/%s", root, name);
}

/* A run that was killed holds the lock a moment longer, while its cleanup process works. */
static bool take_lock(int file) {
    for (int tries = 1; flock(file, LOCK_EX | LOCK_NB) != 0; tries++) {
        if (errno != EWOULDBLOCK || tries == LOCK_TRIES) {
            return false;
        }
        usleep(LOCK_PAUSE_MICROSECONDS);
    }
    return true;
}

/* The descriptor stays open, and so the lock held, until the program ends. */
static void lock_and_check_format(const char *folder) {
    int file = open(out_state_path("format"), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0 || !take_lock(file)) {
        refuse("cannot use %s: %s", folder,
               errno == EWOULDBLOCK ? "another tttcourse is grading into it" : strerror(errno));
    }
    Text found;
    if (!read_descriptor(file, &found)) {
        fault("cannot read in %s: %s", folder, strerror(errno));
    }
    if (found.size == 0 && !write_all(file, FORMAT, strlen(FORMAT))) {
        fault("cannot write in %s: %s", folder, strerror(errno));
    }
    if (found.size > 0 && !equal(found.bytes, FORMAT)) {
        refuse("%s was written by another version of tttcourse. Choose a new folder.", folder);
    }
}

static void remember_written(const char *name, const char *hash) {
    strings_add(map_get_or_make(&written_before, name, sizeof(Strings)), format("%s", hash));
}

static void load_written(void) {
    written_now = json_object();
    json_t *written = out_load("written.json");
    const char *name;
    json_t *hash;
    json_object_foreach(written, name, hash) {
        remember_written(name, string_at(written, name));
    }
    json_decref(written);

    Text journal = {0};
    read_file(out_state_path("journal"), &journal);
    Strings lines = strings_split(text_string(&journal), "\n");
    FOR_EACH (const char *line, lines) {
        const char *space = strchr(line, ' ');
        if (space != NULL) {
            remember_written(space + 1, copy_of(line, (size_t)(space - line)));
        }
    }
}

void out_open(const char *folder) {
    Strings names;
    if (list_folder(folder, &names) && names.count > 0 && !strings_contain(&names, ".tttcourse")) {
        refuse("%s holds files that tttcourse did not write, such as %s. Choose a new or an empty "
               "folder.",
               folder, names.items[0]);
    }
    mode_t usual = umask(077); /* what holds students' work is closed to their code */
    bool is_made = make_folders(folder) && make_folders(format("%s/.tttcourse/results", folder));
    umask(usual);
    if (!is_made) {
        refuse("cannot make the folder %s: %s", folder, strerror(errno));
    }
    root = real_path(folder);
    lock_and_check_format(folder);
    out_clear_work();
    load_written();
}

const char *out_draft_path(void) {
    const char *path = out_state_path("work/draft");
    if (!make_folders(folder_of(path))) {
        fault("cannot make %s: %s", folder_of(path), strerror(errno));
    }
    return path;
}

static void write_draft(const char *final_path, const char *bytes, size_t size) {
    if (!write_file(out_state_path("work/draft"), bytes, size)) {
        fault("cannot write %s: %s", final_path, strerror(errno));
    }
}

static void move_draft_to(const char *path) {
    if (!make_folders(folder_of(path)) || rename(out_state_path("work/draft"), path) != 0) {
        fault("cannot write %s: %s", path, strerror(errno));
    }
}

void out_store(const char *name, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    if (text == NULL) {
        fault("cannot write %s as JSON", name);
    }
    write_draft(out_state_path(name), text, strlen(text));
    move_draft_to(out_state_path(name));
    free(text);
    json_decref(value);
}

static const char *hash_on_disk(const char *name) {
    return hash_text(hash_file(HASH_START, report_path(name)));
}

static bool is_as_written(const char *name) {
    const Strings *hashes = map_get(&written_before, name);
    return hashes != NULL && !is_folder(report_path(name)) &&
           strings_contain(hashes, hash_on_disk(name));
}

static void set_aside(const char *name) {
    const char *aside = format("%s.edited", name);
    for (int number = 2; exists(report_path(aside)); number++) {
        aside = format("%s.edited-%d", name, number);
    }
    if (rename(report_path(name), report_path(aside)) != 0) {
        fault("cannot rename %s: %s", report_path(name), strerror(errno));
    }
    printf("%s had been edited, and is kept as %s.\n", name, aside);
}

/* A student's new upload may have a folder where the last one had a file. */
static void make_way_for_folder(const char *name) {
    if (equal(name, ".") || is_folder(report_path(name))) {
        return;
    }
    if (!exists(report_path(name))) {
        make_way_for_folder(folder_of(name));
    } else if (is_as_written(name)) {
        unlink(report_path(name));
    } else {
        set_aside(name);
    }
}

/* The line starts with its line end, in case a full disk cut the one before it short. */
static void add_to_journal(const char *name, const char *hash) {
    const char *path = out_state_path("journal");
    const char *line = format("\n%s %s", hash, name);
    int file = open(path, O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0 || !write_all(file, line, strlen(line)) || close(file) != 0) {
        fault("cannot write %s: %s", path, strerror(errno));
    }
}

/* Notes that this run gives a report this hash. Returns whether the file has it already. */
static bool note_report(const char *name, const char *hash) {
    json_object_set_new(written_now, name, json_string(hash));
    return exists(report_path(name)) && equal(hash_on_disk(name), hash);
}

static void replace_with_draft(const char *name, const char *hash) {
    make_way_for_folder(folder_of(name));
    if (exists(report_path(name)) && !is_as_written(name)) {
        set_aside(name);
    }
    add_to_journal(name, hash);
    move_draft_to(report_path(name));
}

void out_publish(const char *name, Text content) {
    const char *hash = hash_text(hash_bytes(HASH_START, content.bytes, content.size));
    if (!note_report(name, hash)) {
        write_draft(report_path(name), content.bytes, content.size);
        replace_with_draft(name, hash);
    }
}

void out_publish_draft(const char *name) {
    const char *hash = hash_text(hash_file(HASH_START, out_draft_path()));
    if (!note_report(name, hash)) {
        replace_with_draft(name, hash);
    }
}

bool out_was_published(const char *name) {
    return map_has(&written_before, name);
}

static void remove_report(const char *name) {
    unlink(report_path(name));
    const char *folder = folder_of(name);
    while (!equal(folder, ".") && rmdir(report_path(folder)) == 0) {
        folder = folder_of(folder);
    }
    if (!starts_with(name, "sources/")) {
        printf("Removed %s, which an earlier run wrote and this one did not.\n", name);
    }
}

void out_finish(void) {
    for (uint32_t number = 0; number < written_before.count; number++) {
        const char *name = map_key(&written_before, number);
        if (json_object_get(written_now, name) == NULL && exists(report_path(name)) &&
            is_as_written(name)) {
            remove_report(name);
        }
    }
    out_store("written.json", json_incref(written_now));
    unlink(out_state_path("journal"));
}

void out_clear_work(void) {
    remove_tree(out_state_path("work"));
}
