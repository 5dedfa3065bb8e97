/* Drives runs through the library alone. */
#pragma once
#include "tests/core/specimens.h"

#include "run/facts.h"
#include "run/run.h"

#include <glib.h>

/* cmocka fixtures: a test runs in an empty folder, with one rank as its state. */
int enter_folder(void **state);
int leave_folder(void **state);
#define IN_FOLDER(test) cmocka_unit_test_setup_teardown(test, enter_folder, leave_folder)

/* A small run on the CPU. `options` is "name value name value...". */
struct run *small_run(struct ranks *ranks, const char *spec, const char *options);

/* What a listener has heard. Free it with hearing_free. */
struct hearing {
    unsigned progress;
    unsigned stop_at; /* the progress event to answer with false, from 1; 0 for none */
    GString *warnings, *output;
};

struct hearing hearing_new(void);
void hearing_free(struct hearing *hearing);
bool hear(const struct run_event *event, void *hearing);

void solve(struct run *run, struct hearing *hearing);
void assert_same_best(struct run *one, struct run *other);
