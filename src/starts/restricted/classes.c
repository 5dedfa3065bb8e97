#include "starts/restricted/classes.h"

#include <stdio.h>

enum { MAX_SHOWN_INPUTS = 32 };

uint64_t rows_with(const struct expression *expression, bool value, size_t word)
{
    const struct table *table = expression->table;
    const size_t at = expression->output * table->num_words + word;
    return value ? table->values[at] : table->specified[at] & ~table->values[at];
}

size_t count_rows_with(const struct expression *expression, bool value)
{
    size_t count = 0;
    for (size_t word = 0; word < expression->table->num_words; word++)
        count += (size_t)__builtin_popcountll(rows_with(expression, value, word));
    return count;
}

uint64_t wrong_rows(const struct expression *expression, size_t word, uint64_t values)
{
    return (rows_with(expression, true, word) & ~values) |
           (rows_with(expression, false, word) & values);
}

uint32_t add_shared(struct expression *expression, enum gate_type type, uint32_t a, uint32_t b)
{
    const uint64_t key = (a < b ? pair_key(a, b) : pair_key(b, a)) * NUM_GATE_TYPES + type;
    const uint32_t known = map_get(&expression->known, key);
    if (known != MAP_ABSENT)
        return known;
    return map_intern(&expression->known, key, circuit_add(&expression->circuit, type, a, b));
}

void add_tree(struct expression *expression, enum gate_type type, uint32_t *operands, size_t count,
              size_t left)
{
    for (; count > left; count = (count + 1) / 2)
        for (size_t i = 0; i < count; i += 2)
            operands[i / 2] = i + 1 < count
                                  ? add_shared(expression, type, operands[i], operands[i + 1])
                                  : operands[i];
}

struct row_name name_row(const struct table *table, size_t row)
{
    const unsigned inputs = table->ports.num_inputs;
    struct row_name name;
    if (inputs == 0 || inputs > MAX_SHOWN_INPUTS) {
        snprintf(name.text, sizeof name.text, "%zu", row);
        return name;
    }
    char bits[MAX_SHOWN_INPUTS + 1] = "";
    for (unsigned input = 0; input < inputs; input++)
        bits[input] = table_input(table, row, input) ? '1' : '0';
    snprintf(name.text, sizeof name.text, "%zu (inputs %s)", row, bits);
    return name;
}
