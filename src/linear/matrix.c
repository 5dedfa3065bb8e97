#include "linear/matrix.h"

#include "core/affine.h"

unsigned row_weight(const struct bit_row *row)
{
    unsigned weight = 0;
    for (unsigned word = 0; word < ROW_WORDS; word++)
        weight += row->words[word] ? (unsigned)__builtin_popcountll(row->words[word]) : 0;
    return weight;
}

void affine_map_of(struct affine_map *map, const struct circuit *circuit)
{
    const struct ports *ports = &circuit->ports;
    *map =
        (struct affine_map){.matrix = {.height = ports->num_outputs, .width = ports->num_inputs}};
    uint64_t at_zero[MAX_LINEAR_OUTPUTS], values[MAX_LINEAR_OUTPUTS];
    evaluate_basis(circuit, basis_words(ports), at_zero);
    for (size_t word = 0; word < basis_words(ports); word++) {
        evaluate_basis(circuit, word, values);
        for (unsigned output = 0; output < ports->num_outputs; output++)
            map->matrix.rows[output].words[word] = values[output] ^ at_zero[output];
    }
    for (unsigned output = 0; output < ports->num_outputs; output++)
        if (at_zero[output])
            row_flip(&map->constant, output);
}

void matrix_transpose(struct matrix *transposed, const struct matrix *matrix)
{
    *transposed = (struct matrix){.height = matrix->width, .width = matrix->height};
    for (unsigned row = 0; row < matrix->height; row++)
        for (unsigned column = 0; column < matrix->width; column++)
            if (row_has(&matrix->rows[row], column))
                row_flip(&transposed->rows[column], row);
}

bool matrix_invert(struct matrix *inverse, const struct matrix *matrix)
{
    const unsigned size = matrix->height;
    if (size != matrix->width)
        return false;
    struct matrix left = *matrix;
    *inverse = (struct matrix){.height = size, .width = size};
    for (unsigned row = 0; row < size; row++)
        row_flip(&inverse->rows[row], row);
    for (unsigned column = 0; column < size; column++) {
        unsigned pivot = column;
        while (pivot < size && !row_has(&left.rows[pivot], column))
            pivot++;
        if (pivot == size)
            return false;
        for (unsigned row = 0; row < size; row++)
            if (row != pivot && row_has(&left.rows[row], column) != (row == column)) {
                row_add(&left.rows[row], &left.rows[pivot]);
                row_add(&inverse->rows[row], &inverse->rows[pivot]);
            }
        if (pivot != column) {
            row_add(&left.rows[pivot], &left.rows[column]);
            row_add(&inverse->rows[pivot], &inverse->rows[column]);
        }
    }
    return true;
}

unsigned matrix_heaviest_row(const struct matrix *matrix)
{
    unsigned heaviest = 0;
    for (unsigned row = 0; row < matrix->height; row++) {
        const unsigned weight = row_weight(&matrix->rows[row]);
        heaviest = weight > heaviest ? weight : heaviest;
    }
    return heaviest;
}

unsigned matrix_least_depth(const struct matrix *matrix)
{
    const unsigned heaviest = matrix_heaviest_row(matrix);
    unsigned depth = 0;
    while (1u << depth < heaviest)
        depth++;
    return depth;
}
