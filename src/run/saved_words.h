/* The searches that have no table keep their state in the record as 32-bit words, of which the
 * first is a version. */
#pragma once
#include "run/method.h"

/* Collective. Gives every rank rank 0's words, and `shared` its counts. False if the run is new. */
bool share_saved_words(const struct method_setup *setup, const struct resumption *saved,
                       struct search_status *shared);

/* Collective. The file has passed its checksums, so words that the search has refused, for the
 * reason `why`, are another version's. Warns, and gives every rank the saved champion instead. */
bool share_saved_champion(const struct method_setup *setup, const struct error *why,
                          struct saved_champion *best, struct error *err);

/* On rank 0. The record takes over the words, and is written as in method.save. */
void save_words(struct checkpoint *record, uint32_t *words, size_t count, const char *path,
                const char *previous, struct failure *failure);
