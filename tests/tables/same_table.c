#include "tests/tables/same_table.h"

static size_t skip_free_rows(const struct table *table, size_t row)
{
    while (row < table->num_rows && !(table_specified_word(table, row / 64) >> row % 64 & 1))
        row++;
    return row;
}

static bool same_row(const struct table *a, size_t row_a, const struct table *b, size_t row_b)
{
    for (unsigned input = 0; input < a->ports.num_inputs; input++)
        if (table_input(a, row_a, input) != table_input(b, row_b, input))
            return false;
    for (unsigned output = 0; output < a->ports.num_outputs; output++)
        if (table_get(a, row_a, output) != table_get(b, row_b, output))
            return false;
    return true;
}

bool same_table(const struct table *a, const struct table *b)
{
    if (a->ports.num_inputs != b->ports.num_inputs || a->ports.num_outputs != b->ports.num_outputs)
        return false;
    for (size_t row_a = 0, row_b = 0;; row_a++, row_b++) {
        row_a = skip_free_rows(a, row_a);
        row_b = skip_free_rows(b, row_b);
        if (row_a == a->num_rows || row_b == b->num_rows)
            return row_a == a->num_rows && row_b == b->num_rows;
        if (!same_row(a, row_a, b, row_b))
            return false;
    }
}
