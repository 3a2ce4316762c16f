#!/bin/sh
# accepted-flags.sh COMPILER...: copies from standard input each flag, one a line, that the compiler
# takes without a word. Lines that are no flag are comments.
set -eu
grep '^-' | while read -r flag; do
    if complaint=$("$@" "$flag" -fsyntax-only -x c /dev/null 2>&1) && [ -z "$complaint" ]; then
        echo "$flag"
    fi
done
