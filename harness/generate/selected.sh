#!/bin/sh
# Prints the assignments that $ONLY names, or all of them. Refuses a name that is no assignment, and
# an assignment in which the build found a mistake.
set -eu
all=$(find -L cases -mindepth 1 -maxdepth 1 -type d -printf '%f\n' | grep -x '[A-Za-z0-9_][A-Za-z0-9_-]*' | sort)
set -f
names=$(echo "${ONLY:-$all}" | tr , ' ')
for name in $names; do
    if ! echo "$all" | grep -qxF -e "$name"; then
        echo "There is no assignment \"$name\". ONLY takes some of: $(echo "$all" | xargs)" >&2
        exit 2
    fi
    for mistake in "$BUILD/kit/stubs/$name.error" "$BUILD/assignments/$name/problem"; do
        if [ -s "$mistake" ]; then
            cat "$mistake" >&2
            exit 2
        fi
    done
done
echo "$names" | xargs -n 1 | sort -u
