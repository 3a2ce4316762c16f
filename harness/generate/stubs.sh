#!/bin/sh
# Brings student_stubs/ up to date with the reference, for the assignments in $ONLY or for all.
# The file .generated there has the checksum of each file as it was last written. A file that has
# changed since is someone's work, and is kept. With --check it changes nothing, and fails if a file
# differs.
set -eu
mode=${1:-}
record=student_stubs/.generated
names=$(sh harness/generate/selected.sh)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
fresh=$work/student_stubs
mkdir "$fresh"
cp harness/generate/templates/compile_flags.txt "$fresh"

for name in $names; do
    sh harness/generate/stub-folder.sh "$name" "$fresh/$name"
    if [ "$mode" != --check ]; then
        sh harness/generate/check-stubs.sh "$name" "$fresh/$name"
        echo "In $name, students write: $(grep -v '^#' "$BUILD/kit/stubs/$name.student" | xargs)"
    fi
done
(cd "$work" && find student_stubs -type f | sort >files)

if [ "$mode" = --check ]; then
    status=0
    while IFS= read -r file; do
        if ! cmp -s "$work/$file" "$file"; then
            echo "$file is not what the reference generates: run make stubs" >&2
            status=1
        fi
    done <"$work/files"
    exit $status
fi

is_unedited() {
    grep -qsxF "$(sha256sum "$1")" $record
}

# Files that the reference no longer makes go, unless they were edited or ONLY leaves them out.
grep -sv '^#' $record | while IFS= read -r line; do
    file=${line#*  }
    folder=$(echo "$file" | cut -d / -f 2)
    if [ -e "$work/$file" ] || [ ! -e "$file" ]; then
        continue
    elif is_unedited "$file" && { [ -d "$fresh/$folder" ] || [ ! -d "cases/$folder" ]; }; then
        rm "$file"
        rmdir -p --ignore-fail-on-non-empty "${file%/*}"
        echo "Removed $file."
    else
        printf '%s\n' "$line" >>"$work/sums"
    fi
done

while IFS= read -r file; do
    if cmp -s "$work/$file" "$file"; then
        sha256sum "$file" >>"$work/sums"
    elif [ ! -e "$file" ] || is_unedited "$file"; then
        mkdir -p "${file%/*}"
        cp "$work/$file" "$file.new"
        mv "$file.new" "$file"
        sha256sum "$file" >>"$work/sums"
        echo "Wrote $file."
    else
        grep -sF "  $file" $record >>"$work/sums" || true
        echo "Kept $file, which has been edited. Move it away to get a fresh one." >&2
    fi
done <"$work/files"

{
    echo "# format 1: the stubs as they were last generated, to tell an edited file by"
    LC_ALL=C sort -u -k 2 "$work/sums"
} >$record.new
mv $record.new $record
