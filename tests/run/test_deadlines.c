/* Steps whose deadline has passed before they begin, so that no test depends on a speed. */
#include "tests/run/driver.h"

#include "core/clock.h"

#include <string.h>

/* A table in a file needs no building, so the first step that can be stopped is the starts. */
static const char table_file[] = "table.truth";
static const char saved[] = "walltime 1h epochs 4 checkpoint run.h5 output best.blif";

static void write_table(void)
{
    struct design design;
    struct error err;
    assert_true(design_read(&design, "multiplier:3", &(struct read_options){0}, &err));
    assert_true(table_write(&design.table, table_file, &(struct write_options){0}, &err));
    design_free(&design);
}

static GBytes *contents(const char *path)
{
    char *bytes = NULL;
    size_t size = 0;
    assert_true(g_file_get_contents(path, &bytes, &size, NULL));
    return g_bytes_new_take(bytes, size);
}

/* Takes the steps, then puts the walltime in the past and lets the run end. */
static struct run *overrun(struct ranks *ranks, const char *spec, int steps, uint64_t epochs)
{
    struct run *run = small_run(ranks, spec, saved);
    struct error err;
    for (int step = 0; step < steps; step++)
        assert_int_equal(run_step(run, NULL, &err), RUN_GOING);
    run_backdate(run, clock_seconds() - 7200);
    struct hearing hearing = hearing_new();
    solve(run, &hearing);
    const struct run_facts *facts = run_facts(run);
    assert_int_equal(facts->stop, STOP_WALLTIME);
    assert_true(facts->unfinished);
    assert_int_equal(facts->record->epochs, epochs);
    assert_int_equal(strstr(hearing.warnings->str, "too short for one epoch") != NULL, steps < 2);
    hearing_free(&hearing);
    return run;
}

static void assert_resumes_as_if_unbroken(struct ranks *ranks)
{
    struct run *resumed = small_run(ranks, table_file, saved);
    struct run *whole = small_run(ranks, table_file, "epochs 4");
    solve(resumed, NULL);
    solve(whole, NULL);
    assert_non_null(run_facts(resumed)->resumed_file);
    assert_same_best(resumed, whole);
    assert_null(strstr(run_facts(resumed)->record->command, "--tune"));
    run_destroy(whole);
    run_destroy(resumed);
}

static void a_dropped_epoch_changes_nothing(void **state)
{
    write_table();
    struct run *run = overrun(*state, table_file, 3, 2);
    assert_true(run_facts(run)->best_is_written);
    run_destroy(run);
    assert_resumes_as_if_unbroken(*state);
}

static void a_dropped_first_epoch_leaves_the_starts(void **state)
{
    write_table();
    struct run *run = overrun(*state, table_file, 1, 0);
    assert_true(run_facts(run)->best_is_written);
    run_destroy(run);
    assert_resumes_as_if_unbroken(*state);
}

static void stopped_starts_leave_a_checkpoint_and_their_count(void **state)
{
    write_table();
    struct run *run = overrun(*state, table_file, 0, 0);
    assert_true(run_facts(run)->saved);
    assert_true(g_str_has_suffix(run_facts(run)->record->command, " --tune starts=0 --epochs 0"));
    run_destroy(run);
    assert_resumes_as_if_unbroken(*state);
}

static void a_resume_stopped_in_its_starts_reports_the_checkpoint(void **state)
{
    write_table();
    struct run *first = overrun(*state, table_file, 3, 2);
    g_autoptr(GBytes) checkpoint = contents("run.h5"), best = contents("best.blif");
    assert_int_equal(remove("best.blif"), 0);
    struct run *second = overrun(*state, table_file, 0, 2);
    assert_same_best(first, second);
    g_autoptr(GBytes) checkpoint_after = contents("run.h5"), best_after = contents("best.blif");
    assert_true(g_bytes_equal(checkpoint, checkpoint_after));
    assert_true(g_bytes_equal(best, best_after));
    assert_false(g_file_test("run.h5.prev", G_FILE_TEST_EXISTS));
    run_destroy(second);
    run_destroy(first);
}

static void a_table_that_is_not_built_leaves_nothing(void **state)
{
    struct run *run = overrun(*state, "multiplier:3", 0, 0);
    assert_null(run_best(run));
    assert_false(run_facts(run)->saved);
    assert_false(g_file_test("run.h5", G_FILE_TEST_EXISTS));
    run_destroy(run);

    run = small_run(*state, "multiplier:3", "walltime 1");
    run_backdate(run, clock_seconds() - 7200);
    struct error err;
    assert_false(run_solve(run, NULL, &err));
    assert_non_null(strstr(err.message, "no circuit met the goal"));
    run_destroy(run);
}

static void a_request_outlasts_the_step_that_it_came_in(void **state)
{
    write_table();
    struct run *run = small_run(*state, table_file, "epochs 0 checkpoint run.h5");
    run_ask(run, RUN_ASK_STOP);
    g_usleep(300000); /* the quarter second that a step is given */
    solve(run, NULL);
    assert_int_equal(run_facts(run)->stop, STOP_SIGNAL);
    assert_false(run_facts(run)->search->status.prepared);
    run_destroy(run);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(a_dropped_epoch_changes_nothing),
        IN_FOLDER(a_dropped_first_epoch_leaves_the_starts),
        IN_FOLDER(stopped_starts_leave_a_checkpoint_and_their_count),
        IN_FOLDER(a_resume_stopped_in_its_starts_reports_the_checkpoint),
        IN_FOLDER(a_table_that_is_not_built_leaves_nothing),
        IN_FOLDER(a_request_outlasts_the_step_that_it_came_in)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
