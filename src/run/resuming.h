/* Finds the checkpoint to resume from, and makes sure that it is a run on the same spec. */
#pragma once
#include "core/warning.h"
#include "io/checkpoint/checkpoint.h"
#include "run/paths.h"

/* Loads the record if there is a checkpoint. `file` is then one of the two paths, or else NULL. */
bool resume_load(struct checkpoint *record, const struct checkpoint_paths *paths, const char **file,
                 struct warner warner, struct error *err);
/* Refuses a table whose rows differ from the record's. */
bool resume_match_table(const struct checkpoint *record, const char *file,
                        const struct table *table, struct error *err);
/* Refuses a netlist whose gates differ from the record's. */
/* Of a table that matches, and has weights. */
bool resume_match_weights(const struct checkpoint *record, const char *file,
                          const struct table *table, struct error *err);
bool resume_match_netlist(const struct checkpoint *record, const char *file,
                          const struct circuit *netlist, struct error *err);
/* Refuses a technology that differs from the record's library, or is none where it needs one. */
bool resume_match_technology(const struct checkpoint *record, const char *file,
                             const struct technology *technology, struct error *err);
/* Once nothing else can refuse the run: moves damaged files out of the way of the next save. */
bool resume_clear_way(const struct checkpoint_paths *paths, const char *file, struct warner warner,
                      struct error *err);
