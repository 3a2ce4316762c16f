#!/bin/sh
# make-class.sh COUNT FOLDER: invents a class for base3, as Canvas would export it:
# FOLDER/submissions.zip and FOLDER/gradebook.csv. No two submissions compile to the same code.
# Many have common mistakes, unless ALL_CORRECT=1.
set -eu
[ $# = 2 ] || { echo "usage: make-class.sh COUNT FOLDER" >&2 && exit 2; }
reference=$(dirname "$0")/../reference/base3
mkdir -p "$2"
folder=$(cd "$2" && pwd)
for made in "$folder/submissions.zip" "$folder/gradebook.csv"; do
    [ ! -e "$made" ] || { echo "$made exists already" >&2 && exit 2; }
done
files=$(mktemp -d)
trap 'rm -rf "$files"' EXIT

# every N TEXT: prints the text for every Nth student.
every() { [ -n "${ALL_CORRECT:-}" ] || [ $((n % $1)) != 0 ] || printf '%s\n' "$2"; }

printf '%s\n' 'Student,ID,SIS User ID,SIS Login ID,Section,base3 (101)' \
    '    Points Possible,,,,,100.00' >"$folder/gradebook.csv"
for n in $(seq "$1"); do
    number=$(printf %04d "$n") id=$((10000 + n))
    echo "\"Student, $number\",$id,S$number,student$number,Section 1," >>"$folder/gradebook.csv"
    upload=$files/student$number$(every 10 _LATE)_${id}_$((50000 + n))
    sed -e '/\/\/ [A-Z]* SOLUTION/d' \
        -e "s/^[a-z].*) {\$/&\\n    volatile int author = $n;\\n    (void)author;/" \
        -e "$(
            every 4 's/line < LINES/line < LINES - 1/'
            every 7 '/^void b3fromus/,/^}/s/b3\[CELLS\] = .*//'
            every 9 "s/== CELLS ? '0' : ' '/== CELLS ? ' ' : ' '/"
            every 11 "s/return pieces;/return pieces + '0';/"
            every 13 "s/? '2' : '1'/? '1' : '2'/"
            every 17 's/^    char b3\[10\];/    char b3[9];/'
            every 19 's/int number = 0;/int number;/'
            every 23 "s/{' ', 'O', 'X'}/{' ', 'X', 'O'}/"
            every 29 's/return b3tous(b3);/return b3tous(b3)/'
        )" "$reference/base3.c" >"${upload}_base3.c"
    if [ -n "$(every 97 typed)" ]; then
        mv "${upload}_base3.c" "${upload%_*}_text.html"
    elif [ -n "$(every 6 zipped)" ]; then
        mkdir "$files/work" && mv "${upload}_base3.c" "$files/work/base3.c"
        (cd "$files" && zip -qrm "${upload}_work.zip" work)
    fi
done
cd "$files" && zip -qr "$folder/submissions.zip" .
