/* The way from a file of rows to a design. */
#pragma once
#include "io/codec.h"
#include "io/tables/cubes.h"

typedef bool cube_reader(struct cubes *cubes, struct text *text, const struct read_options *options,
                         struct error *err);
/* Runs `read` on zeroed cubes, which it initialises and fills. The design gets a full table if the
 * inputs allow one, else a listed one. */
bool read_through_cubes(cube_reader *read, struct design *design, struct text *text,
                        const struct read_options *options, struct error *err);
