#!/bin/sh
# Writes the tables of the assignments in $ONLY, or of all. Nothing in an assignment's folder changes
# until its reference has passed on the new tables. A table that is replaced or no longer needed is
# kept in $BUILD/replaced-cases, in case it held an edit.
# With --check this changes nothing, and fails if a table differs.
set -eu
mode=${1:-}
names=$(cat "$BUILD/assignments/names.txt")
[ -z "${ONLY:-}" ] || names=$(sh harness/generate/selected.sh)
new=$(mktemp -d "$BUILD/cases.XXXXXX")
trap 'rm -rf "$new"' EXIT
trap 'exit 130' HUP INT TERM
TABLES='boards.csv calls.csv hidden.csv all.csv reachable.csv repeated.csv'

# is_listed NAME LIST. names.txt has every assignment, and rows.txt those that are written as rows.
is_listed() {
    tr ' ' '\n' <"$BUILD/assignments/$2" | grep -qxF -e "$1"
}

# grade_reference NAME [OPTION]
grade_reference() {
    "$BUILD/tttgrade" --cases "$new" --submission "reference/$1" --advice=none ${2:+"$2"} -- "$1" \
        >"$new/$1.report" 2>&1 && return
    sed "s|[^ ]*${new##*/}/|the new cases/|g" "$new/$1.report" >&2
    cat harness/generate/record/reference-failed.txt >&2
    return 2
}

# Writes $new/NAME/, and in $new/NAME.changes what differs from the old tables.
make_tables() {
    if is_listed "$1" rows.txt; then
        ! grep . "$BUILD/assignments/$1/problem" >&2 || return 2
        grep "^$1[:/]" "$new/rows.txt" >"$new/$1.changes" || :
        return "$rows_status"
    fi
    "$BUILD/record-cases" "$BUILD" "$1" "$new" >"$new/$1.changes" || return
    [ "$mode" = --check ] || { grade_reference "$1" && grade_reference "$1" --other-junk; }
}

keep_old() {
    mkdir -p "$BUILD/replaced-cases/${1%/*}"
    cp --backup=numbered "cases/$1" "$BUILD/replaced-cases/$1"
}

install_table() {
    if [ ! -e "$new/$1" ]; then
        keep_old "$1"
        rm "cases/$1"
        echo "Removed cases/$1, which is no longer needed. It is now $BUILD/replaced-cases/$1."
    elif [ -e "cases/$1" ]; then
        keep_old "$1"
        mv "cases/$1.new" "cases/$1"
        echo "Replaced cases/$1. The old one is $BUILD/replaced-cases/$1."
    else
        mv "cases/$1.new" "cases/$1"
        echo "Wrote cases/$1."
    fi
}

changed_tables() {
    for table in $TABLES; do
        if [ -e "$new/$1/$table" ] || [ -e "cases/$1/$table" ]; then
            cmp -s "$new/$1/$table" "cases/$1/$table" || echo "$1/$table"
        fi
    done
}

# All are copied before any is renamed, so a full disk leaves the old set whole.
install_tables() {
    changed=$(changed_tables "$1")
    for table in $changed; do
        [ ! -e "$new/$table" ] || cp "$new/$table" "cases/$table.new"
    done
    cat "$new/$1.changes"
    for table in $changed; do
        install_table "$table"
    done
    if [ -e "$new/$1.rubric" ]; then
        cp -n "$new/$1.rubric" "cases/$1/rubric.ini"
        echo "Wrote cases/$1/rubric.ini, with equal shares of 100 points."
    fi
}

rows_status=0
if grep -q . "$BUILD/assignments/rows.txt"; then
    "$BUILD/mkcases" "$BUILD/reference" cases "$new" >"$new/rows.txt" || rows_status=$?
fi

# The assignments are made four at a time, and reported in order.
started=0
for name in $names; do
    { make_tables "$name" 2>"$new/$name.errors" || echo $? >"$new/$name.status"; } &
    started=$((started + 1))
    [ $((started % 4)) != 0 ] || wait
done
wait

status=0
for name in $names; do
    sed '/^==*$/d' "$new/$name.errors" >&2 # AddressSanitizer draws a line before it is stopped
    if [ -e "$new/$name.status" ]; then
        status=$(cat "$new/$name.status")
        echo "The tables of $name stay as they were." >&2
    elif [ "$mode" != --check ]; then
        install_tables "$name"
    else
        for table in $(changed_tables "$name"); do
            echo "cases/$table is not what the reference generates: run make cases" >&2
            status=1
        done
    fi
done

for folder in reference/*/; do
    name=$(basename "$folder")
    if [ ! -d "$folder" ] || is_listed "$name" names.txt; then
        continue
    elif [ -d "cases/$name" ]; then
        echo "cases/$name is left out: a name has only letters, digits, _ and -. Rename it." >&2
    else
        echo "reference/$name is not an assignment yet: it needs cases/$name/calls.c." >&2
    fi
done
exit "$status"
