/* The entries have paths and no files, which is all that a roster needs. */
#include "tests/course_sample.h"

static const char CLASS[] = "doejane_LATE_4711_90210_base3.c\n"
                            "roeal_4712_90211_base3.c\n"
                            "Bo Poe_318_assignsubmission_file/base3.c\n"
                            "Team Red_12_assignsubmission_file/base3.c\n"
                            "A1_jdoe_attempt_2026-01-29-08-15-00_base3.c\n"
                            "397063-2557369 - José Muñoz - Sep 24, 2024 926 PM/base3.c\n";

Roster roster_of_paths(Strings downloads, const Gradebook *gradebook, const char *due) {
    Handins all = {0};
    for (size_t d = 0; d < downloads.count; d++) {
        Strings paths = strings_split(downloads.items[d], "\n");
        DownloadEntries entries = {0};
        for (size_t i = 0; i < paths.count; i++) {
            LIST_ADD(entries, (DownloadEntry){.path = paths.items[i]});
        }
        Handins found = submissions_of(entries, &gradebook->index, due);
        for (size_t i = 0; i < found.count; i++) {
            found.items[i]->download = d;
            found.items[i]->status = STATUS_GRADED;
            LIST_ADD(all, found.items[i]);
        }
    }
    return roster_of(all, gradebook);
}

Roster sample_class(const Gradebook *gradebook) {
    Strings downloads = {0};
    strings_add(&downloads, CLASS);
    return roster_of_paths(downloads, gradebook, NULL);
}
