/* The search's constants, settable by name. Names and defaults may change with the search. */
#pragma once
#include "core/error.h"
#include "search/tuning_list.h"

#include <stdint.h>

struct tuning {
#define AS_FIELD(name, ...) uint32_t name;
    TUNING_LIST(AS_FIELD)
#undef AS_FIELD
};

struct tuning_row {
    const char *name;
    uint32_t initial, low, high;
    const char *help;
};

enum { TUNING_ROWS = sizeof(struct tuning) / sizeof(uint32_t) };
extern const struct tuning_row tuning_table[TUNING_ROWS];
extern const struct tuning default_tuning;

/* `text` is "name=value", or several with commas between. Changes nothing if it refuses. */
bool tuning_set(struct tuning *tuning, const char *text, struct error *err);
/* What differs from the defaults, in the table's order and as tuning_set reads it; "" if nothing
 * does. The caller frees it. */
char *tuning_changes(const struct tuning *tuning);

/* The value of job.mix. */
uint64_t tuning_mix(const struct tuning *tuning, bool bounds_depth, uint32_t swap_odds);
