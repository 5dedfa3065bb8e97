/* Reads an operand that may be a table, a circuit, a built-in or a checkpoint. */
#pragma once
#include "io/checkpoint/checkpoint.h"
#include "io/formats.h"

/* A checkpoint gives its table, unless it is wide, and its best circuit, if it has one yet. That
 * keeps its cells if they are the reading's technology's. */
bool source_read(struct design *design, const char *source, const struct read_options *reading,
                 struct error *err);
/* By its extension alone, as --format describes another operand. Refuses a mere table. */
bool source_read_circuit(struct design *design, const char *source, const char *top,
                         const struct technology *technology, struct warner warner,
                         struct error *err);

/* Also gives the run's goal, and checks its best circuit against that. Nothing to free on failure;
 * else the run and the goal, whose technology it borrows. */
bool source_read_checkpoint(struct checkpoint *run, struct goal *goal, const char *path,
                            struct error *err);
/* Moves the table, the best circuit and the frame out of a checkpoint. */
struct design design_from_checkpoint(struct checkpoint *run);

/* Refuses a design that has no circuit. */
bool design_need_circuit(const struct design *design, const char *source, struct error *err);

/* design_need_table, with the source's name in a refusal. */
enum outcome source_need_table(struct design *design, const char *source,
                               const struct deadline *deadline, struct error *err);

/* Refuses an output path that holds a checkpoint, which may be days of work. */
bool spare_checkpoint(const char *path, struct error *err);
