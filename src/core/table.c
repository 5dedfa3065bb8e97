#include "core/table.h"

#include "core/memory.h"

#include <stdlib.h>

static bool init(struct table *table, unsigned inputs, unsigned outputs, size_t rows, bool listed,
                 struct error *err)
{
    if (outputs < 1 || outputs > MAX_OUTPUTS)
        return refuse(err, "%u outputs; a table has 1 to %d", outputs, MAX_OUTPUTS);
    const size_t words = rows ? (rows + 63) / 64 : 1;
    *table = (struct table){.ports = {inputs, outputs, NULL}, .num_rows = rows, .num_words = words};
    table->values = try_allocate(outputs * words, sizeof(uint64_t));
    table->specified = try_allocate(outputs * words, sizeof(uint64_t));
    if (listed)
        table->inputs = try_allocate(inputs * words + 1, sizeof(uint64_t));
    if (table->values && table->specified && (table->inputs || !listed))
        return true;
    table_free(table);
    return fail(err, "not enough memory for a table of %zu rows and %u outputs", rows, outputs);
}

bool table_init_full(struct table *table, unsigned inputs, unsigned outputs, struct error *err)
{
    if (inputs > MAX_FULL_INPUTS)
        return refuse(err, "%u inputs; a full table has at most %d", inputs, MAX_FULL_INPUTS);
    return init(table, inputs, outputs, (size_t)1 << inputs, false, err);
}

bool table_init_listed(struct table *table, unsigned inputs, unsigned outputs, size_t rows,
                       struct error *err)
{
    if (inputs > MAX_INPUTS)
        return refuse(err, "%u inputs; a list of rows has at most %d", inputs, MAX_INPUTS);
    if (rows > MAX_LISTED_ROWS)
        return refuse(err, "%zu rows; a list of rows has at most %d", rows, MAX_LISTED_ROWS);
    return init(table, inputs, outputs, rows, true, err);
}

void table_free(struct table *table)
{
    ports_free(&table->ports);
    free(table->inputs);
    free(table->values);
    free(table->specified);
    free(table->weights);
    *table = (struct table){0};
}

uint64_t table_input_word(const struct table *table, unsigned input, size_t word)
{
    static const uint64_t within_word[] = {0xaaaaaaaaaaaaaaaa, 0xcccccccccccccccc,
                                           0xf0f0f0f0f0f0f0f0, 0xff00ff00ff00ff00,
                                           0xffff0000ffff0000, 0xffffffff00000000};
    if (table->inputs)
        return table->inputs[input * table->num_words + word];
    if (input >= 6)
        return -(uint64_t)(word >> (input - 6) & 1);
    const uint64_t rows = table->num_rows < 64 ? ((uint64_t)1 << table->num_rows) - 1 : UINT64_MAX;
    return within_word[input] & rows;
}

bool table_input(const struct table *table, size_t row, unsigned input)
{
    return table_input_word(table, input, row / 64) >> row % 64 & 1;
}

static void set_bit(uint64_t *column, size_t row, bool value)
{
    column[row / 64] = (column[row / 64] & ~((uint64_t)1 << row % 64)) | (uint64_t)value
                                                                             << row % 64;
}

void table_set_input(struct table *table, size_t row, unsigned input, bool value)
{
    set_bit(table->inputs + input * table->num_words, row, value);
}

enum table_value table_get(const struct table *table, size_t row, unsigned output)
{
    const size_t word = output * table->num_words + row / 64;
    if (!(table->specified[word] >> row % 64 & 1))
        return VALUE_FREE;
    return table->values[word] >> row % 64 & 1 ? VALUE_1 : VALUE_0;
}

void table_set(struct table *table, size_t row, unsigned output, enum table_value value)
{
    set_bit(table->values + output * table->num_words, row, value == VALUE_1);
    set_bit(table->specified + output * table->num_words, row, value != VALUE_FREE);
}

uint64_t table_specified_word(const struct table *table, size_t word)
{
    uint64_t rows = 0;
    /* The columns lie far apart, and in most tables the first has every row. */
    for (unsigned output = 0; output < table->ports.num_outputs && rows != UINT64_MAX; output++)
        rows |= table->specified[output * table->num_words + word];
    return rows;
}

size_t table_specified_rows(const struct table *table)
{
    size_t rows = 0;
    for (size_t word = 0; word < table->num_words; word++)
        rows += (size_t)__builtin_popcountll(table_specified_word(table, word));
    return rows;
}

uint64_t table_word_weight(const struct table *table, size_t word, uint64_t rows)
{
    if (!table->weights)
        return (uint64_t)__builtin_popcountll(rows);
    uint64_t weight = 0;
    for (; rows; rows &= rows - 1)
        weight += table->weights[64 * word + (size_t)__builtin_ctzll(rows)];
    return weight;
}

struct table_weight table_weigh(const struct table *table)
{
    struct table_weight weight = {0, 0};
    for (size_t word = 0; word < table->num_words; word++) {
        uint64_t nonzero = 0;
        for (unsigned output = 0; output < table->ports.num_outputs && ~nonzero; output++)
            nonzero |= table->values[output * table->num_words + word];
        weight.all += table_word_weight(table, word, table_specified_word(table, word));
        weight.nonzero += table_word_weight(table, word, nonzero);
    }
    return weight;
}

bool table_select_rows(struct table *selection, const struct table *table, const uint32_t *rows,
                       size_t num_rows, struct error *err)
{
    const struct ports *ports = &table->ports;
    if (!table_init_listed(selection, ports->num_inputs, ports->num_outputs, num_rows, err))
        return false;
    selection->ports = ports_copy(ports);
    for (unsigned input = 0; input < ports->num_inputs; input++)
        for (size_t row = 0; row < num_rows; row++)
            table_set_input(selection, row, input, table_input(table, rows[row], input));
    for (unsigned output = 0; output < ports->num_outputs; output++)
        for (size_t row = 0; row < num_rows; row++)
            table_set(selection, row, output, table_get(table, rows[row], output));
    return true;
}

bool table_has_free_values(const struct table *table)
{
    const size_t whole_words = table->num_rows / 64;
    const uint64_t last_rows = ((uint64_t)1 << table->num_rows % 64) - 1;
    for (unsigned output = 0; output < table->ports.num_outputs; output++) {
        const uint64_t *specified = table->specified + output * table->num_words;
        uint64_t all = last_rows ? specified[whole_words] | ~last_rows : UINT64_MAX;
        for (size_t word = 0; word < whole_words; word++)
            all &= specified[word];
        if (all != UINT64_MAX)
            return true;
    }
    return false;
}
