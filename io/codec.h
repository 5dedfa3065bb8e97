/* What the reader and the writer of a format look like. Their callers open the files and put the
 * path before messages. */
#pragma once
#include "io/design.h"
#include "io/replacement.h"
#include "io/text.h"

/* `design` starts zeroed. Set has_table or has_circuit, and perhaps the frame; after a
 * failure the caller frees them. */
typedef bool format_reader(struct design *design, struct text *text,
                           const struct read_options *options, struct error *err);
typedef bool table_writer(const struct table *table, const struct replacement *file,
                          const struct write_options *options, struct error *err);
typedef bool circuit_writer(const struct circuit *circuit, const struct replacement *file,
                            const struct write_options *options, struct error *err);

/* Refuses what the format cannot hold of options->frame. `circuit` is NULL before there is one. A
 * writer gets a frame only if it has passed this, and must then keep its names and its cells. */
typedef bool frame_checker(const struct circuit *circuit, const struct write_options *options,
                           struct error *err);

/* Passes "FILE: message" to options->warner. */
PRINTF_LIKE(3)
void warn_about(const struct text *text, const struct read_options *options, const char *format,
                ...);
