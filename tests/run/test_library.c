#include "tests/run/driver.h"

#include "core/memory.h"
#include "io/checkpoint/read.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void bad_options_are_refused(void **state)
{
    static const char *const bad[][3] = {
        {"sead", "1", "no option 'sead'"},      {"json", "true", "no option 'json'"},
        {"bench", "true", "no option 'bench'"}, {"seed", "-1", "--seed: '-1'"},
        {"time", "soon", "not a duration"},     {"tune", "luck=1", "no constant 'luck'"}};
    struct run *run = small_run(*state, "adder:2", "");
    struct error err;
    for (size_t n = 0; n < COUNT_OF(bad); n++) {
        assert_false(run_set(run, bad[n][0], bad[n][1], &err));
        assert_int_equal(err.kind, ERROR_INPUT);
        assert_non_null(strstr(err.message, bad[n][2]));
    }
    assert_int_equal(run_step(run, NULL, &err), RUN_GOING);
    assert_false(run_set(run, "seed", "2", &err));
    assert_false(run_save(run, &err));
    run_destroy(run);
}

static void a_run_that_cannot_start_keeps_saying_why(void **state)
{
    struct run *runs[] = {run_create(*state), small_run(*state, "adder:2", "gates maybe")};
    static const char *const causes[] = {"\"spec\"", "maybe"};
    for (size_t n = 0; n < COUNT_OF(runs); n++) {
        for (int step = 0; step < 2; step++) {
            struct error err = {0};
            assert_int_equal(run_step(runs[n], NULL, &err), RUN_FAILED);
            assert_non_null(strstr(err.message, causes[n]));
        }
        assert_null(run_best(runs[n]));
        run_destroy(runs[n]);
    }
}

static void steps_are_the_starts_and_then_epochs(void **state)
{
    struct run *run = small_run(*state, "multiplier:3", "epochs 3");
    struct run *whole = small_run(*state, "multiplier:3", "epochs 3");
    struct error err;
    assert_null(run_best(run));
    for (uint64_t epoch = 0; epoch <= 4; epoch++) {
        assert_int_equal(run_step(run, NULL, &err), epoch < 3 ? RUN_GOING : RUN_ENDED);
        const struct circuit *best = run_best(run);
        const struct run_facts *facts = run_facts(run);
        assert_int_equal(facts->record->epochs, MIN(epoch, 3));
        assert_true(circuit_meets(best, &facts->record->table, &facts->settings->goal, &err));
    }
    solve(whole, NULL);
    assert_same_best(run, whole);
    run_destroy(whole);
    run_destroy(run);
}

static void the_listener_stops_a_run(void **state)
{
    struct run *run = small_run(*state, "multiplier:3", "time 1h");
    struct hearing hearing = hearing_new();
    hearing.stop_at = 3;
    solve(run, &hearing);
    assert_int_equal(run_facts(run)->stop, STOP_INTERRUPT);
    assert_int_equal(run_facts(run)->record->epochs, 2);
    hearing_free(&hearing);
    run_destroy(run);
}

static void a_saved_run_goes_on_as_if_unbroken(void **state)
{
    struct run *first = small_run(*state, "multiplier:4", "epochs 6 seed 5 checkpoint run.h5");
    struct error err;
    for (int step = 0; step < 3; step++)
        assert_int_equal(run_step(first, NULL, &err), RUN_GOING);
    assert_true(run_save(first, &err));
    run_destroy(first);
    struct run *second = small_run(*state, "multiplier:4", "checkpoint run.h5");
    struct run *whole = small_run(*state, "multiplier:4", "epochs 6 seed 5");
    solve(second, NULL);
    solve(whole, NULL);
    assert_int_equal(run_facts(second)->resumed_epoch, 2);
    assert_same_best(second, whole);
    run_destroy(whole);
    run_destroy(second);
}

static void a_request_to_save_is_met_after_the_step(void **state)
{
    struct run *run = small_run(*state, "adder:2", "time 1h checkpoint run.h5");
    struct error err;
    assert_int_equal(run_step(run, NULL, &err), RUN_GOING);
    assert_false(checkpoint_recognize("run.h5"));
    run_ask(run, RUN_ASK_SAVE);
    assert_int_equal(run_step(run, NULL, &err), RUN_GOING);
    assert_true(checkpoint_recognize("run.h5"));
    run_destroy(run);
}

static void *solve_on_thread(void *run)
{
    struct error err;
    return run_solve(run, NULL, &err) ? run : NULL;
}

static void runs_on_two_threads_equal_the_same_runs_alone(void **state)
{
    static const char *const specs[] = {"multiplier:4", "adder:4"};
    static const char *const options[] = {"epochs 8 seed 2", "epochs 12 gates nand threads 2"};
    struct run *runs[2];
    GThread *threads[2];
    for (int n = 0; n < 2; n++)
        runs[n] = small_run(*state, specs[n], options[n]);
    for (int n = 0; n < 2; n++)
        threads[n] = g_thread_new("run", solve_on_thread, runs[n]);
    for (int n = 0; n < 2; n++)
        assert_non_null(g_thread_join(threads[n]));
    for (int n = 0; n < 2; n++) {
        struct run *alone = small_run(*state, specs[n], options[n]);
        solve(alone, NULL);
        assert_same_best(runs[n], alone);
        run_destroy(alone);
        run_destroy(runs[n]);
    }
}

static void warnings_and_dashes_are_events_and_nothing_is_printed(void **state)
{
    assert_true(g_file_set_contents("rows.bits", "00 0\n01 1\n10 1\n", -1, NULL));
    struct run *run = small_run(*state, "rows.bits", "epochs 1 log - output - checkpoint run.h5");
    struct hearing hearing = hearing_new();
    struct error err;
    fflush(NULL);
    const int out = dup(STDOUT_FILENO), errors = dup(STDERR_FILENO);
    const int printed = open("printed", O_WRONLY | O_CREAT, 0600);
    if (out < 0 || errors < 0 || printed < 0)
        abort();
    dup2(printed, STDOUT_FILENO);
    dup2(printed, STDERR_FILENO);
    const bool ok = run_solve(run, &(struct run_listener){hear, &hearing}, &err);
    run_destroy(run);
    fflush(NULL);
    dup2(out, STDOUT_FILENO);
    dup2(errors, STDERR_FILENO);
    assert_true(ok);
    assert_int_equal(lseek(printed, 0, SEEK_END), 0);
    assert_non_null(strstr(hearing.warnings->str, "rows.bits: rows not listed"));
    assert_non_null(strstr(hearing.output->str, ".model"));
    assert_non_null(strstr(hearing.output->str, "{\"event\":\"stop\""));
    close(printed);
    close(errors);
    close(out);
    hearing_free(&hearing);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        IN_FOLDER(bad_options_are_refused),
        IN_FOLDER(a_run_that_cannot_start_keeps_saying_why),
        IN_FOLDER(steps_are_the_starts_and_then_epochs),
        IN_FOLDER(the_listener_stops_a_run),
        IN_FOLDER(a_saved_run_goes_on_as_if_unbroken),
        IN_FOLDER(a_request_to_save_is_met_after_the_step),
        IN_FOLDER(runs_on_two_threads_equal_the_same_runs_alone),
        IN_FOLDER(warnings_and_dashes_are_events_and_nothing_is_printed)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
