/* A class from Canvas's zip to the gradebook and the page. */
#include "tests/support.h"

#include <signal.h>
#include <stdlib.h>
#include <unistd.h>

#define COURSE "\"$B/tttcourse\" --submissions submissions.zip --out out "
#define GRADE_CLASS                                                                                \
    "env TMPDIR=\"$T/tmp\" " COURSE "--jobs 2 --gradebook gradebook.csv --column base3"

static size_t stored_results(void) {
    Strings names;
    list_folder(scratch("out/.tttcourse/results"), &names);
    return names.count;
}

/* Sends the signal as soon as one more student is done, and waits until the workers are gone. */
static void interrupt_a_run(int signal_number) {
    Ran ran = shell("cd \"$T\"; " GRADE_CLASS " & "
                    "until [ $(ls out/.tttcourse/results | wc -l) -gt %zu ]; do"
                    "  kill -0 $! || exit; sleep 0.02; done;"
                    "kill -%d $!; wait $!; status=$?;"
                    "while ls -l /proc/[0-9]*/cwd 2>&1 | grep -qF \"$T/out/\"; do sleep 0.1; done;"
                    "exit $status",
                    stored_results(), signal_number);
    cr_assert_eq(ran.status, 128 + signal_number, "%d: %s", ran.status, ran.err);
    cr_assert_str_eq(must("ls -A \"$T/tmp\""), "");
}

Test(class, a_killed_run_resumes) {
    must("sh ci/make-class.sh 9 \"$T\" && mkdir \"$T/tmp\"");
    interrupt_a_run(SIGTERM);
    cr_assert_not(exists(scratch("out/.tttcourse/work")));
    interrupt_a_run(SIGKILL);
    size_t done = stored_results();
    cr_assert(done >= 2 && done < 9);

    assert_has(must("cd \"$T\"; " GRADE_CLASS),
               format("%zu to grade, %zu unchanged", 9 - done, done));
    cr_assert_str_eq(must("sed '1d; s/.*,//' \"$T/out/gradebook.csv\" | xargs"),
                     "100.00 100 100 100 85 100 100 85 85 85\n");
    cr_assert_not(exists(scratch("out/.tttcourse/work")));
}

Test(class, damage_in_a_zip_stays_with_its_student) {
    const char *said =
        must("cp reference/base3/base3.c \"$T/secret.c\"; cd \"$T\"; set -e;"
             "zip -q -P word a_1_1_locked.zip secret.c; echo intact >b_2_2_base3.c;"
             "cp \"$B/kit/stubs/base3/base3.c\" c_3_3_base3.c; ln -s secret.c d_4_4_base3.c;"
             "truncate -s 51M e_5_5_base3.c; zip -q0y submissions.zip [a-d]_*;"
             "zip -q submissions.zip e_*; sed -i s/intact/broken/ submissions.zip;" COURSE "base3");
    assert_has(said, "Graded 1 of 5.");
    assert_has(said, "a (1): secret.c cannot be unpacked");
    assert_has(said, "b (2): base3.c cannot be unpacked");
    assert_has(said, "d (4): base3.c is a link");
    assert_has(said, "e (5): The submission is past the limit of 50 MB");

    Ran cut = shell("cd \"$T\"; truncate -s -100 submissions.zip;" COURSE);
    cr_assert_eq(cut.status, 2);
    assert_has(cut.err, "fetch it again");
}

/* The document after its scripts ran, without the data and the scripts themselves. */
static const char *rendered(const char *address) {
    const char *browser = getenv("CHROMIUM");
    browser = browser && *browser        ? browser
              : find_program("chromium") ? "chromium"
                                         : "google-chrome";
    char *document = must("'%s' --headless --disable-gpu --disable-quic --no-first-run "
                          "--disable-background-networking --disable-component-update "
                          "--disable-sync --user-data-dir=\"$(mktemp -d -p \"$T\")\" %s "
                          "--dump-dom \"file://$T/%s\"",
                          browser, geteuid() == 0 ? "--no-sandbox" : "", address);
    assert_has(document, "<script id=\"data\"");
    *strstr(document, "<script id=\"data\"") = '\0';
    return document;
}

Test(class, the_page_shows_markup_as_text) {
    put("noisy.sed",
        "1i #include <stdio.h>\n"
        "s/line < LINES/line < LINES - 1/\n"
        "/^char winner/a puts(\"</script><img src=x onerror=document.title=1><!--\");\n");
    must("set -e; for name in '<img src=y>' plain; do mkdir -p \"$T/in/$name\";"
         "  sed -f \"$T/noisy.sed\" reference/base3/base3.c >\"$T/in/$name/base3.c\"; done;"
         "cp -r reference/base3 \"$T/in/right\"; mkdir \"$T/in/absent\"; cd \"$T\";"
         "\"$B/tttcourse\" --submissions in --out out base3/winner");
    /* A second script presses the heading "Score" twice, as a reader would. */
    put("out/pressed.html",
        format("%s<script>for (const _ of [1, 2]) document.querySelectorAll('th button')[1].click()"
               "</script>",
               get("out/index.html")));
    const char *page = rendered("out/pressed.html#student-1");

    assert_lacks(page, "<img");
    assert_has(page, "<title>Class results</title>");
    assert_has(page, "<a href=\"#student-1\">&lt;img src=y&gt;</a>");
    assert_has(page, "open=\"\"");
    assert_has(page, "&lt;/script&gt;&lt;img src=x onerror");
    assert_has(page, "<h3>2 students<code>winner</code></h3>");
    assert_has(page, "The board &quot;OOX X X  &quot;");
    assert_has(page, "<span>33%</span>");
    assert_has(page, "<tbody id=\"ungraded\"><tr><td><a href=\"#student-2\">absent</a>");
    assert_has(page, "<tbody id=\"graded\"><tr><td><a href=\"#student-4\">right</a>");
}
