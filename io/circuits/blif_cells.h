/* Writes a frame's cells as BLIF's .latch, .subckt and .gate. */
#pragma once
#include "io/circuits/listing.h"

/* Refuses cells that BLIF cannot express. */
bool blif_check_cells(const struct frame *frame, const struct name_rules *rules, struct error *err);
void blif_write_cells(const struct listing *listing, const struct name_rules *rules);
