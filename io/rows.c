#include "io/rows.h"

#include <glib.h>

bool refuse_character(struct error *err, size_t line, const char *at, const char *expected)
{
    if (g_ascii_isgraph(*at))
        return refuse_at(err, line, "'%c' is not %s", *at, expected);
    return refuse_at(err, line, "the character U+%04X is not %s", g_utf8_get_char(at), expected);
}

bool count_inputs(size_t *inputs, size_t columns, struct divider divider, const struct text *text,
                  const struct read_options *options, struct error *err)
{
    const unsigned outputs = options->outputs;
    if (outputs == 0 && divider.kind == DIVIDER_NONE)
        return refuse(err,
                      "cannot tell inputs from outputs among the %zu columns; give --outputs N "
                      "if the last N are outputs, or put a | between the two",
                      columns);
    if (outputs > columns)
        return refuse(err, "--outputs is %u, but there are only %zu columns", outputs, columns);
    *inputs = outputs ? columns - outputs : divider.inputs;
    if (divider.kind == DIVIDER_NONE || *inputs == divider.inputs)
        return true;
    if (divider.kind == DIVIDER_BAR)
        return refuse(err, "--outputs is %u, but the number of columns after the | is %zu", outputs,
                      columns - divider.inputs);
    warn_about(text, options, "following --outputs %u, though the gap in the columns suggests %zu",
               outputs, columns - divider.inputs);
    return true;
}

size_t next_row_to_list(const struct table *table, size_t row)
{
    for (size_t word = row / 64; word < table->num_words; word++) {
        const uint64_t wanted = word == row / 64 ? UINT64_MAX << row % 64 : UINT64_MAX;
        const uint64_t rows = table_specified_word(table, word) & wanted;
        if (rows)
            return 64 * word + (size_t)__builtin_ctzll(rows);
    }
    return row == 0 ? 0 : table->num_rows;
}

void spell_row(const struct table *table, size_t row, char *symbols)
{
    for (unsigned input = 0; input < table->ports.num_inputs; input++)
        *symbols++ = "01"[table_input(table, row, input)];
    for (unsigned output = 0; output < table->ports.num_outputs; output++)
        *symbols++ = "01-"[table_get(table, row, output)];
}

void print_rows(FILE *stream, const struct table *table, const char *divider)
{
    const int inputs = (int)table->ports.num_inputs, outputs = (int)table->ports.num_outputs;
    char symbols[MAX_COLUMNS + 1] = "";
    for (size_t row = next_row_to_list(table, 0); row < table->num_rows;
         row = next_row_to_list(table, row + 1)) {
        spell_row(table, row, symbols);
        fprintf(stream, "%.*s%s%.*s\n", inputs, symbols, divider, outputs, symbols + inputs);
    }
}
