#!/bin/sh
# test.sh PROGRAM: runs a Criterion program of the build folder. FILTER='suite/name*' picks tests.
# The tests find the build folder in $B, and make their own folders under $TEST_ROOT.
set -eu
TEST_PROGRAM=$1
TEST_ROOT=$(mktemp -d)
B=$(cd "$BUILD" && pwd)
export TEST_PROGRAM TEST_ROOT B
trap 'chmod -R u+rwx "$TEST_ROOT"; rm -rf "$TEST_ROOT"' EXIT
chmod 755 "$TEST_ROOT" # a guard test must not pass merely because this folder is closed
umask 022
# The tests run make themselves, and must not inherit the settings of this one.
unset BUILD SUBMISSION SUBMISSIONS OUT GRADEBOOK COLUMN ONLY BOARD MIN MAKEFLAGS MAKELEVEL \
    LENIENT VERBOSE FORMAT CASE CASES PREFIX DESTDIR NAME STAND_INS TTTGRADE_WITHOUT

results=$TEST_ROOT/results
touch "$results"
status=0
"$B/$TEST_PROGRAM" --jobs "$(($(nproc) + 1))" --filter "${FILTER:-*}" --tap="$results" 2>&1 ||
    status=$?
passed=$(grep '^ok' "$results" | grep -vc SKIP || true)
failed=$(grep -c '^not ok' "$results" || true)
echo "$passed passed, $failed failed"
# Criterion also succeeds when it ran nothing.
[ "$status" = 0 ] && [ "$passed" -gt 0 ]
