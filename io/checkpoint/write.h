/* Writes a checkpoint a block at a time, so that no rank holds all the populations. */
#pragma once
#include "io/checkpoint/blocks.h"
#include "io/checkpoint/checkpoint.h"

struct checkpoint_writer;

/* A failure at any step shows at the commit, so the ranks that send blocks need not hear of it. */
struct checkpoint_writer *checkpoint_begin(const struct checkpoint *checkpoint, const char *path);
void checkpoint_add_block(struct checkpoint_writer *writer, const struct population_block *block);
/* Once the new file is on the disk, the old one becomes `previous`. Frees the writer. */
bool checkpoint_commit(struct checkpoint_writer *writer, const char *previous, struct error *err);

/* The unfinished files beside `path`. To the holder of its lock, they are those of killed writers.
 * Free them with g_strfreev. */
char **checkpoint_leftovers(const char *path);
