#!/bin/sh
# Writes a small working assignment called $NAME, to start from.
set -eu
refuse() {
    echo "$*" >&2
    exit 2
}
case $NAME in
'') refuse "Give the assignment a name, as in: make new NAME=lab3" ;;
[!A-Za-z]* | *[!A-Za-z0-9_-]*)
    refuse "A name is letters, digits, _ and -, and starts with a letter, as in NAME=lab3."
    ;;
main | test | cases | checks | calls | hidden | drivers | handout)
    refuse "$NAME is the name of another file in an assignment. Choose another name."
    ;;
esac
if [ ${#NAME} -gt 32 ]; then
    refuse "A name has at most 32 characters."
fi
for taken in "reference/$NAME" "cases/$NAME" "student_stubs/$NAME" "harness/assignments/$NAME.c"; do
    if [ -e "$taken" ] || [ -L "$taken" ]; then
        refuse "$taken exists already. Choose another name, or move it away."
    fi
done

guard=$(echo "$NAME" | tr '[:lower:]-' '[:upper:]_')
write() {
    sed "s/@NAME@/$NAME/g; s/@GUARD@/$guard/g" "harness/generate/templates/$1.in" >"$2"
    echo "Wrote $2."
}
mkdir -p "reference/$NAME" "cases/$NAME"
write lab.h "reference/$NAME/$NAME.h"
write lab.c "reference/$NAME/$NAME.c"
write calls.c "cases/$NAME/calls.c"
write assignment.ini "cases/$NAME/assignment.ini"
echo "Put your own functions in these files, and then run: make cases stubs ONLY=$NAME"
