/* What the formats that list a table row by row have in common. */
#pragma once
#include "io/codec.h"
#include "io/tables/cubes.h"

enum { MAX_COLUMNS = MAX_INPUTS + MAX_OUTPUTS };

/* '0', '1' or '-' for a character that stands for a bit, else 0. */
static inline char bit_symbol(char character)
{
    static const char symbols[256] = {
        ['0'] = '0', ['1'] = '1', ['-'] = '-', ['x'] = '-', ['X'] = '-'};
    return symbols[(unsigned char)character];
}

/* "line N: 'c' is not `expected`", for the UTF-8 character at `at`. Returns false. */
bool refuse_character(struct error *err, size_t line, const char *at, const char *expected);
bool refuse_too_wide(struct error *err, size_t line);

/* Where a file says that its outputs start. */
struct divider {
    enum { DIVIDER_NONE, DIVIDER_GAP, DIVIDER_BAR } kind;
    size_t inputs;
};

/* A row's only bar divides it. Failing that, its only gap does. */
struct divider_search {
    size_t bars, bar_at, gaps, gap_at;
};

/* Notes a separator that has `position` bits before it, and more after it. */
void note_separator(struct divider_search *search, size_t position, bool bar);
struct divider divider_found(const struct divider_search *search);

/* cubes_init, with the columns split by the divider and --outputs. A gap may be an accident, so it
 * yields to the option; a bar must agree with it. */
bool start_list(struct cubes *cubes, size_t columns, struct divider divider,
                const struct text *text, const struct read_options *options, struct error *err);

/* The first row from `row` on that specifies an output, or num_rows. Row 0 stands in where no row
 * does, as an empty list has no width. */
size_t next_row_to_list(const struct table *table, size_t row);
size_t count_rows_to_list(const struct table *table);
/* Fills in '0', '1' or '-' for each input and then each output. */
void spell_row(const struct table *table, size_t row, char *symbols);
/* One line for each row to list: the inputs, the divider and the outputs. */
void print_rows(FILE *stream, const struct table *table, const char *divider);
