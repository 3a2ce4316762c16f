#!/bin/sh
# stand-ins.sh NAME KIT: makes, for each function of the reference, a library that exports only it
# and holds only what it calls: once plain, and once for the sanitizers' pass.
set -eu
name=$1 kit=$2
out=$kit/stand-ins/$name
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
rm -rf "$out"
mkdir -p "$out"

# A student may declare `int` where the reference has `char`, so each result fills its register.
for file in "$name.h" "$name.c"; do
    sed -E 's/^(bool|char|short|unsigned short) ([A-Za-z0-9_]+\()/long \2/' \
        "reference/$name/$file" >"$work/$file"
done
compile() {
    $CC "@$kit/student.flags" -g0 -w -fno-omit-frame-pointer -ffile-prefix-map="$work/"= "$@" -c "$work/$name.c"
}
compile -o "$work/reference.o"
compile -fsanitize=address -o "$work/reference-sanitizers.o"

nm --defined-only "$work/reference.o" | awk '$2 == "T" { print $3 }' | while read -r function; do
    echo "{ global: $function; local: *; };" >"$work/exports"
    for kind in "" -sanitizers; do
        $CC "@$kit/link.flags" -Wl,-S,--gc-sections,--version-script="$work/exports" \
            "$work/reference$kind.o" -o "$out/$function$kind.so"
    done
done
