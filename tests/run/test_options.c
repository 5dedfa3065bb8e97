#include "tests/core/specimens.h"

#include "core/history.h"
#include "core/memory.h"
#include "mpi/transport.h"
#include "run/duration.h"
#include "run/options.h"
#include "search/settings.h"

#include <glib.h>

static void set(struct options *options, enum option_id id, const char *text)
{
    struct error err;
    assert_true(option_set(options, id, text, &err));
}

static void durations_are_read_or_refused(void **state)
{
    (void)state;
    static const struct {
        const char *text;
        double seconds;
    } good[] = {{"30", 30},    {"30s", 30},  {"0.5", 0.5},      {".5m", 30},
                {"5m", 300},   {"2h", 7200}, {"1:30:00", 5400}, {"90:05", 5405},
                {"1d", 86400}, {"010", 10},  {"0", 0},          {"2-01:00:30", 176430}};
    static const char *const bad[] = {"",    "-1",   "5ms", "1e3", "nan",     "inf",  "0x10",
                                      "1:5", "1:60", "s",   "5 m", "1:2:3:4", "30\n", "\xff"};
    struct error err;
    double seconds = 0;
    for (size_t n = 0; n < COUNT_OF(good); n++) {
        assert_true(duration_parse(good[n].text, &seconds, &err));
        assert_true(seconds == good[n].seconds);
    }
    for (size_t n = 0; n < COUNT_OF(bad); n++)
        assert_false(duration_parse(bad[n], &seconds, &err));
}

static char *example_value(const struct option_row *row)
{
    if (row->type == TYPE_choice)
        return g_strdup(strrchr(row->choices, '|') + 1);
    if (row->type == TYPE_tuning)
        return g_strdup("starts=1");
    if (row->type == TYPE_count || row->type == TYPE_wide)
        return g_strdup_printf("%" G_GUINT64_FORMAT, row->high);
    return g_strdup(row->type == TYPE_flag ? "true" : "1.25s");
}

static void every_value_survives_as_text(void **state)
{
    (void)state;
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        assert_int_equal(option_find(option_table[id].name), id);
        g_autofree char *given = example_value(&option_table[id]);
        struct options options = options_default();
        set(&options, id, given);
        struct options copy = options_copy(&options);
        options_free(&options);
        g_autofree char *text = option_value_text(&copy, id);
        assert_string_equal(text, given);
        assert_true(copy.given[id]);
        options_free(&copy);
    }
}

static void choices_follow_their_enums(void **state)
{
    (void)state;
    struct options options = options_default();
    set(&options, OPTION_START, "expansion");
    set(&options, OPTION_TOPOLOGY, "None");
    set(&options, OPTION_TRANSPORT, "nccl");
    set(&options, OPTION_DEVICE, "cpu");
    assert_int_equal(options.start, START_EXPANSION);
    assert_int_equal(options.topology, TOPOLOGY_NONE);
    assert_int_equal(options.transport, TRANSPORT_NCCL);
    assert_int_equal(options.device, USE_CPU);
    options_free(&options);
}

static void the_repeat_command_is_safe_for_a_shell(void **state)
{
    (void)state;
    struct options options = options_default();
    options.operands[0] = "-it's $HOME.pla";
    set(&options, OPTION_GATES, "and,not");
    set(&options, OPTION_SIGNED, "yes");
    set(&options, OPTION_OUTPUT, "best.v");
    set(&options, OPTION_THREADS, "2");
    set(&options, OPTION_TIME, "5m");
    options.islands = 12;
    g_autofree char *command = options_repeat_command(&options, 40);
    assert_string_equal(command, "evogate run './-it'\\''s $HOME.pla' --gates and,not --signed "
                                 "--seed 1 --islands 12 --epochs 40");
    options_free(&options);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(durations_are_read_or_refused),
                                       cmocka_unit_test(every_value_survives_as_text),
                                       cmocka_unit_test(choices_follow_their_enums),
                                       cmocka_unit_test(the_repeat_command_is_safe_for_a_shell)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
