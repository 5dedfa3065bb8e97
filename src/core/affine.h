/* A circuit of XORs and inverters computes an affine function, which its values on the *basis rows*
 * determine: row k has a 1 at input k alone, and the row after the last of these is all 0. */
#pragma once
#include "core/circuit.h"

#include <stddef.h>

/* Whether it has only XOR, XNOR and NOT gates. */
bool circuit_is_affine(const struct circuit *circuit);

static inline size_t basis_words(const struct ports *ports)
{
    return (ports->num_inputs / 64) + 1;
}

/* A word for each output: its values on 64 basis rows. Those past the last are all 0 again. */
void evaluate_basis(const struct circuit *circuit, size_t word, uint64_t *outputs);

struct basis_difference {
    bool found;
    unsigned row, output;
    bool first_value;
};

/* The circuits have equally many ports. If both are affine and none is found, they are equal. */
struct basis_difference compare_on_basis(const struct circuit *first, const struct circuit *second);

/* Whether both are affine, and small enough that comparing them so takes under about a second. */
bool basis_decides(const struct circuit *first, const struct circuit *second);
