/* Keeps a run's record in step with its search: the champions, and when each changed. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "run/method.h"

struct history {
    struct checkpoint *record;
    bool has_looked;
    uint64_t revisions[MAX_LEVELS]; /* of the champions, as last recorded */
};

/* Each takes what it is given. The record's circuits get its port names, which may be new. */
void history_set_table(struct checkpoint *record, struct table table);
void history_set_netlist(struct checkpoint *record, struct circuit netlist);
/* Gives the record the run's sizes and technology, and a new one its levels, none of which has a
 * circuit yet. */
void history_begin(struct history *history, struct checkpoint *record,
                   const struct search_settings *settings, unsigned ranks);
/* Copies the texts that describe a save. */
void history_label(struct checkpoint *record, const char *spec, const char *command,
                   const char *device, const char *stop);
/* Returns a bit for each level whose champion it has taken anew; at first, all that have one. */
unsigned history_update(struct history *history, const struct search_view *view);
/* The same bits for the champions that the record has. */
unsigned history_found_levels(const struct history *history);

/* Where a level stands now. */
struct milestone milestone_now(const struct checkpoint *record, unsigned level);
