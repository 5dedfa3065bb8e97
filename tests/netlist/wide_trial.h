/* A wide search with short epochs, on one rank and one thread. */
#pragma once
#include "netlist/wide.h"
#include "netlist/wide_state.h"
#include "netlists.h"

struct wide_trial {
    struct ranks *ranks;
    struct wide_search *search;
};

struct search_settings brief_settings(const char *gates);

struct wide_trial wide_trial_open(const struct circuit *netlist,
                                  const struct search_settings *settings);
void wide_trial_close(struct wide_trial *trial);
void wide_trial_advance(struct wide_trial *trial, unsigned epochs);

void assert_same_search(const struct wide_trial *a, const struct wide_trial *b);
