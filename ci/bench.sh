#!/bin/sh
# bench.sh CLASS_SIZE...: prints the medians in docs/performance.md. Run it on an idle machine.
set -eu
export LC_ALL=C TTTGRADE_LABS='rules base3 board'
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
now() { date +%s.%N; }
since() { echo "$(now) $1" | awk '{ print $1 - $2 }'; }
median() { sort -n | awk '{ all[NR] = $1 } END { print all[int((NR + 1) / 2)] }'; }
timed() {
    start=$(now)
    "$@" >"$work/log" 2>&1 || { cat "$work/log" >&2 && kill $$; }
    since "$start"
}
floor() { timed valgrind -q "$work/empty"; }

# A shared machine's speed drifts, so a sample is a time and a floor taken right after it.
samples() {
    runs=$1 && shift
    for _ in $(seq "$runs"); do echo "$(timed "$@") $(floor)"; done
}
row() {
    cat >"$work/samples"
    printf '%-56s %6.2f s %6.2f x the floor\n' "$1" "$(cut -d ' ' -f 1 "$work/samples" | median)" \
        "$(awk '{ print $1 / $2 }' "$work/samples" | median)"
}

# tttgrade keeps only the parsed tables between runs, so each submission is new to it.
grade() { "$BUILD/tttgrade" --min "$1" --submission "$2"; }
usual() {
    for name in rules base3 board; do
        $CC -gdwarf-4 -fPIC -shared "reference/$name/$name.c" -o "$work/$name.so"
    done
    USUAL=$work "$BUILD/usual" --jobs 2 && USUAL=$work valgrind -q --trace-children=yes --leak-check=full "$BUILD/usual" --jobs 2
}
# What the search for a hint adds, on each of twelve kinds of one-token bug.
hint_costs() {
    mkdir "$work/hints" && MOSTLY_FAULTY=1 sh ci/make-class.sh 15 "$work/hints" >/dev/null
    unzip -qd "$work/hints/files" "$work/hints/submissions.zip"
    cp -r cases "$work/hints/on" && cp -r cases "$work/hints/off"
    printf '\n[feedback]\nhints = no\n' >>"$work/hints/off/base3/rubric.ini"
    for file in "$work"/hints/files/*.c; do
        set -- "$BUILD/tttgrade" --submission "$file" --cases
        "$@" "$work/hints/off" >/dev/null && continue # this student has no bug
        echo "$(timed "$@" "$work/hints/on" --min 0) $(timed "$@" "$work/hints/off" --min 0) $(floor)"
    done | awk '{ print $1 - $2, $3 }'
}
graded() { while read -r line <&3; do case $line in Watching*) return ;; esac; done; }
watch_edits() {
    rm -rf "$work/in" "$work/said" && cp -r reference "$work/in" && mkfifo "$work/said"
    "$BUILD/tttgrade" --submission "$work/in" --watch >"$work/said" 2>/dev/null &
    watcher=$!
    exec 3<"$work/said"
    graded
    for edit in $(seq 9); do
        start=$(now)
        sed -i "/^[a-zA-Z].* $2(.*{$/a for (int edit = 0; edit < $edit; edit++) {}" "$work/in/$1/$1.c"
        graded
        echo "$(since "$start") $(sleep 1 && floor)"
    done
    kill $watcher
    wait $watcher
}
first_report() {
    rm -rf "$work/handout" && mkdir "$work/handout"
    tar -xzf "$BUILD/handout.tar.gz" -C "$work/handout" --strip-components 1
    env -u BUILD make -C "$work/handout" grade
}
# program_with RUNS: the lab that make new writes, with that many inputs, in a project of its own.
program_with() (
    rm -rf "$work/program" && mkdir "$work/program"
    cp -a Makefile harness ci "$work/program" && cp -a "$BUILD" "$work/program/build"
    cd "$work/program" && unset BUILD TTTGRADE_LABS
    timed make new NAME=median KIND=program >/dev/null
    rm cases/median/calls.c && mkdir cases/median/inputs
    for run in $(seq "$1"); do echo "$((run % 7)) $((run % 5)) $run" >"cases/median/inputs/$run.in"; done
    timed make cases >/dev/null
    samples 7 build/tttgrade --submission reference/median
)
# The memory of all the graders' processes together, looked at once a second.
sample_memory() {
    while sleep 1; do
        pgrep '^(tttcourse|tttgrade|judge|probe|memcheck|cc1)' 2>/dev/null | sed 's|.*|/proc/&/smaps_rollup|' |
            xargs cat 2>/dev/null | awk '$1 == "Pss:" { sum += $2 } END { print int(sum / 1024) }'
    done
}
# class SIZE KIND WORDS: KIND is a setting of make-class.sh.
class() {
    rm -rf "$work/class" "$work/out"
    env "$2=1" sh ci/make-class.sh "$1" "$work/class" >/dev/null
    sample_memory >"$work/memory" &
    sampler=$!
    total=$(timed make class SUBMISSIONS="$work/class/submissions.zip" OUT="$work/out" ONLY=base3)
    kill $sampler
    for _ in $(seq 9); do echo "$total $1 $(floor)"; done | awk '{ print $1 / $2, $3 }' |
        row "Class of $1, $3, each (peak $(sort -n "$work/memory" | tail -n 1) MB)"
}

echo "$(nproc) cores,$(grep -m 1 'model name' /proc/cpuinfo | cut -d: -f2), $($CC --version | head -n 1), $(valgrind --version)"
echo 'int main(void) { return 0; }' | $CC -x c - -o "$work/empty"
samples 11 valgrind -q "$work/empty" | row "The floor"
timed env USUAL="$work" USUAL_PREPARE=1 "$BUILD/usual" --filter none >/dev/null
samples 1 usual | row "The usual harness, all three"
for name in rules base3 board; do samples 11 grade 100 "reference/$name" | row "$name"; done
samples 11 grade 100 reference | row "All three"
for runs in 20 200; do program_with $runs | row "A right program, $runs runs"; done
samples 11 grade 0 "$BUILD/kit/labs" | row "Untouched stubs"
for edited in base3/winner rules/someColumnWon board/ttt_random_move; do
    watch_edits "${edited%/*}" "${edited#*/}" | row "watch, $edited"
done
hint_costs | row "A hint, for one failing function"
make handout ONLY=base3 >/dev/null
samples 3 first_report | row "A handout's first report"
for size; do
    class "$size" ALL_CORRECT "all right"
    class "$size" MOSTLY_FAULTY "most with a bug"
done
