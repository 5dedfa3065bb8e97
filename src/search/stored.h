/* The search's state as a checkpoint stores it: field by field, low byte first. No struct's layout
 * matters here, but the fields' order and widths are those of SEARCH_STATE_VERSION. */
#pragma once
#include "search/archipelago.h"
#include "search/sweeper.h"

#include <glib.h>

/* What the ranks share. */
struct shared_state {
    struct archipelago *archipelago;
    unsigned islands;
    struct sweepers *sweepers; /* NULL for version 1, which has none */
    const struct ports *ports;
};

GByteArray *store_shared_state(struct shared_state state);
/* Into sweepers that hold nothing. False if the size is wrong or a circuit is not well formed. The
 * rest is still to be validated. */
bool load_shared_state(struct shared_state state, const void *bytes, size_t size);

/* A circuit of AND and XOR gates. Loading leaves one to free, even if it fails. */
GByteArray *store_nodes(const struct circuit *nodes);
bool load_nodes(struct circuit *nodes, const struct ports *ports, const void *bytes, size_t size);

GByteArray *store_record(const struct problem *problem, const uint32_t *record);
/* A new record that the kernels can safely work on, or NULL. */
uint32_t *load_record(const struct problem *problem, const void *bytes, size_t size);
