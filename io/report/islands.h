/* The report's picture of the islands, as one SVG element. */
#pragma once
#include "io/checkpoint/checkpoint.h"

#include <stdio.h>

/* Needs a frame. */
void draw_islands(FILE *out, const struct checkpoint *run);
