#!/bin/sh
# make-class.sh COUNT FOLDER: invents a class for base3, as Canvas would export it:
# FOLDER/submissions.zip and FOLDER/gradebook.csv. No two submissions compile to the same code.
# By default many have common mistakes, and some are late, zipped or typed into the site.
#   ALL_CORRECT=1     every submission is right
#   MOSTLY_FAULTY=1   four in five have one bug, of a single token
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

# every N TEXT: prints the text for every Nth student of the default class.
every() {
    if [ -z "${ALL_CORRECT:-}${MOSTLY_FAULTY:-}" ] && [ $((n % $1)) = 0 ]; then
        printf '%s\n' "$2"
    fi
}

# These two print the sed commands that put student $n's bugs into the reference.
common_mistakes() {
    every 4 's/line < LINES/line < LINES - 1/'
    every 7 '/^void b3fromus/,/^}/s/b3\[CELLS\] = .*//'
    every 9 "s/== CELLS ? '0' : ' '/== CELLS ? ' ' : ' '/"
    every 11 "s/return pieces;/return pieces + '0';/"
    every 13 "s/? '2' : '1'/? '1' : '2'/"
    every 17 's/^    char b3\[10\];/    char b3[9];/'
    every 19 's/int number = 0;/int number;/'
    every 23 "s/{' ', 'O', 'X'}/{' ', 'X', 'O'}/"
    every 29 's/return b3tous(b3);/return b3tous(b3)/'
}

one_token_bug() {
    case $((n % 15)) in
    1) echo 's/int line = 0/int line = 1/' ;;
    2) echo 's/cell >= 0/cell > 0/' ;;
    3) echo "/^char get_move/,/^}/s/if (b3\\[cell\\] != '0') {\$/if (b3[cell] == '0') {/" ;;
    4) echo 's/number \* 3/number * 2/' ;;
    6) echo 's/% 2 == 0/% 2 != 0/' ;;
    7) echo 's/{6, 4, 2}/{6, 4, 3}/' ;;
    8) echo '/^void boardtob3/,/^}/s/cell < CELLS/cell <= CELLS/' ;;
    9) echo "s/== CELLS ? '0'/== LINES ? '0'/" ;;
    11) echo "s/{' ', 'O', 'X'}/{' ', '0', 'X'}/" ;;
    12) echo 's/char pieces = 0/char pieces = 1/' ;;
    13) echo "s/mark != '0' &&/mark != '0' ||/" ;;
    14) echo 's/= get_turn(b3)/= get_move(b3)/' ;;
    esac
}

printf '%s\n' 'Student,ID,SIS User ID,SIS Login ID,Section,base3 (101)' \
    '    Points Possible,,,,,100.00' >"$folder/gradebook.csv"
for n in $(seq "$1"); do
    number=$(printf %04d "$n")
    id=$((10000 + n))
    echo "\"Student, $number\",$id,S$number,student$number,Section 1," >>"$folder/gradebook.csv"
    upload=$files/student$number$(every 10 _LATE)_${id}_$((50000 + n))
    if [ -n "${MOSTLY_FAULTY:-}" ]; then
        bugs=$(one_token_bug)
    else
        bugs=$(common_mistakes)
    fi
    # A variable with the student's number, in each function, makes the code their own.
    sed -e '/\/\/ [A-Z]* SOLUTION/d' \
        -e "s/^[a-z].*) {\$/&\\n    volatile int author = $n;\\n    (void)author;/" \
        -e "$bugs" "$reference/base3.c" >"${upload}_base3.c"
    if [ -n "$(every 97 typed)" ]; then
        mv "${upload}_base3.c" "${upload%_*}_text.html"
    elif [ -n "$(every 6 zipped)" ]; then
        mkdir "$files/work" && mv "${upload}_base3.c" "$files/work/base3.c"
        (cd "$files" && zip -qrm "${upload}_work.zip" work)
    fi
done
cd "$files" && zip -qr "$folder/submissions.zip" .
