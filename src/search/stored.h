/* The search's state as a checkpoint stores it: field by field, low byte first. No struct's layout
 * matters here, but the fields' order and widths are those of SEARCH_STATE_VERSION. */
#pragma once
#include "search/archipelago.h"

#include <glib.h>

GByteArray *store_archipelago(const struct archipelago *archipelago, unsigned islands);
/* False if the size is wrong. What it loads is still to be validated. */
bool load_archipelago(struct archipelago *archipelago, unsigned islands, const void *bytes,
                      size_t size);

GByteArray *store_record(const struct problem *problem, const uint32_t *record);
/* A new record that the kernels can safely work on, or NULL. */
uint32_t *load_record(const struct problem *problem, const void *bytes, size_t size);
