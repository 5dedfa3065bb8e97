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

struct table multiplier_table(unsigned bits);
/* For xaig, with neither migration nor global selection. */
struct search_settings quiet_settings(unsigned islands, unsigned population);

void trial_open(struct trial *trial, const struct table *table,
                const struct search_settings *settings);
void trial_close(struct trial *trial);
void trial_advance(struct trial *trial, unsigned epochs);
