#!/bin/sh
# Checks the includes, the format, the shell scripts, the warnings of both compilers, and clang-tidy.
# lint.sh --analyse runs clang's static analyzer instead. Samples that are faulty on purpose are left out.
set -eu

# An assignment's files include the header that its students get, which is in its reference folder.
include_flags() {
    folder=$(dirname "$1")
    case $1 in
    cases/*) echo "-Iharness/lab/include -Ireference/${folder#cases/}" ;;
    docs/examples/*)
        example=$(echo "$1" | cut -d / -f 1-3)
        echo -Iharness/lab/include
        find "$example/reference" -type d | sed 's/^/-I/'
        ;;
    esac
}

# Left out of the analysis:
#   insecureAPI  it asks for C11's Annex K, which glibc does not have
#   valist       it loses va_start in a function that passes its list on
#   Padding      fields stand in the order in which the tables of rows read best
ANALYSIS='-*,clang-analyzer-*,-*.insecureAPI.*,-*-valist.*,-*.performance.Padding'

# check_file lint|analyse FILE
# shellcheck disable=SC2086 # $flags and $warnings are lists of words
check_file() {
    flags="-std=c11 -D_GNU_SOURCE -Iharness -Ireference $(include_flags "$2")"
    if [ "$1" = analyse ]; then
        clang-tidy --quiet --checks="$ANALYSIS" "$2" -- $flags -fno-caret-diagnostics
        return
    fi
    warnings='-Wall -Wextra -Wconversion -Werror'
    gcc $flags $warnings -fsyntax-only "$2"
    clang $flags $warnings -fsyntax-only "$2"
    clang-tidy --quiet "$2" -- $flags -fno-caret-diagnostics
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

# The largest files start first, which keeps each core busy to the end.
check_all_files() {
    c_files | grep '\.c$' | xargs ls -S | xargs -P "$(nproc)" -n 1 sh ci/lint.sh --file "$1"
}

case ${1:-} in
--file)
    check_file "$2" "$3"
    exit
    ;;
--analyse)
    check_all_files analyse
    echo "The analyzer found nothing."
    exit
    ;;
esac

# Every check runs, so that one run shows all that is wrong.
status=0
sh ci/includes.sh || status=1
c_files | xargs clang-format --dry-run --Werror || status=1
shell_scripts | sort -u | xargs shellcheck --external-sources || status=1
check_all_files lint || status=1
if [ $status = 0 ]; then
    echo "Lint found nothing."
fi
exit $status
