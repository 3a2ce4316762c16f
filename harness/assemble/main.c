/* build-labs BUILD: builds the labs of a handout, from what `make handout` packed for each. */
#include "assemble/assemble.h"

static const char *packed_file(const Lab *lab, const char *name) {
    return format(PACKED_LABS "/%s/%s", lab->name, name);
}

static Strings packed_files(const Lab *lab) {
    Strings paths = paths_in(packed_file(lab, "."), files_under(packed_file(lab, ".")));
    strings_add_all(&paths, paths_in(lab->cases, files_under(lab->cases)));
    return paths;
}

static void build_packed_lab(const Lab *lab) {
    if (!exists(packed_file(lab, "model.c"))) {
        give_up("%s is no part of this handout.", lab->cases);
    }
    copy_file(packed_file(lab, "model.c"), work_file(lab, "model.c"));
    copy_tree(packed_file(lab, "stubs"), lab->stubs);
    const AssignmentSpec *spec = assemble_model(lab);
    assemble_stubs(lab, spec_code_names(spec));
    assemble_drivers(lab, spec);
    if (is_folder(packed_file(lab, "stand-ins"))) {
        copy_tree(packed_file(lab, "stand-ins"), built_file(lab, "stand-ins"));
    } else {
        assemble_table_stand_ins(lab, spec);
    }
}

int main(int argc, char *argv[]) {
    if (argc != 2) {
        refuse("usage: build-labs BUILD");
    }
    shelf_open(argv[1]);
    shelf_update((Recipe){packed_files, build_packed_lab});
    return 0;
}
