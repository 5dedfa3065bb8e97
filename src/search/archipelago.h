/* The attempts of an instance, and their lives: each is founded, grows until it is right, cools in
 * cycles of growing length, and makes way for another once it has stalled. */
#pragma once
#include "search/context.h"

enum { ASLEEP = 0xff }; /* in place of an island's attempt */

/* All that the ranks share and a checkpoint must keep, champions aside. */
struct archipelago {
    uint32_t num_attempts;
    uint32_t founded[MAX_LEVELS]; /* how many attempts each level has had */
    uint32_t has_walkers;         /* not before the first epoch */
    struct attempt attempts[MAX_ATTEMPTS];
    uint8_t *attempt_of; /* for each island of the instance, on any rank */
};

/* Sets up the attempts and deals the islands out to them. */
void found_archipelago(struct archipelago *archipelago, const struct context *context);
/* The same, for a run whose state is lost: each level's first attempt goes on from its champion. */
void found_archipelago_on_champions(struct archipelago *archipelago, const struct context *context);
/* Gives the record that a fresh attempt's walkers begin from. The caller frees it. */
uint32_t *plant_attempt(struct attempt *attempt, const struct context *context);
/* Moves every attempt on, by the census of the epoch that has just ended. */
void advance_attempts(struct archipelago *archipelago, const struct context *context);
/* How many islands each attempt should have awake. */
void share_islands(const struct archipelago *archipelago, const struct context *context,
                   uint32_t *shares);
