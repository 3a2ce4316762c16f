#include "course/out.h"

#include "base/files.h"
#include "course/hash.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char FORMAT[] = "1\n";

static const char *root;
static json_t *written_before, *written_now; /* from a report's name to its hash */

char *out_state_path(const char *name) {
    return format("%s/.tttcourse/%s", root, name);
}

/* The descriptor stays open, and so the lock held, until the program ends. */
static void lock_and_check_format(const char *folder) {
    int lock = open(out_state_path("format"), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (lock < 0 || flock(lock, LOCK_EX | LOCK_NB) != 0) {
        refuse("cannot use %s: %s", folder,
               errno == EWOULDBLOCK ? "another tttcourse is grading into it" : strerror(errno));
    }
    Text found;
    if (!read_descriptor(lock, &found) ||
        (found.size == 0 && !write_all(lock, FORMAT, strlen(FORMAT)))) {
        fault("cannot write in %s: %s", folder, strerror(errno));
    }
    if (found.size > 0 && !equal(found.bytes, FORMAT)) {
        refuse("%s was written by another version of tttcourse. Choose a new folder.", folder);
    }
}

void out_open(const char *folder) {
    Strings names;
    if (list_folder(folder, &names) && names.count > 0 && !strings_contain(&names, ".tttcourse")) {
        refuse("%s holds files that tttcourse did not write, such as %s. Choose a new or an empty "
               "folder.",
               folder, names.items[0]);
    }
    mode_t usual = umask(077); /* what holds students' work is closed to their jobs */
    bool is_made = make_folders(folder) && make_folders(format("%s/.tttcourse/results", folder));
    umask(usual);
    if (!is_made) {
        refuse("cannot make the folder %s: %s", folder, strerror(errno));
    }
    root = real_path(folder);
    lock_and_check_format(folder);
    out_clear_work();
    written_before = json_load_file(out_state_path("written.json"), 0, NULL);
    written_now = json_object();
}

/* The draft is in work/, so that what a kill leaves of it is cleared with the rest. */
static void replace(const char *path, const char *bytes, size_t size) {
    const char *draft = out_state_path("work/draft");
    if (!write_file(draft, bytes, size) || !make_folders(folder_of(path)) ||
        rename(draft, path) != 0) {
        fault("cannot write %s: %s", path, strerror(errno));
    }
}

void out_store(const char *name, json_t *value) {
    char *text = json_dumps(value, JSON_COMPACT);
    if (text == NULL) {
        fault("cannot write %s as JSON", name);
    }
    replace(out_state_path(name), text, strlen(text));
    free(text);
    json_decref(value);
}

static bool has_hash(const char *path, const char *hash) {
    return hash && equal(hash_text(hash_path(HASH_START, path)), hash);
}

static void set_aside(const char *name) {
    const char *aside = format("%s.edited", name);
    for (int number = 2; exists(format("%s/%s", root, aside)); number++) {
        aside = format("%s.edited-%d", name, number);
    }
    if (rename(format("%s/%s", root, name), format("%s/%s", root, aside)) != 0) {
        fault("cannot rename %s/%s: %s", root, name, strerror(errno));
    }
    printf("%s had been edited, and is kept as %s.\n", name, aside);
}

void out_publish(const char *name, Text content) {
    const char *path = format("%s/%s", root, name);
    const char *hash = hash_text(hash_bytes(HASH_START, content.bytes, content.size));
    json_object_set_new(written_now, name, json_string(hash));
    if (has_hash(path, hash)) {
        return;
    }
    if (exists(path) && !has_hash(path, json_string_value(json_object_get(written_before, name)))) {
        set_aside(name);
    }
    replace(path, content.bytes, content.size);
}

void out_finish(void) {
    const char *name;
    json_t *hash;
    json_object_foreach(written_before, name, hash) {
        const char *path = format("%s/%s", root, name);
        if (!json_object_get(written_now, name) && has_hash(path, json_string_value(hash))) {
            unlink(path);
            printf("Removed %s, which an earlier run wrote and this one did not.\n", name);
        }
    }
    out_store("written.json", json_incref(written_now));
}

void out_clear_work(void) {
    remove_tree(out_state_path("work"));
}
