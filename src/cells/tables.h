/* Functions of up to six inputs, as struct cell has them. */
#pragma once
#include "core/network.h"

#include <stddef.h>

/* The cell's function of nodes 1 to 6, which are its only operands but for the constant. */
uint64_t function_of_wiring(const struct cell *cell);
uint64_t with_inverted_inputs(uint64_t function, uint32_t inputs);
/* The inputs that it depends on. */
uint32_t count_support(uint64_t function);

/* The same LUT with no operand that is constant, repeated or of no account. */
struct cell tidy_lut(struct cell lut);
/* The same function in such LUTs, none of which is a wire or a constant. */
struct network tidy_luts(const struct network *network);

/* Each input's column of a full table, in a row. */
void fill_input_columns(uint64_t *columns, uint32_t inputs);
/* The column of each node, given those of the inputs. The caller frees them. */
uint64_t *simulate_network(const struct network *network, const uint64_t *inputs, size_t words);
