#!/bin/sh
# fuzz.sh SECONDS: runs libFuzzer on each parser for that long. What it finds stays in $BUILD/fuzz.
set -eu
for PARSER in table reply source; do
    corpus=$BUILD/fuzz/corpus-$PARSER
    mkdir -p "$corpus"
    case $PARSER in
    table) for file in cases/*/*; do head -n 8 "$file" >"$corpus/$(echo "$file" | tr / -)"; done ;;
    reply) echo '<a><error><kind>InvalidRead</kind><stack><frame><ip>0x1</ip><obj>student.so</obj>
        </frame></stack><auxwhat>a block of size</auxwhat></error></a>' >"$corpus/memcheck" ;;
    source) cp harness/tests/demo/base3.c harness/tests/gallery/building.txt "$corpus" ;;
    esac
    PARSER=$PARSER "$BUILD/fuzz/fuzzer" -max_total_time="$1" -max_len=2048 -timeout=10 -verbosity=0 \
        -print_final_stats=1 -artifact_prefix="$BUILD/fuzz/" "$corpus"
done
