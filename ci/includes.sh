#!/bin/sh
# Checks that the harness depends one way: a folder includes only itself and the folders before it
# in the list below, and no files include each other in a circle. x.c and x.h count as one file.
# includes.sh [FOLDER] checks that folder in place of harness/.
set -eu
order='base c lab table binary run submission assemble judge diagnose explain report grading
workbench cli course author tests'
cd "${1:-harness}"

# Prints a line "FILE HEADER" for each include of a header of the harness.
includes() {
    grep -r --include='*.[ch]' --exclude-dir=data '^#include "' -- * |
        sed 's/:#include "\([^"]*\)".*/ \1/' |
        while read -r file header; do
            if [ -e "$header" ]; then
                echo "$file $header"
            elif [ -e "${file%/*}/$header" ]; then
                echo "$file ${file%/*}/$header"
            fi
        done
}

check_order() {
    ORDER=$order awk '
        BEGIN {
            count = split(ENVIRON["ORDER"], folders)
            for (i = 1; i <= count; i++) rank[folders[i]] = i
        }
        {
            split($1, from, "/")
            split($2, to, "/")
            if (!(from[1] in rank) || !(to[1] in rank)) {
                print $1 " includes " $2 ": add the new folder to the list in ci/includes.sh"
                failed = 1
            } else if (rank[to[1]] > rank[from[1]]) {
                print $1 " includes " $2 ", but " to[1] "/ comes after " from[1] "/"
                failed = 1
            }
        }
        END { exit failed }' >&2
}

# tsort names the files of each circle, and fails.
check_circles() {
    sed -e 's/\.[ch] / /' -e 's/\.h$//' | tsort >/dev/null
}

pairs=$(includes)
status=0
echo "$pairs" | check_order || status=1
echo "$pairs" | check_circles || status=1
exit $status
