/* A search on one rank and one thread, with all that must outlive it. */
#pragma once
#include "search/batch.h"
#include "search/saving.h"
#include "tests/core/specimens.h"

struct trial {
    struct search_settings settings;
    struct device device;
    struct ranks *ranks;
    struct transport *transport;
    struct batch *batch;
    struct instance *instance;
};

enum { SKIPPED = 77 };

/* One CPU thread or, if the test was given an argument, the first GPU. False if there is none. */
bool open_test_device(int argc, char **argv, struct device *device);

struct table multiplier_table(unsigned bits);
/* For xaig, with neither migration nor global selection. */
struct search_settings quiet_settings(unsigned islands, unsigned population);

void trial_open(struct trial *trial, const struct table *table,
                const struct search_settings *settings);
/* With no instance. */
void trial_open_empty(struct trial *trial, const struct device *device);
struct instance *add_prepared(struct batch *batch, const struct table *table,
                              const struct search_settings *settings, const struct circuit *from);
void trial_close(struct trial *trial);
void trial_advance(struct trial *trial, unsigned epochs);

void assert_same_champion(const struct champion *a, const struct champion *b);
