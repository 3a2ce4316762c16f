#!/bin/sh
# test.sh PROGRAM: runs a Criterion program with a scratch folder. FILTER='suite/name*' picks tests.
set -eu
TEST_ROOT=$(mktemp -d)
B=$(cd "$BUILD" && pwd)
export TEST_ROOT B TEST_PROGRAM="$1"
trap 'chmod -R u+rwx "$TEST_ROOT"; rm -rf "$TEST_ROOT"' EXIT
chmod 755 "$TEST_ROOT" # a guard test must not pass merely because this folder is closed
umask 022
unset BUILD SUBMISSION SUBMISSIONS OUT GRADEBOOK COLUMN ONLY BOARD MIN MAKEFLAGS MAKELEVEL \
    LENIENT VERBOSE FORMAT TTTGRADE_WITHOUT

status=0
"$B/$1" --jobs "$(($(nproc) + 1))" --filter "${FILTER:-*}" --tap="$TEST_ROOT/results" 2>&1 || status=$?
# Criterion also succeeds when it ran nothing.
passed=$(grep '^ok' "$TEST_ROOT/results" | grep -vc SKIP || true)
echo "$passed passed, $(grep -c '^not ok' "$TEST_ROOT/results" || true) failed"
[ "$status" = 0 ] && [ "$passed" -gt 0 ]
