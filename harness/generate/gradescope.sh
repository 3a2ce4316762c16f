#!/bin/sh
# Packs $BUILD/gradescope.zip: a handout, the hidden cases, and the two scripts that Gradescope runs.
set -eu
folder=$BUILD/gradescope
rm -rf "$folder" "$folder.new"
sh harness/generate/handout.sh "$folder/grader"
rm "$folder/grader/cases/public-only.txt" # here, a missing hidden.csv is a fault
for name in $(sh harness/generate/selected.sh); do
    if [ -e "cases/$name/hidden.csv" ]; then
        cp "cases/$name/hidden.csv" "$folder/grader/cases/$name"
    fi
done
install harness/generate/gradescope/* "$folder"
(cd "$folder" && zip -qr ../gradescope.new .)
mv "$folder.new" "$folder.zip"
echo "Wrote $folder.zip."
