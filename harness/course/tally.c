#include "course/tally.h"

#include <stdlib.h>
#include <string.h>

const char *status_name(Status status) {
    return status == STATUS_GRADED    ? "graded"
           : status == STATUS_REFUSED ? "not graded"
                                      : "grader fault";
}

/* The member of that name, which starts as an empty object. */
static json_t *member(json_t *object, const char *key) {
    if (json_object_get(object, key) == NULL) {
        json_object_set_new(object, key, json_object());
    }
    return json_object_get(object, key);
}

static void count(json_t *object, const char *key, bool happened) {
    json_object_set_new(object, key, json_integer((json_int_t)number_at(object, key) + happened));
}

/* The first student to behave this way supplies the words and the board. */
static void add_mistake(json_t *mistakes, const char *function, json_t *feedback, size_t student) {
    static const char *const SHOWN[] = {"cause", "summary", "board"};
    json_t *mistake = member(mistakes, format("%s %s", function, string_at(feedback, "behaviour")));
    if (json_object_size(mistake) == 0) {
        json_object_set_new(mistake, "function", json_string(function));
        json_object_set_new(mistake, "students", json_array());
        for (size_t i = 0; i < COUNT_OF(SHOWN); i++) {
            json_object_set_new(mistake, SHOWN[i], json_string(string_at(feedback, SHOWN[i])));
        }
    }
    json_array_append_new(json_object_get(mistake, "students"), json_integer((json_int_t)student));
}

static void add_assignment(Tally *tally, json_t *mistakes, json_t *result, size_t student) {
    Grade *grade = &tally->grades[student];
    const char *name = string_at(result, "name");
    bool is_started = false;
    json_t *item;
    size_t i;
    json_array_foreach(json_object_get(result, "functions"), i, item) {
        const char *key = format("%s/%s", name, string_at(item, "name"));
        bool passed = equal(string_at(item, "verdict"), "pass");
        bool is_stub = equal(string_at(item, "verdict"), "not_started");
        json_t *function = member(tally->functions, key);
        json_object_set_new(function, "assignment", json_string(name));
        json_object_set(function, "max_score", json_object_get(item, "max_score"));
        count(function, "passed", passed);
        count(function, "failed", !passed && !is_stub);
        json_object_set(grade->points, key, json_object_get(item, "score"));
        is_started |= !is_stub;
        if (!passed && !is_stub) {
            add_mistake(mistakes, key, item, student);
        }
    }
    json_array_foreach(json_object_get(result, "deductions"), i, item) {
        grade->deductions += number_at(item, "points");
        add_mistake(mistakes, format("%s/%s", name, string_at(item, "function")), item, student);
    }
    grade->score += number_at(result, "score");
    json_t *assignment = member(tally->assignments, name);
    json_object_set(assignment, "max_score", json_object_get(result, "max_score"));
    count(assignment, "started", is_started);
}

static void drop_unstarted(Tally *tally) {
    const char *name;
    json_t *item;
    void *next;
    double started = 0;
    json_object_foreach(tally->assignments, name, item) {
        started += number_at(item, "started");
    }
    json_object_foreach_safe(tally->assignments, next, name, item) {
        if (started > 0 && number_at(item, "started") == 0) {
            json_object_del(tally->assignments, name);
        }
    }
    json_object_foreach_safe(tally->functions, next, name, item) {
        if (!json_object_get(tally->assignments, string_at(item, "assignment"))) {
            json_object_del(tally->functions, name);
        }
    }
}

static void find_left_out(const Tally *tally, Grade *grade) {
    const char *name;
    json_t *function;
    json_object_foreach(tally->functions, name, function) {
        const char *assignment = string_at(function, "assignment");
        if (!json_object_get(grade->points, name) &&
            !strings_contain(&grade->left_out, assignment)) {
            strings_add(&grade->left_out, assignment);
        }
    }
}

typedef struct {
    json_t *mistake;
    size_t students, order;
} Ranked;

static int commonest_first(const void *a, const void *b) {
    const Ranked *first = a, *second = b;
    return first->students != second->students ? (first->students > second->students ? -1 : 1)
                                               : (first->order < second->order ? -1 : 1);
}

static json_t *ranked(json_t *mistakes) {
    Ranked *ranking = allocate(json_object_size(mistakes) * sizeof *ranking);
    size_t size = 0;
    const char *key;
    json_t *mistake, *list = json_array();
    json_object_foreach(mistakes, key, mistake) {
        ranking[size] =
            (Ranked){mistake, json_array_size(json_object_get(mistake, "students")), size};
        size++;
    }
    qsort(ranking, size, sizeof *ranking, commonest_first);
    for (size_t i = 0; i < size; i++) {
        json_array_append(list, ranking[i].mistake);
    }
    return list;
}

Tally tally_of(const Roster *roster, bool is_chosen) {
    Tally tally = {.roster = roster,
                   .grades = allocate(roster->count * sizeof(Grade)),
                   .assignments = json_object(),
                   .functions = json_object()};
    json_t *mistakes = json_object(), *assignment;
    for (size_t student = 0; student < roster->count; student++) {
        if (roster->students[student].status != STATUS_GRADED) {
            continue;
        }
        MemoryMark *mark = memory_mark();
        json_t *record = record_load(&roster->students[student]);
        tally.graded++;
        tally.grades[student].points = json_object();
        size_t i;
        json_array_foreach(record_assignments(record), i, assignment) {
            add_assignment(&tally, mistakes, assignment, student);
        }
        json_decref(record);
        memory_release(mark);
    }

    if (!is_chosen) {
        drop_unstarted(&tally);
    }
    const char *name;
    json_object_foreach(tally.assignments, name, assignment) {
        tally.max_score += number_at(assignment, "max_score");
    }
    for (size_t student = 0; student < roster->count; student++) {
        if (tally.grades[student].points) {
            find_left_out(&tally, &tally.grades[student]);
        }
    }
    tally.mistakes = ranked(mistakes);
    json_decref(mistakes);
    return tally;
}

void tally_release(Tally *tally) {
    for (size_t student = 0; student < tally->roster->count; student++) {
        json_decref(tally->grades[student].points);
    }
    json_decref(tally->assignments);
    json_decref(tally->functions);
    json_decref(tally->mistakes);
}

char *tally_note(const Tally *tally, size_t student) {
    const Student *who = &tally->roster->students[student];
    const Strings *left_out = &tally->grades[student].left_out;
    Text note = {0};
    if (who->reason) {
        text_add(&note, "%s", who->reason);
    } else if (left_out->count > 0) {
        text_add(&note, "Nothing was handed in for %s.", strings_in_words(left_out));
    }
    text_add(&note, "%s%s", note.size > 0 && *who->remark ? " " : "", who->remark);
    return note.bytes;
}
