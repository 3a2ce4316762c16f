/* Works out which submissions need a worker, checks the setup on the stubs, and runs the queue. */
#include "course/run/grading.h"

#include "base/base.h"
#include "course/run/hash.h"
#include "course/run/out.h"
#include "course/run/queue.h"
#include "course/run/worker.h"

#include <stdio.h>
#include <string.h>

/* A submission that has the same files as another, and takes that one's result. */
typedef struct {
    Submission *submission;
    const Submission *original;
    uint64_t input_hash;
} Duplicate;

typedef struct {
    LIST(Task) tasks;
    LIST(Duplicate) duplicates;
    size_t unchanged_count;
} Plan;

/* A mistyped selector, rubric or example, or a table that lacks cases, would give every student a
 * wrong grade. Grading the stubs first finds it. */
static void check_setup(const Options *options) {
    const char *folder = out_state_path("work/stubs");
    int status = wait_for(worker_start_on_stubs(options, folder));
    WorkerResult result = worker_finish(folder, status);
    if (result.status == STATUS_REFUSED) {
        refuse("%s", result.reason);
    }
    if (result.status != STATUS_GRADED) {
        fault("%s", result.reason);
    }
    size_t i;
    json_t *assignment;
    json_array_foreach(record_assignments(result.record), i, assignment) {
        if (*string_at(assignment, "contradiction") != '\0') {
            fault("%s", string_at(assignment, "contradiction"));
        }
    }
    json_decref(result.record);
}

static bool is_same_file(const Entry *first, const Entry *second) {
    MemoryMark *mark = memory_mark();
    Text one;
    Text other;
    bool is_same = equal(first->path, second->path) && read_file(first->source, &one) &&
                   read_file(second->source, &other) && one.size == other.size &&
                   memcmp(one.bytes, other.bytes, one.size) == 0;
    memory_release(mark);
    return is_same;
}

static bool have_same_files(const Submission *first, const Submission *second) {
    if (first->files.count != second->files.count) {
        return false;
    }
    for (size_t i = 0; i < first->files.count; i++) {
        if (!is_same_file(first->files.items[i], second->files.items[i])) {
            return false;
        }
    }
    return true;
}

/* Sorts the waiting submissions into those that are unchanged, duplicates, and tasks. */
static Plan plan_of(const Setup *setup, Submissions submissions) {
    Plan plan = {0};
    uint64_t *hashes = allocate(submissions.count * sizeof *hashes);
    Map originals = {0}; /* from an input hash to a submission */
    for (size_t i = 0; i < submissions.count; i++) {
        if (submissions.items[i]->status != STATUS_WAITING) {
            continue;
        }
        hashes[i] = input_hash_of(setup, submissions.items[i]);
        if (record_recall(setup, submissions.items[i], hashes[i])) {
            map_put(&originals, hash_text(hashes[i]), submissions.items[i]);
            plan.unchanged_count++;
        }
    }
    for (size_t i = 0; i < submissions.count; i++) {
        Submission *submission = submissions.items[i];
        if (submission->status != STATUS_WAITING) {
            continue;
        }
        const Submission *original = map_get(&originals, hash_text(hashes[i]));
        if (original != NULL && have_same_files(original, submission)) {
            LIST_ADD(plan.duplicates, (Duplicate){submission, original, hashes[i]});
        } else {
            map_put(&originals, hash_text(hashes[i]), submissions.items[i]);
            LIST_ADD(plan.tasks, (Task){.submission = submission, .input_hash = hashes[i]});
        }
    }
    return plan;
}

static void copy_result(const Setup *setup, const Duplicate *duplicate) {
    const Submission *original = duplicate->original;
    if (original->status != STATUS_FAULT) {
        record_store(setup, duplicate->submission, duplicate->input_hash, record_load(original));
    }
    duplicate->submission->status = original->status;
    duplicate->submission->reason = original->reason;
}

static void announce(const Plan *plan, size_t total) {
    printf("%zu %s: %zu to grade, %zu unchanged since the last run.\n", total,
           total == 1 ? "submission" : "submissions", plan->tasks.count + plan->duplicates.count,
           plan->unchanged_count);
    if (plan->duplicates.count > 0) {
        printf("Files that are the same byte for byte are graded once, which leaves %zu.\n",
               plan->tasks.count);
    }
}

void grade_submissions(const Options *options, Submissions submissions) {
    Setup setup = setup_of(options, worker_program());
    Plan plan = plan_of(&setup, submissions);
    if (plan.tasks.count > 0) {
        check_setup(options);
    }
    announce(&plan, submissions.count);
    queue_run(options, &setup, plan.tasks.items, plan.tasks.count);
    for (size_t i = 0; i < plan.duplicates.count; i++) {
        copy_result(&setup, &plan.duplicates.items[i]);
    }
    json_decref(setup.case_hashes);
}
