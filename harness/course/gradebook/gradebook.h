/* A gradebook that a course system exported, and the people in it. */
#pragma once

#include "course/gradebook/layout.h"
#include "course/import/names.h"

/* The strings are printable. */
typedef struct {
    const char *id;
    const char *name;      /* the id's own cell, if the gradebook has no names */
    Strings logins;        /* also addresses, student numbers and "Participant 318" */
    Places rows;           /* several for a student who is listed in several sections */
    const char *exemption; /* the mark for excused or not assigned in one of them, or NULL */
} Person;

/* One that starts as {0} has no people, and stands for a run without a gradebook. */
typedef struct {
    CsvDocument document;
    Layout layout;
    LIST(Person) people;
    NameIndex index;  /* from ids, logins and names to places in `people` */
    NameIndex groups; /* from the names of Moodle's groups to their members' places */
} Gradebook;

/* Reads a file's bytes. Returns why it is no gradebook with one column called `title`, or NULL. */
const char *gradebook_parse(const char *path, Text file, const char *title, Gradebook *gradebook);

/* The same from a file, refusing what gradebook_parse objects to. */
Gradebook gradebook_read(const char *path, const char *title);

/* A cell of a person's first row. */
const char *person_cell(const Gradebook *gradebook, const Person *person, size_t column);
