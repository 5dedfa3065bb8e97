/* Circuits that compute one function in different ways. */
#pragma once
#include "tests/core/specimens.h"

/* Appends the gates of `source`, which has only AND and XOR, each in a form picked at random.
 * Writes the literals of its outputs. */
void append_disguised(struct circuit *circuit, const struct circuit *source, uint64_t *seed,
                      uint32_t *outputs);
struct circuit disguised(const struct circuit *source, uint64_t *seed);

/* The low half of the product of two numbers. Swapping them is very hard for SAT to see through. */
struct circuit product_circuit(unsigned bits, bool swapped);

/* A gate that is 1 for just one value of the first `count` inputs: that of needle_bit. */
uint32_t add_needle(struct circuit *circuit, unsigned count);
bool needle_bit(unsigned input);
