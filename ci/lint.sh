#!/bin/sh
# The format check, shellcheck, the type check with both compilers, and clang-tidy.
set -eu
files=$(find reference student_stubs harness -name '*.[ch]' -not -path 'harness/tests/demo/*' | sort)
sources=$(echo "$files" | grep '\.c$')
flags="-std=c11 -D_GNU_SOURCE -Iharness -I$BUILD/kit/stubs"

echo "$files" | xargs clang-format --dry-run --Werror
shellcheck .ci/run ci/*.sh ci/gradescope/*
for compiler in gcc clang; do
    # shellcheck disable=SC2086 # a list of words
    echo "$sources" | xargs -P "$(nproc)" -n 20 $compiler $flags -Wall -Wextra -Wconversion -Werror -fsyntax-only
done
# shellcheck disable=SC2086
echo "$sources" | xargs -P "$(nproc)" -I FILE clang-tidy --quiet FILE -- $flags -fno-caret-diagnostics
echo "Lint found nothing."
