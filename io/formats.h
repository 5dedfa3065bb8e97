/* Tables and circuits in files. The extension picks the format unless one is named. */
#pragma once
#include "core/deadline.h"
#include "io/format.h"

/* `source` is a path or a built-in such as "adder:8". Messages name the file and the line. */
bool design_read(struct design *design, const char *source, const struct read_options *options,
                 struct error *err);
/* The same from memory. Frees the design if it fails. */
bool design_parse(struct design *design, const struct format *format, struct text *text,
                  const struct read_options *options, struct error *err);
/* Gives a design that has only a circuit its full table. If the frame has cells, that is the
 * table of the logic between them. Refuses too many inputs or outputs. */
enum outcome design_need_table(struct design *design, const struct deadline *deadline,
                               struct error *err);
void design_free(struct design *design);

/* What would be written to `path`. Refuses a format that is unknown or cannot be written. */
bool format_for_writing(const char *path, const struct write_options *options,
                        enum format_kind *kind, struct error *err);

/* Refuses a format that cannot hold the frame's cells or, under keep_names, its names. The frame
 * may be NULL. The writers check this too; ask first to spare a search. */
bool frame_fits_format(const struct frame *frame, const char *path,
                       const struct write_options *options, struct error *err);

/* Whether a network in options->technology is written to `path` cell for cell. Other formats
 * get two-input gates. False for an unknown format. */
bool format_keeps_cells(const char *path, const struct write_options *options);

/* Both replace the file atomically. */
bool table_write(const struct table *table, const char *path, const struct write_options *options,
                 struct error *err);
bool circuit_write(const struct circuit *circuit, const char *path,
                   const struct write_options *options, struct error *err);
