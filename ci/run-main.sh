#!/bin/sh
# Builds the program of assignment $ONLY from $SUBMISSION, and runs it with these arguments.
set -eu
name=${ONLY%%/*}
if [ -z "$name" ] || [ ! -d "cases/$name" ]; then
    echo "Say which program to run: make run ONLY=NAME, where NAME is one of: $(cd cases && echo *)" >&2
    exit 2
fi
for source in "$SUBMISSION/$name/$name.c" "$SUBMISSION/$name.c" "$SUBMISSION" ''; do
    [ -f "$source" ] && break
done
if [ -z "$source" ]; then
    echo "There is no $name.c in $SUBMISSION. Name the file itself, as SUBMISSION=path/to/file.c" >&2
    exit 2
fi
main=$(dirname "$source")/main.c
[ -f "$main" ] || main=student_stubs/$name/main.c

mkdir -p "$BUILD/run"
compile() { ${CC:-cc} -std=gnu17 -Wall -Wno-char-subscripts -gdwarf-4 -iquote "student_stubs/$name" "$@"; }
compile -c "$source" -o "$BUILD/run/$name.o"
if nm "$BUILD/run/$name.o" | grep -q ' T main$'; then
    compile "$BUILD/run/$name.o" -lm -o "$BUILD/run/$name" # it has a main of its own
else
    compile "$BUILD/run/$name.o" "$main" -lm -o "$BUILD/run/$name"
fi
exec "$BUILD/run/$name" "$@"
