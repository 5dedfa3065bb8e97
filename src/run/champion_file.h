/* A champion as a file, whose comment says how to repeat it. The caller has verified it. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "io/formats.h"
#include "run/options.h"

#include <glib.h>

/* The caller frees these two. The first is "37 gates, depth 15", or speaks of LUTs, or of cells,
 * area and delay. The technology may be NULL. */
char *size_text(struct circuit_size size, const struct technology *technology);
char *run_repeat_command(const struct options *options, uint64_t epochs); /* NULL if none does */

/* How a circuit would be written to `path`. */
struct write_options champion_writing(const struct options *options, const char *path,
                                      const char *comment);
bool champion_write(const struct checkpoint *record, unsigned level, const struct options *options,
                    const char *path, const struct deadline *patience, struct error *err);
/* Level 0 in memory; `format` is NULL for BLIF. Returns NULL on failure. */
GString *champion_text(const struct checkpoint *record, const struct options *options,
                       const char *format, struct error *err);
