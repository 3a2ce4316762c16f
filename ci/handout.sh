#!/bin/sh
# handout.sh FOLDER: lays out there what students get, for the assignments in $ONLY or for all.
# In place of the reference it holds what the kit made from it: the stubs and the stand-ins.
set -eu
out=$1
names=$(echo "${ONLY:-$(cd cases && echo *)}" | tr , ' ')
for name in $names; do
    if [ ! -f "cases/$name/rubric.ini" ]; then
        echo "There is no assignment \"$name\". ONLY takes some of: $(cd cases && echo *)" >&2
        exit 2
    fi
done

# shellcheck disable=SC2086 # a list of words
if ! report=$("$BUILD/tttgrade" --submission reference --min 100 -- $names 2>&1); then
    printf '%s\nNothing was packed: the reference must earn full marks first.\n' "$report" >&2
    exit 2
fi

rm -rf "$out"
mkdir -p "$out/ci" "$out/cases" "$out/student_stubs" "$out/docs" "$out/harness/assignments" \
    "$out/harness/shipped/stubs" "$out/harness/shipped/stand-ins"
cp Makefile .gitignore .gitattributes ci/handout/README.md "$out"
cp ci/packages.sh ci/run-main.sh "$out/ci"
cp docs/students.md docs/security.md "$out/docs"
install -D -m 644 ci/handout/grade.yml "$out/.github/workflows/grade.yml"
install -D -m 644 ci/handout/devcontainer.json "$out/.devcontainer/devcontainer.json"
for part in build.mk base contract explain grader judge probe report sandbox submission table trial; do
    cp -r "harness/$part" "$out/harness"
done
rm "$out/harness/table/mkcases.c"

for name in $names; do
    cp -r "cases/$name" "$out/cases"
    cp -r "$BUILD/kit/stubs/$name" "$out/student_stubs"
    cp -r "$BUILD/kit/stubs/$name" "$out/harness/shipped/stubs"
    mkdir "$out/harness/shipped/stand-ins/$name"
    cp "$BUILD/kit/stand-ins/$name"/*.so "$out/harness/shipped/stand-ins/$name"
    find harness/assignments \( -name "$name.c" -o -name "${name}_*" \) -exec cp {} "$out/harness/assignments" \;
done
chmod -R u=rwX,go=rX "$out"
