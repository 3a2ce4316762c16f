#!/bin/sh
# forget.sh BUILD NAME...: removes what was built for each assignment that is not among the names.
set -eu
build=$1
shift
kit=$build/kit

for folder in "$build"/assignments/*/; do
    name=$(basename "$folder")
    case " $* " in
    *" $name "*) continue ;;
    esac
    rm -rf "$folder" "$kit/stand-ins/$name" "$kit/facts/$name.txt" "$kit/stubs/$name.o" \
        "$kit/stubs/$name.so" "$kit/drivers/$name.o" "$kit/drivers/$name-sanitizers.o"
    if [ ! -d "reference/$name" ]; then
        rm -rf "${kit:?}/stubs/$name" "$kit/stubs/$name.student" "$kit/stubs/$name.error"
    fi
done
