/* The options that a checkpoint keeps, and how a resumed run takes them on. */
#pragma once
#include "core/warning.h"
#include "io/checkpoint/checkpoint.h"
#include "run/options.h"

/* Replaces the record's settings. */
void options_store(const struct options *options, struct checkpoint *record);
/* Sets what was not given, and refuses what means something else, however it is spelled. */
bool options_adopt(struct options *options, const struct checkpoint *record, struct warner warner,
                   struct error *err);

/* Notes among the settings that the run was stopped with only `count` of its starts built. */
void store_starts_built(struct checkpoint *record, unsigned count);
bool starts_were_cut(const struct checkpoint *record);
/* If the record has that note, tunes the options to build as many, so that they repeat it. */
void options_limit_starts(struct options *options, const struct checkpoint *record);
