#include "tests/run/driver.h"

#include <stdio.h>
#include <unistd.h>

int enter_folder(void **state)
{
    g_autofree char *folder = g_dir_make_tmp("evogate-XXXXXX", NULL);
    *state = ranks_alone();
    return folder ? chdir(folder) : -1;
}

int leave_folder(void **state)
{
    ranks_finish(*state);
    g_autofree char *folder = g_get_current_dir();
    g_autoptr(GDir) files = g_dir_open(folder, 0, NULL);
    for (const char *name; (name = g_dir_read_name(files));)
        remove(name);
    return chdir("..") || rmdir(folder);
}

struct run *small_run(struct ranks *ranks, const char *spec, const char *options)
{
    g_autofree char *all =
        g_strconcat("spec ", spec, " device cpu threads 1 islands 4 ", options, NULL);
    g_auto(GStrv) words = g_strsplit(g_strstrip(all), " ", -1);
    struct run *run = run_create(ranks);
    struct error err;
    for (char **word = words; *word; word += 2)
        assert_true(run_set(run, word[0], word[1], &err));
    return run;
}

struct hearing hearing_new(void)
{
    return (struct hearing){.warnings = g_string_new(""), .output = g_string_new("")};
}

void hearing_free(struct hearing *hearing)
{
    g_string_free(hearing->warnings, TRUE);
    g_string_free(hearing->output, TRUE);
}

bool hear(const struct run_event *event, void *hearing)
{
    struct hearing *heard = hearing;
    if (event->kind == RUN_WARNING || event->kind == RUN_OUTPUT)
        g_string_append_len(event->kind == RUN_WARNING ? heard->warnings : heard->output,
                            event->text, (gssize)event->size);
    return event->kind != RUN_PROGRESS || ++heard->progress != heard->stop_at;
}

void solve(struct run *run, struct hearing *hearing)
{
    struct error err;
    if (!run_solve(run, hearing ? &(struct run_listener){hear, hearing} : NULL, &err))
        assert_string_equal(err.message, "no error");
}

void assert_same_best(struct run *one, struct run *other)
{
    const struct circuit *a = run_best(one), *b = run_best(other);
    assert_true(a && b);
    assert_int_equal(a->num_gates, b->num_gates);
    assert_memory_equal(a->gates, b->gates, a->num_gates * sizeof *a->gates);
    assert_memory_equal(a->outputs, b->outputs, a->ports.num_outputs * sizeof *a->outputs);
    assert_int_equal(run_facts(one)->record->moves, run_facts(other)->record->moves);
}
