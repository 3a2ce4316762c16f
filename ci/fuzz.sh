#!/bin/sh
# fuzz.sh SECONDS: runs libFuzzer for that long on each parser in harness/tests/parsers/, or on
# those that $PARSERS names. It starts from the samples in harness/tests/data/NAME/, if there are
# any. What it finds stays in $BUILD/fuzz.
set -eu
for PARSER in ${PARSERS:-$(basename -s .c harness/tests/parsers/*.c)}; do
    corpus=$BUILD/fuzz/corpus-$PARSER
    mkdir -p "$corpus"
    case $PARSER in
    source) cp harness/tests/demo/base3.c harness/tests/gallery/building.txt "$corpus" ;;
    *) [ ! -d "harness/tests/data/$PARSER" ] || cp -r "harness/tests/data/$PARSER/." "$corpus" ;;
    esac
    echo "Fuzzing $PARSER."
    PARSER=$PARSER "$BUILD/fuzz/fuzzer" -max_total_time="$1" -max_len=2048 -timeout=10 -verbosity=0 \
        -print_final_stats=1 -artifact_prefix="$BUILD/fuzz/" "$corpus"
done
