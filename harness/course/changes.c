/* changes.csv: whose score has moved since the last complete run, and why.
 *
 * That run's scores are in scores.json, as {"format": 1, "students": [...]}. A student there has
 * key, person (the gradebook's id), name, id, score (unless there is none), is_excused, points
 * (from a function to its score, or to minus its deduction), late_penalty and adjustment. This
 * run's students are turned into that form, and the two lists are compared. */
#include "course/internal.h"

#include <math.h>
#include <string.h>

enum { SCORES_FORMAT = 1 };

static const char SCORES[] = "scores.json";

static void store(json_t *students) {
    out_store(SCORES, json_pack("{si so}", "format", SCORES_FORMAT, "students", students));
}

/* Adds each item's points under "assignment/name", times `sign`. */
static void add_points(json_t *points, const json_t *assignment, const char *list,
                       const char *points_key, double sign) {
    size_t i;
    json_t *item;
    json_array_foreach(json_object_get(assignment, list), i, item) {
        const char *name = format("%s/%s", string_at(assignment, "name"), entry_name(item));
        json_object_set_new(points, name, json_real(sign * number_at(item, points_key)));
    }
}

static json_t *student_from_old_record(const json_t *record, const char *stem) {
    json_t *points = json_object();
    double score = 0;
    size_t i;
    json_t *assignment;
    json_array_foreach(record_assignments(record), i, assignment) {
        score += number_at(assignment, "score");
        add_points(points, assignment, "functions", "score", 1);
        add_points(points, assignment, "deductions", "points", -1);
    }
    const char *key = string_at(json_object_get(record, "conditions"), "student");
    return json_pack("{ss ss sf so}", "key", unicode_composed(key), "name", stem, "score", score,
                     "points", points);
}

void changes_migrate(void) {
    if (exists(out_state_path(SCORES)) || !exists(out_state_path("written.json"))) {
        return;
    }
    json_t *students = json_array();
    Strings files;
    list_folder(out_state_path("results"), &files);
    FOR_EACH (const char *file, files) {
        const char *stem = copy_of(file, strcspn(file, "."));
        json_t *record = out_load(format("results/%s", file));
        /* A result without a feedback file is of someone who had left the download. */
        if (record_assignments(record) != NULL &&
            out_was_published(format("feedback/%s.txt", stem))) {
            json_array_append_new(students, student_from_old_record(record, stem));
        }
        json_decref(record);
    }
    store(students);
}

/* As tttgrade writes them: whole points have no decimals. */
static json_t *points_json(double points) {
    return points == round(points) ? json_integer((json_int_t)points) : json_real(points);
}

static json_t *student_json(const Student *student) {
    const StudentScore *score = &student->score;
    const Earned *earned = earned_by(student);
    json_t *points = json_object();
    if (earned != NULL) {
        FOR_EACH (const EarnedPoints *won, earned->functions) {
            json_object_set_new(points, won->function, points_json(won->points));
        }
        FOR_EACH (const EarnedPoints *lost, earned->deducted) {
            json_object_set_new(points, lost->function, json_real(-lost->points));
        }
    }
    return json_pack("{ss ss* ss ss so* sb so sf sf}", "key", student->key, "person",
                     student->person != NULL ? student->person->id : NULL, "name", student->name,
                     "id", student->id, "score", score->has_final ? json_real(score->final) : NULL,
                     "is_excused", student->adjustment.is_excused, "points", points, "late_penalty",
                     score->late_penalty, "adjustment", score->adjustment);
}

static json_t *students_json(const Roster *roster) {
    json_t *students = json_array();
    FOR_EACH (const Student *student, roster->students) {
        json_array_append_new(students, student_json(student));
    }
    return students;
}

void changes_store_scores(const Roster *roster) {
    store(students_json(roster));
}

/* Adds "name: 0 to 15", if the number under `key` has moved. */
static void add_move(Text *moves, const char *name, const json_t *before, const json_t *after,
                     const char *key) {
    const char *old = points_text(number_at(before, key));
    const char *new = points_text(number_at(after, key));
    if (!equal(old, new)) {
        text_add(moves, "%s%s: %s to %s", moves->size > 0 ? "; " : "", name, old, new);
    }
}

static const char *moved_functions(json_t *before, json_t *after) {
    Text moves = {0};
    const char *name;
    json_t *points;
    json_object_foreach(after, name, points) {
        add_move(&moves, name, before, after, name);
    }
    json_object_foreach(before, name, points) {
        if (json_object_get(after, name) == NULL) {
            add_move(&moves, name, before, after, name);
        }
    }
    return text_string(&moves);
}

static bool has_score(const json_t *student) {
    return json_object_get(student, "score") != NULL;
}

static bool is_excused(const json_t *student) {
    return json_is_true(json_object_get(student, "is_excused"));
}

static const char *other_reasons(const json_t *before, const json_t *after) {
    if (is_excused(before) != is_excused(after)) {
        return is_excused(after) ? "now excused" : "no longer excused";
    }
    if (after == NULL) {
        return "no longer in the class";
    }
    if (has_score(before) != has_score(after)) {
        return has_score(after) ? "had no score" : "no longer graded";
    }
    Text moves = {0};
    add_move(&moves, "late penalty", before, after, "late_penalty");
    add_move(&moves, "adjustment", before, after, "adjustment");
    return text_string(&moves);
}

static const char *score_text(const json_t *student) {
    return has_score(student) ? points_text(number_at(student, "score")) : "no score";
}

/* `before` is NULL for someone who is only in this run, and the other two for someone who is not.
 */
static void compare(ScoreChanges *changes, const json_t *before, const json_t *after,
                    const Student *student) {
    bool has_both = has_score(before) && has_score(after);
    double change = number_at(after, "score") - number_at(before, "score");
    if (has_both && round(change * 100) > 0) {
        changes->raised++;
    } else if (has_both && round(change * 100) < 0) {
        changes->lowered++;
    } else if (has_score(after) && !has_score(before)) {
        changes->gained++;
    } else if (has_score(before) && !has_score(after)) {
        changes->lost++;
    } else {
        return;
    }
    const json_t *known = after != NULL ? after : before;
    const char *functions = "";
    if (has_both) {
        functions =
            moved_functions(json_object_get(before, "points"), json_object_get(after, "points"));
    }
    const char *others = other_reasons(before, after);
    const char *label = format("%s", name_and_id(string_at(known, "name"), string_at(known, "id")));
    const char *separator = *functions != '\0' && *others != '\0' ? "; " : "";
    const char *description = format("%s to %s (%s%s%s)", score_text(before), score_text(after),
                                     functions, separator, others);
    LIST_ADD(*changes, (ScoreChange){student, label, description});
    Text *table = &changes->table;
    table_add_text(table, string_at(known, "name"));
    table_add_text(table, string_at(known, "id"));
    table_add_points(table, has_score(before), number_at(before, "score"));
    table_add_points(table, has_score(after), number_at(after, "score"));
    table_add_points(table, has_both, change);
    table_add_text(table, functions);
    table_add_text(table, others);
    table_end_row(table);
}

/* Gives each student who has no earlier self yet the unpaired one with the same `field`. */
static void pair_by(const char *field, json_t *earlier, json_t *now) {
    Map by_field = {0};
    size_t i;
    json_t *student;
    json_array_foreach(earlier, i, student) {
        if (*string_at(student, field) != '\0' && json_object_get(student, "is_paired") == NULL) {
            map_put(&by_field, string_at(student, field), student);
        }
    }
    json_array_foreach(now, i, student) {
        json_t *before = map_get(&by_field, string_at(student, field));
        if (before != NULL && json_object_get(student, "before") == NULL) {
            json_object_set(student, "before", before);
            json_object_set_new(before, "is_paired", json_true());
            map_put(&by_field, string_at(student, field), NULL);
        }
    }
}

ScoreChanges changes_of(const Roster *roster) {
    json_t *stored = out_load(SCORES);
    json_int_t version = json_integer_value(json_object_get(stored, "format"));
    ScoreChanges changes = {.has_earlier_run = version == SCORES_FORMAT};
    if (changes.has_earlier_run) {
        json_t *earlier = json_object_get(stored, "students");
        json_t *now = students_json(roster);
        pair_by("key", earlier, now);
        pair_by("person", earlier, now); /* a key changes when its student first hands in work */
        text_add(&changes.table, "student,id,old_score,new_score,change,functions,note\n");
        size_t i;
        json_t *student;
        json_array_foreach(now, i, student) {
            compare(&changes, json_object_get(student, "before"), student,
                    &roster->students.items[i]);
        }
        json_array_foreach(earlier, i, student) {
            if (json_object_get(student, "is_paired") == NULL) {
                compare(&changes, student, NULL, NULL);
            }
        }
        json_decref(now);
    }
    json_decref(stored);
    return changes;
}
