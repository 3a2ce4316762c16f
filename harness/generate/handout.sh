#!/bin/sh
# handout.sh FOLDER: lays out there what students get, for the assignments in $ONLY or for all.
# In place of the reference it holds what was made from it: the stubs and the stand-ins.
set -eu
out=$1
rm -rf "$out"
trap 'rm -rf "$out"; echo "Nothing was packed." >&2' EXIT
names=$(sh harness/generate/selected.sh)

check_reference() {
    if ! report=$("$BUILD/tttgrade" --submission "reference/$1" --min 100 -- "$1" 2>&1); then
        printf '%s\n' "$report" >&2
        echo "The reference of $1 must earn full marks first. If it has changed, run make cases." >&2
        exit 2
    fi
}

# The grader's source is all of harness/, less what only an instructor needs.
copy_grader() {
    cp -r harness/generate/handout/. Makefile .gitignore .gitattributes "$out"
    install -D -m 644 ci/packages.sh "$out/ci/packages.sh"
    mkdir "$out/docs"
    for part in harness/*; do
        case ${part#harness/} in
        assignments | course | generate | tests | instructor.mk) ;;
        *) cp -r "$part" "$out/harness" ;;
        esac
    done
    cp -r --parents harness/generate/describe harness/generate/list_tests.c "$out"
    linked_pages=$(grep -o '([a-z]*\.md' docs/students.md | tr -d '(')
    for page in students.md $linked_pages; do
        sed '/^## For instructors/,$d' "docs/$page" >"$out/docs/$page"
    done
}

# Only known kinds of file are copied, so that no backup of a hidden one slips through.
copy_cases() {
    mkdir -p "$out/cases/$1"
    for file in "cases/$1"/*; do
        case ${file##*/} in
        *[Hh]idden*) ;;
        *.csv | rubric.ini | assignment.ini) cp "$file" "$out/$file" ;;
        checks.c | drivers.c)
            ${CC:-cc} -MM -MG "$file" | xargs -n 1 | grep "^cases/$1/[^/]*$" | xargs cp -t "$out/cases/$1"
            ;;
        esac
    done
}

# An assignment that is written in C is NAME.c and NAME_*, unless that is another one's file.
copy_assignment_in_c() {
    for file in "harness/assignments/$1.c" "harness/assignments/$1"_*; do
        stem=$(basename "${file%.*}")
        if [ -e "$file" ] && { [ "$stem" = "$1" ] || [ ! -d "cases/$stem" ]; }; then
            install -D -m 644 "$file" "$out/$file"
        fi
    done
}

copy_shipped() {
    shipped=$out/harness/shipped
    mkdir -p "$shipped/stubs" "$shipped/stand-ins/$1"
    cp -r "$BUILD/kit/stubs/$1" "$BUILD/kit/stubs/$1.student" "$shipped/stubs"
    cp "$BUILD/kit/stand-ins/$1"/*.so "$shipped/stand-ins/$1"
    if [ -e "$BUILD/kit/facts/$1.txt" ]; then
        install -D -m 644 "$BUILD/kit/facts/$1.txt" "$shipped/facts/$1.txt"
    fi
}

for name in $names; do
    sh harness/generate/stub-folder.sh "$name" "$out/student_stubs/$name"
    check_reference "$name"
    sh harness/generate/check-stubs.sh "$name" "$out/student_stubs/$name"
    copy_cases "$name"
    copy_assignment_in_c "$name"
    copy_shipped "$name"
done
cp harness/generate/templates/compile_flags.txt "$out/student_stubs"
echo "These are the public cases. Your instructor may grade with more." >"$out/cases/public-only.txt"
copy_grader
chmod -R u=rwX,go=rX "$out"
trap - EXIT
