/* What a probe is sent. */
#include "run/run.h"
#include "table/table.h"
#include "tests/support.h"

static bool is_sent(const AssignmentCases *cases, size_t function, const char *bytes) {
    ProbeRequest request = {cases, function,
                            .selection = select_cases(0, cases->functions[function].count)};
    Text sent;
    cr_assert(read_descriptor(exchange_write(&(ProbeSetup){0}, &request).descriptor, &sent));
    return memmem(sent.bytes, sent.size, bytes, strlen(bytes)) != NULL;
}

Test(exchange, a_run_without_hidden_cases_is_sent_none_of_their_values) {
    const AssignmentSpec *base3 = spec_named("base3");
    size_t get_move = spec_known_function(base3, "get_move");
    AssignmentCases *all = tables_load(base3, "cases/base3", TABLES_VISIBLE);
    const char hidden[] = "222222222"; /* no game reaches it, so the public table lacks it */
    cases_add(all, get_move, cases_add_row(all, HIDDEN_FILE, 1, NULL, NULL),
              &(Value){hidden, sizeof hidden}, &(Value){&(int64_t){9}, sizeof(int64_t)}, 1);
    all->functions[get_move].hidden_count = 1;

    cr_assert(is_sent(all, get_move, hidden));
    cr_assert(is_sent(cases_without_hidden(all), get_move, "210000000"));
    cr_assert_not(is_sent(cases_without_hidden(all), get_move, hidden));
}
