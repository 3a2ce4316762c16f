#!/bin/sh
# install.sh PREFIX: installs the programs, their runtime files and the manual pages. The programs
# look for the folder kit/ beside themselves, so they go in lib/, and bin/ gets links to them.
set -eu
ONLY='' sh harness/generate/selected.sh >/dev/null # refuses an assignment with a mistake

home=$1/lib/tttgrade
mkdir -p "$1/bin" "$1/share/man/man1" "$home"
rm -rf "$home/kit.new"
cp -rL "$BUILD/kit" "$home/kit.new"
rm -f "$home"/kit.new/cases/*/calls.c "$home"/kit.new/cases/*/hidden.c
chmod -R u=rwX,go=rX "$home/kit.new"
# Installed cases that differ may hold someone's edit.
if [ -d "$home/kit/cases" ] && ! diff -rq "$home/kit/cases" "$home/kit.new/cases" >/dev/null; then
    mv -T --backup=numbered "$home/kit/cases" "$home/cases.old"
    echo "The cases that were installed differ, and are kept in $home/cases.old."
fi
rm -rf "$home/kit"
mv "$home/kit.new" "$home/kit"
for program in tttgrade tttcourse; do
    install -m 755 "$BUILD/$program" "$home"
    ln -sf "../lib/tttgrade/$program" "$1/bin"
    install -m 644 "docs/man/$program.1" "$1/share/man/man1"
done
echo "Installed tttgrade and tttcourse in $1/bin."
for hidden in "$home"/kit/cases/*/hidden.csv; do
    if [ -e "$hidden" ]; then
        echo "Whoever can run them can read $hidden. Give students a handout instead."
    fi
done
