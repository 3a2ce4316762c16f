#!/bin/sh
# Writes the tables again. One that this replaces is kept in $BUILD/replaced-cases, in case it
# held an edit. With --check it changes nothing, and fails if a table differs.
set -eu
new=$(mktemp -d "$BUILD/cases.XXXXXX")
trap 'rm -rf "$new"' EXIT
status=0
"$BUILD/mkcases" "$BUILD/reference" cases "$new" || status=$?
[ $status -le 1 ] || exit $status # 1 is an example that disagrees: the tables are whole

for table in "$new"/*/*.csv; do
    name=${table#"$new"/}
    if cmp -s "$table" "cases/$name"; then
        continue
    elif [ "${1:-}" = --check ]; then
        echo "cases/$name is not what the reference generates: run make cases" >&2
        status=1
        continue
    elif [ -e "cases/$name" ]; then
        mkdir -p "$BUILD/replaced-cases/${name%/*}"
        cp --backup=numbered "cases/$name" "$BUILD/replaced-cases/$name"
        echo "Replaced cases/$name. The old one is $BUILD/replaced-cases/$name."
    fi
    cp "$table" "cases/$name.new" && mv "cases/$name.new" "cases/$name"
done
exit $status
