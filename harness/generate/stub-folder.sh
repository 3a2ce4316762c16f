#!/bin/sh
# stub-folder.sh NAME FOLDER: lays out in a new FOLDER what a student gets for one assignment.
set -eu
name=$1
folder=$2
mkdir -p "$folder"
cp "$BUILD/kit/stubs/$name"/* "$folder"

if [ -d "reference/$name/handout" ]; then
    for stub in "$folder"/*; do
        if [ -e "reference/$name/handout/${stub##*/}" ]; then
            echo "reference/$name/handout/${stub##*/} would replace the stub of that name:" \
                "rename or remove it." >&2
            exit 2
        fi
    done
    cp -rL "reference/$name/handout/." "$folder"
fi

if [ ! -e "$folder/test.c" ]; then
    sed "s/@NAME@/$name/" harness/generate/templates/test.c.in >"$folder/test.c"
    "$BUILD/tttgrade" --example-test "$name" >>"$folder/test.c"
fi
if [ ! -e "$folder/Makefile" ]; then
    cp harness/generate/templates/Makefile "$folder"
fi
chmod -R u+w "$folder"
