#!/bin/sh
# Checks the includes, the format, the shell scripts, the warnings of both compilers, and clang-tidy.
# lint.sh --file FILE.c runs the last three on one file. Samples that are faulty on purpose are left out.
set -eu
BUILD=${BUILD:-build}

# An assignment's files include the header that its students get, which is in its reference folder.
include_flags() {
    folder=$(dirname "$1")
    case $1 in
    cases/*) echo "-Iharness/contract -Ireference/${folder#cases/}" ;;
    docs/examples/*)
        example=$(echo "$1" | cut -d / -f 1-3)
        echo -Iharness/contract
        find "$example/reference" -type d | sed 's/^/-I/'
        ;;
    esac
}

# shellcheck disable=SC2086 # $flags and $warnings are lists of words
check_file() {
    flags="-std=c11 -D_GNU_SOURCE -Iharness -I$BUILD/kit/stubs $(include_flags "$1")"
    warnings='-Wall -Wextra -Wconversion -Werror'
    gcc $flags $warnings -fsyntax-only "$1"
    clang $flags $warnings -fsyntax-only "$1"
    clang-tidy --quiet "$1" -- $flags -fno-caret-diagnostics
}

c_files() {
    find reference student_stubs harness cases docs -name '*.[ch]' \
        -not -path 'harness/tests/demo/*' -not -path 'harness/tests/data/*' \
        -not -path 'docs/examples/*/solutions/*'
}

shell_scripts() {
    grep -rlE '^#! ?/(usr/)?bin/(env )?(ba)?sh' .ci ci harness cases docs --exclude-dir=data
    find ci harness cases docs -name '*.sh' -not -path 'harness/tests/data/*'
}

if [ "${1:-}" = --file ]; then
    check_file "$2"
    exit
fi

# Every check runs, so that one run shows all that is wrong. The largest files start first, which
# keeps each core busy to the end.
status=0
sh ci/includes.sh || status=1
c_files | xargs clang-format --dry-run --Werror || status=1
shell_scripts | sort -u | xargs shellcheck --external-sources || status=1
c_files | grep '\.c$' | xargs ls -S | xargs -P "$(nproc)" -n 1 sh ci/lint.sh --file || status=1
if [ $status = 0 ]; then
    echo "Lint found nothing."
fi
exit $status
