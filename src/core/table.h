/* A truth table, stored by column with one bit a row, low bit first.
 * A full table has all 2^inputs rows, and input k is bit k of the row's number.
 * A listed table stores its rows' inputs too; a row may be listed more than once. */
#pragma once
#include "core/error.h"
#include "core/ports.h"

#include <stddef.h>
#include <stdint.h>

enum { MAX_LISTED_ROWS = 1 << 24 };

struct table {
    struct ports ports;
    size_t num_rows;
    size_t num_words;    /* of one column; bits past the last row are 0 */
    uint64_t *inputs;    /* [input][word]; NULL in a full table */
    uint64_t *values;    /* [output][word]; 0 where free */
    uint64_t *specified; /* [output][word]; 0 where free */
    uint32_t *weights;   /* [row], for the mean errors; NULL if all rows count alike */
};

enum table_value { VALUE_0, VALUE_1, VALUE_FREE };

/* Whether a function with these ports can have a full table. */
static inline bool ports_fit_full_table(const struct ports *ports)
{
    return ports->num_inputs <= MAX_FULL_INPUTS && ports->num_outputs <= MAX_OUTPUTS;
}

/* Every value starts free. Both refuse sizes past the limits, and fail if memory is short. */
bool table_init_full(struct table *table, unsigned inputs, unsigned outputs, struct error *err);
bool table_init_listed(struct table *table, unsigned inputs, unsigned outputs, size_t rows,
                       struct error *err);
void table_free(struct table *table);

/* 64 rows of one input, in either kind of table. */
uint64_t table_input_word(const struct table *table, unsigned input, size_t word);
bool table_input(const struct table *table, size_t row, unsigned input);
void table_set_input(struct table *table, size_t row, unsigned input, bool value); /* listed */
enum table_value table_get(const struct table *table, size_t row, unsigned output);
void table_set(struct table *table, size_t row, unsigned output, enum table_value value);

/* The rows of one word on which some output is specified, and how many the table has. */
uint64_t table_specified_word(const struct table *table, size_t word);
size_t table_specified_rows(const struct table *table);

static inline uint32_t table_row_weight(const struct table *table, size_t row)
{
    return table->weights ? table->weights[row] : 1;
}

/* The weight of all specified rows, and of those on which some output is 1. */
struct table_weight {
    uint64_t all, nonzero;
};

struct table_weight table_weigh(const struct table *table);
/* Of some of one word's rows. */
uint64_t table_word_weight(const struct table *table, size_t word, uint64_t rows);

bool table_has_free_values(const struct table *table);

/* A listed table of the given rows, in that order, with the same ports. */
bool table_select_rows(struct table *selection, const struct table *table, const uint32_t *rows,
                       size_t num_rows, struct error *err);
