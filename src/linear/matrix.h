/* Matrices over GF(2), and the affine map that a circuit computes. */
#pragma once
#include "core/circuit.h"

enum { MAX_LINEAR_INPUTS = 128, MAX_LINEAR_OUTPUTS = 256, ROW_WORDS = MAX_LINEAR_OUTPUTS / 64 };

struct bit_row {
    uint64_t words[ROW_WORDS];
};

struct matrix {
    unsigned height, width;
    struct bit_row rows[MAX_LINEAR_OUTPUTS];
};

/* Output i is the XOR of the inputs in row i, and of bit i of the constant. */
struct affine_map {
    struct matrix matrix;
    struct bit_row constant;
};

static inline bool row_has(const struct bit_row *row, unsigned column)
{
    return row->words[column / 64] >> column % 64 & 1;
}

static inline void row_flip(struct bit_row *row, unsigned column)
{
    row->words[column / 64] ^= (uint64_t)1 << column % 64;
}

static inline void row_add(struct bit_row *row, const struct bit_row *other)
{
    for (unsigned word = 0; word < ROW_WORDS; word++)
        row->words[word] ^= other->words[word];
}

unsigned row_weight(const struct bit_row *row);

/* The circuit is affine, and within the limits above. */
void affine_map_of(struct affine_map *map, const struct circuit *circuit);

void matrix_transpose(struct matrix *transposed, const struct matrix *matrix);
/* False if it has no inverse. */
bool matrix_invert(struct matrix *inverse, const struct matrix *matrix);

/* The most ones in a row. */
unsigned matrix_heaviest_row(const struct matrix *matrix);
/* Of any circuit of two-input gates for it. */
unsigned matrix_least_depth(const struct matrix *matrix);
