#!/bin/sh
# Holds the harness to its rooms, which docs/design.md draws. A file includes the headers of its own
# room, and of each room before it in the list below only ROOM/ROOM.h. No headers make a circle.
# includes.sh [FOLDER] checks that folder in place of harness/.
set -eu
order='base c lab table binary run submission assemble judge diagnose explain report grading
workbench cli course author tests'
for_labs='base/text.h lab/include/cases.h lab/include/checks.h' # any later room may include these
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
    ORDER=$order FOR_LABS=" $for_labs " awk '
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
            } else if (to[1] != from[1] && $2 != to[1] "/" to[1] ".h" &&
                       !index(ENVIRON["FOR_LABS"], " " $2 " ")) {
                print $1 " includes " $2 ", but may see only " to[1] "/" to[1] ".h"
                failed = 1
            }
        }
        END { exit failed }' >&2
}

# tsort names the files of each circle, and fails.
check_circles() {
    tsort >/dev/null
}

pairs=$(includes)
status=0
echo "$pairs" | check_order || status=1
echo "$pairs" | check_circles || status=1
exit $status
