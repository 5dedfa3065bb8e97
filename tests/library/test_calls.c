#include "calls.h"

#include <glib.h>
#include <glib/gstdio.h>
#include <math.h>
#include <setjmp.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

static struct evogate_error error;

static void assert_refused(bool ok, const char *cause)
{
    assert_false(ok);
    assert_int_equal(error.status, EVOGATE_BAD_INPUT);
    if (!strstr(error.message, cause))
        fail_msg("'%s' lacks '%s'", error.message, cause);
}

/* Frees the search. */
static evogate_result *solved(evogate *search)
{
    evogate_result *result = NULL;
    evogate_solve(search, &result, NULL);
    evogate_free(search);
    return result;
}

/* Frees the result. */
static char *blif_of(evogate_result *result)
{
    char *text = NULL;
    evogate_result_text(result, "blif", &text, NULL, NULL);
    evogate_result_free(result);
    return text;
}

static void mistakes_are_values(void **state)
{
    (void)state;
    evogate *search = evogate_new();
    evogate_result *result = (evogate_result *)search;
    assert_refused(evogate_set(search, "sead", "1", &error), "no option 'sead'");
    assert_refused(evogate_set(search, "time", "soon", &error), "not a duration");
    assert_refused(evogate_set(search, "output", "-", &error), "prints nothing");
    assert_refused(evogate_set_communicator(search, 0, &error), "MPI");
    assert_refused(evogate_solve(search, &result, &error), "0 were added");
    assert_null(result);
    assert_true(evogate_add_text(search, "bad.truth", "0110\n011\n", 9, &error));
    assert_refused(evogate_solve(search, &result, &error), "bad.truth: line 2");
    assert_refused(evogate_result_write(result, "a.v", NULL, &error), "no circuit");
    assert_false(evogate_solve(search, &result, NULL));
    evogate_free(search);
    assert_false(evogate_add(NULL, "adder:2", &error));
    assert_int_equal(error.status, EVOGATE_NO_MEMORY);

    search = search_for("adder:4", "max-depth 1 epochs 1", &error);
    assert_false(evogate_solve(search, &result, &error));
    assert_int_equal(error.status, EVOGATE_FAILED);
    assert_null(result);
    evogate_free(search);
}

static void a_result_is_read_evaluated_and_written(void **state)
{
    (void)state;
    static const char full_adder[] = "10010110\n11101000\n";
    evogate *search = search_for("", "target 5", &error);
    assert_true(evogate_add_text(search, "full.truth", full_adder, strlen(full_adder), &error));
    evogate_result *result = solved(search);
    assert_true(evogate_result_number(result, "gates") == 5);
    assert_true(evogate_result_number(result, "verified") == 1);
    assert_true(isnan(evogate_result_number(result, "stop")));
    assert_non_null(strstr(evogate_result_json(result), "\"stop\": \"target\""));

    const uint64_t inputs[] = {0xaa, 1, 0xcc, 1, 0xf0, 1}, expected[] = {0x96, 1, 0xe8, 1};
    uint64_t outputs[4];
    assert_true(evogate_result_evaluate(result, inputs, outputs, 2, &error));
    assert_memory_equal(outputs, expected, sizeof outputs);

    static const char *const formats[] = {"blif", "verilog", "aig", "svg"};
    for (size_t n = 0; n < G_N_ELEMENTS(formats); n++) {
        g_autofree char *text = NULL, *file = NULL;
        size_t text_size = 0, file_size = 0;
        assert_true(evogate_result_text(result, formats[n], &text, &text_size, &error));
        assert_true(evogate_result_write(result, "file", formats[n], &error));
        assert_true(g_file_get_contents("file", &file, &file_size, NULL));
        assert_int_equal(text_size, file_size);
        assert_memory_equal(text, file, file_size);
    }
    g_autofree char *table = NULL, *none = NULL;
    assert_true(evogate_result_write(result, "again.truth", NULL, &error));
    assert_true(g_file_get_contents("again.truth", &table, NULL, NULL));
    assert_string_equal(table, full_adder);
    assert_refused(evogate_result_text(result, "pla", &none, NULL, &error), "holds a table");
    assert_refused(evogate_result_write(result, "a.what", NULL, &error), "names no format");
    evogate_result_free(result);
}

struct listening {
    GThread *thread;
    int warnings;
};

static bool stop_after_an_epoch(const struct evogate_progress *progress, void *context)
{
    struct listening *listening = context;
    listening->thread = g_thread_self();
    listening->warnings += progress->warning && strstr(progress->warning, "rows not listed");
    return progress->epochs == 0 || progress->gates < 0;
}

static void the_callback_hears_warnings_and_stops_the_search(void **state)
{
    (void)state;
    struct listening listening = {0};
    evogate *search = search_for("", "time 1h", &error);
    assert_true(evogate_add_text(search, "rows.bits", "00 0\n01 1\n10 1\n", 15, &error));
    evogate_set_callback(search, stop_after_an_epoch, &listening);
    evogate_result *result = solved(search);
    assert_non_null(strstr(evogate_result_json(result), "\"stop\": \"interrupt\""));
    assert_int_equal(listening.warnings, 1);
    assert_ptr_equal(listening.thread, g_thread_self());
    evogate_result_free(result);
}

static evogate *_Atomic alarmed;

static void on_alarm(int number)
{
    (void)number;
    evogate_stop(alarmed); /* NOLINT(bugprone-signal-handler,cert-sig30-c,cert-msc54-cpp) */
}

static void a_signal_handler_stops_one_solving_only(void **state)
{
    (void)state;
    evogate_result *result = NULL;
    alarmed = search_for("multiplier:3", "time 1h", &error);
    signal(SIGALRM, on_alarm);
    ualarm(50000, 0);
    assert_true(evogate_solve(alarmed, &result, &error));
    evogate_result_free(result);
    assert_true(evogate_set(alarmed, "epochs", "20", &error));
    result = solved(alarmed);
    assert_true(evogate_result_number(result, "epochs") == 20);
    evogate_result_free(result);
}

static void *solve_to_blif(void *search)
{
    return blif_of(solved(search));
}

/* Each saves at every epoch, so that all meet in HDF5. */
static void searches_on_threads_equal_the_same_alone(void **state)
{
    (void)state;
    static const char *const cases[][2] = {{"multiplier:3", "epochs 8 threads 2"},
                                           {"adder:3", "epochs 8 gates lut3"},
                                           {"adder:20", "epochs 4"},
                                           {"adder:21", "epochs 4 gates aig"}};
    GThread *threads[G_N_ELEMENTS(cases)];
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        g_autofree char *options =
            g_strdup_printf("%s checkpoint %zu.h5 checkpoint-interval 0.001", cases[n][1], n);
        threads[n] = g_thread_new(NULL, solve_to_blif, search_for(cases[n][0], options, &error));
    }
    for (size_t n = 0; n < G_N_ELEMENTS(cases); n++) {
        g_autofree char *together = g_thread_join(threads[n]);
        g_autofree char *alone = solve_to_blif(search_for(cases[n][0], cases[n][1], &error));
        assert_true(together && alone);
        assert_string_equal(together, alone);
    }
}

static void a_batch_gives_the_same_results_again_from_its_folder(void **state)
{
    (void)state;
    enum { COUNT = 3 };
    evogate *search = search_for("adder:2 absent.pla adder:20", "epochs 2 output out", &error);
    evogate_result *first[COUNT], *again[COUNT];
    assert_true(evogate_solve_batch(search, first, &error));
    assert_true(evogate_solve_batch(search, again, &error));
    assert_true(evogate_result_number(first[1], "status") == EVOGATE_BAD_INPUT);
    for (int n = 0; n < COUNT; n++) {
        if (n != 1)
            assert_true(evogate_result_number(first[n], "seconds") > 0 &&
                        fabs(evogate_result_number(first[n], "seconds") -
                             evogate_result_number(again[n], "seconds")) < 1e-12);
        g_autofree char *one = blif_of(first[n]), *other = blif_of(again[n]);
        assert_true(n == 1 ? !one && !other : one && other);
        if (one && other) /* the size and the command; reading may reorder the gates */
            assert_memory_equal(one, other, strcspn(one, ":") + 80);
    }
    assert_true(isnan(evogate_result_number(NULL, "gates")));
    assert_string_equal(evogate_result_json(NULL), "{}");
    assert_true(evogate_set(search, "checkpoint", "run.h5", &error));
    assert_refused(evogate_solve_batch(search, NULL, &error), "no option 'checkpoint'");
    evogate_free(search);
}

static void remove_tree(const char *path)
{
    g_autoptr(GDir) listing = g_dir_open(path, 0, NULL);
    for (const char *name = NULL; listing && (name = g_dir_read_name(listing));) {
        g_autofree char *inner = g_build_filename(path, name, NULL);
        remove_tree(inner);
    }
    g_remove(path);
}

int main(void)
{
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    if (!folder || chdir(folder) != 0)
        return 1;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_values),
        cmocka_unit_test(a_result_is_read_evaluated_and_written),
        cmocka_unit_test(the_callback_hears_warnings_and_stops_the_search),
        cmocka_unit_test(a_signal_handler_stops_one_solving_only),
        cmocka_unit_test(searches_on_threads_equal_the_same_alone),
        cmocka_unit_test(a_batch_gives_the_same_results_again_from_its_folder)};
    const int failed = cmocka_run_group_tests(tests, NULL, NULL);
    remove_tree(folder);
    return failed;
}
