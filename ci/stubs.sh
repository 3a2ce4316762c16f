#!/bin/sh
# Copies the freshly cut stubs to student_stubs/. The file .generated there has the checksum of each
# as it was last written, and one that has changed since is someone's work and is kept.
# With --check it changes nothing, and fails if a stub differs.
set -eu
record=student_stubs/.generated
status=0
sums=$(mktemp "$BUILD/sums.XXXXXX")
trap 'rm -f "$sums"' EXIT
echo "# format 1: what make stubs last wrote, so that it can tell an edited file" >"$sums"

for fresh in "$BUILD"/kit/stubs/*/*; do
    stub=student_stubs/${fresh#"$BUILD"/kit/stubs/}
    if cmp -s "$fresh" "$stub"; then
        sha256sum "$stub" >>"$sums"
    elif [ "${1:-}" = --check ]; then
        echo "$stub is not what the reference generates: run make stubs" >&2
        status=1
    elif [ ! -e "$stub" ] || grep -qsxF "$(sha256sum "$stub")" $record; then
        install -D -m 644 "$fresh" "$stub"
        sha256sum "$stub" >>"$sums"
        echo "Wrote $stub."
    else
        grep -sF "  $stub" $record >>"$sums" || true
        echo "Kept $stub, which has been edited. Move it away to get a fresh one." >&2
    fi
done
[ "${1:-}" = --check ] || install -m 644 "$sums" $record
exit $status
