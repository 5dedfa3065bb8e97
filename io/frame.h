/* A frame is all of a netlist that is not combinational logic: the model's name, the exact ports,
 * and the flip-flops, latches and unknown cells. The logic is a circuit whose inputs are the real
 * ones and then the cells' outputs, and whose outputs are the real ones and then the cells' inputs.
 * Any circuit with the same numbers of ports can be written in the frame; frame_fits_format, in
 * formats.h, says to which files. */
#pragma once
#include "core/error.h"
#include "core/ports.h"

#include <stddef.h>

struct frame;

void frame_free(struct frame *frame); /* takes NULL */
/* How many flip-flops, latches and unknown cells pass through; 0 for NULL. */
size_t frame_cells(const struct frame *frame);

/* A versioned string of bytes, for checkpoints; free it. */
void *frame_pack(const struct frame *frame, size_t *size);
/* Refuses bytes that are damaged, or that are not for a circuit with so many ports. */
bool frame_unpack(struct frame **frame, const void *bytes, size_t size, const struct ports *ports,
                  struct error *err);
