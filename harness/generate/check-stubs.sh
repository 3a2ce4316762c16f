#!/bin/sh
# check-stubs.sh NAME FOLDER: proves that the stubs in FOLDER are fit to hand out. Their programs
# build, each function that a student writes fails when it is run, and each given one works.
set -eu
name=$1
folder=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# build COMPLAINT ARGUMENT...: compiles the stubs together with those arguments.
build() {
    complaint=$1
    shift
    for source in "$BUILD/kit/stubs/$name"/*.c; do
        case ${source##*/} in
        main.c | test.c) ;;
        *) set -- "$source" "$@" ;;
        esac
    done
    if ! ${CC:-cc} -std=gnu17 -w "$@" -lm -o "$work/program"; then
        echo "reference/$name: $complaint once the solutions are cut out. Whatever the rest uses" \
            "must stand outside the markers." >&2
        exit 2
    fi
}
build "$name.c does not compile" -shared -fPIC
if [ -e "$folder/main.c" ]; then
    build "main.c does not build" "$folder/main.c"
fi
build "test.c does not build" "$folder/test.c" -lcriterion

"$BUILD/tttgrade" --submission "$BUILD/kit/stubs/$name" --run-stubs --format json --min 0 \
    -- "$name" >"$work/result"
jq -r --arg folder "reference/$name" -f harness/generate/stub-faults.jq "$work/result" >"$work/faults"
cat "$work/faults" >&2
[ ! -s "$work/faults" ] || exit 2
