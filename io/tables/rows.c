#include "io/tables/rows.h"

#include <glib.h>

bool refuse_character(struct error *err, size_t line, const char *at, const char *expected)
{
    if (g_ascii_isgraph(*at))
        return refuse_at(err, line, "'%c' is not %s", *at, expected);
    return refuse_at(err, line, "the character U+%04X is not %s", g_utf8_get_char(at), expected);
}

bool refuse_too_wide(struct error *err, size_t line)
{
    return refuse_at(err, line, "a row has at most %d inputs and %d outputs", MAX_INPUTS,
                     MAX_OUTPUTS);
}

void note_separator(struct divider_search *search, size_t position, bool bar)
{
    if (bar) {
        search->bars++;
        search->bar_at = position;
    }
    if (position > search->gap_at) {
        search->gaps++;
        search->gap_at = position;
    }
}

struct divider divider_found(const struct divider_search *search)
{
    if (search->bars == 1)
        return (struct divider){DIVIDER_BAR, search->bar_at};
    return (struct divider){search->gaps == 1 ? DIVIDER_GAP : DIVIDER_NONE, search->gap_at};
}

bool start_list(struct cubes *cubes, size_t columns, struct divider divider,
                const struct text *text, const struct read_options *options, struct error *err)
{
    const size_t shown = columns - divider.inputs;
    const size_t outputs = options->outputs ? options->outputs : shown;
    if (!options->outputs && divider.kind == DIVIDER_NONE)
        return refuse(err,
                      "cannot tell inputs from outputs among the %zu columns; give --outputs N "
                      "if the last N are outputs, or put a | between the two",
                      columns);
    if (outputs > columns)
        return refuse(err, "--outputs is %zu, but there are only %zu columns", outputs, columns);
    if (outputs != shown && divider.kind == DIVIDER_BAR)
        return refuse(err, "--outputs is %zu, but the number of columns after the | is %zu",
                      outputs, shown);
    if (outputs != shown && divider.kind == DIVIDER_GAP)
        warn_about(text, options,
                   "following --outputs %zu, though the gap in the columns suggests %zu", outputs,
                   shown);
    return cubes_init(cubes, columns - outputs, outputs, err);
}

size_t count_rows_to_list(const struct table *table)
{
    const size_t rows = table_specified_rows(table);
    return rows ? rows : 1;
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
