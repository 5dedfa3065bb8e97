#include "io/tables/grid.h"

#include "core/memory.h"
#include "io/tables/grid_cell.h"
#include "io/tables/rows.h"

#include <glib.h>
#include <stdlib.h>
#include <string.h>

struct row {
    const char *const *cells;
    size_t count, line;
};

static const char *cell_at(struct row row, size_t column)
{
    return column < row.count ? row.cells[column] : "";
}

static struct row header_row(const struct grid *grid)
{
    return (struct row){(const char *const *)grid->header,
                        grid->header ? g_strv_length(grid->header) : 0, grid->header_line};
}

/* A row that is mostly values is taken for one, so that a typing error in the first row is reported
 * and does not make it the header. An x or an F does not count, being a favourite name. */
static bool holds_values(const struct grid *grid, struct row row)
{
    if (grid->header && g_strv_contains(header_row(grid).cells, "|"))
        return true;
    size_t values = 0, names = 0;
    for (size_t column = 0; column < row.count; column++) {
        const char *cell = row.cells[column];
        if (!cell_is_blank(cell) && !cell_is_value_or_name(cell))
            ++*(cell_looks_like_value(cell) ? &values : &names);
    }
    return values == names ? grid->header != NULL : values > names;
}

static bool same_shape(struct row a, struct row b)
{
    for (size_t column = 0; column < MAX(a.count, b.count); column++)
        if (cell_is_blank(cell_at(a, column)) != cell_is_blank(cell_at(b, column)))
            return false;
    return true;
}

static size_t count_filled(struct row row)
{
    size_t filled = 0;
    for (size_t column = 0; column < row.count; column++)
        filled += *row.cells[column] != '\0';
    return filled;
}

static bool add_heading(struct grid *grid, struct row row, struct error *err)
{
    if (count_filled(row) == 1)
        return true;
    if (grid->header && same_shape(header_row(grid), row))
        return refuse_at(err, row.line,
                         "expected values (0, 1, x, TRUE or FALSE) under the header on line %zu",
                         grid->header_line);
    g_strfreev(grid->header);
    grid->header = g_new0(char *, row.count + 1);
    for (size_t column = 0; column < row.count; column++)
        grid->header[column] = g_strdup(row.cells[column]);
    char *first = grid->header[0]; /* NumPy's mark, in a file that a spreadsheet saved again */
    if (first[0] == '#' && first[1])
        g_strchug(memmove(first, first + 1, strlen(first)));
    grid->header_line = row.line;
    return true;
}

/* The work of matching the header with the first row of values. */
struct layout {
    struct row header, first;
    GPtrArray *names; /* of every bit so far; NULL where unnamed */
};

/* Whether the `bits` columns from this one on hold values under a single name. */
static bool is_spread(const struct layout *layout, size_t column, unsigned bits)
{
    for (size_t next = column + 1; next < column + bits; next++)
        if (*cell_at(layout->header, next) || cell_is_blank(cell_at(layout->first, next)))
            return false;
    return true;
}

/* Lays out the columns under one name, and returns how many they are. */
static size_t place_name(struct grid *grid, struct layout *layout, size_t column)
{
    const char *name = cell_at(layout->header, column);
    struct bus bus;
    if (!parse_bus(&bus, name) || (bus.by_width && !is_spread(layout, column, bus.bits))) {
        const bool escaped = name[0] == '\'' && name_needs_apostrophe(name + 1);
        g_ptr_array_add(layout->names, *name ? g_strdup(name + escaped) : NULL);
        grid->bits[column] = 1;
        return 1;
    }
    for (unsigned bit = 0; bit < bus.bits; bit++)
        g_ptr_array_add(layout->names, bus_bit_name(&bus, bit));
    const size_t span = is_spread(layout, column, bus.bits) ? bus.bits : 1;
    for (size_t next = column; next < column + span; next++)
        grid->bits[next] = span == 1 ? bus.bits : 1;
    return span;
}

static bool place_columns(struct grid *grid, struct layout *layout, struct error *err)
{
    for (size_t column = 0; column < grid->num_columns;) {
        const bool named = !cell_is_blank(cell_at(layout->header, column));
        const bool filled = !cell_is_blank(cell_at(layout->first, column));
        if (filled && !named && grid->header)
            return refuse_at(err, layout->first.line,
                             "column %zu has a value but no name in the header on line %zu; name "
                             "it, or delete it if it only numbers the rows",
                             column + 1, grid->header_line);
        column += named || filled ? place_name(grid, layout, column) : 1;
        if (layout->names->len > MAX_COLUMNS)
            return refuse_too_wide(err, layout->first.line);
    }
    return true;
}

static struct divider find_divider(const struct grid *grid, const struct layout *layout)
{
    struct divider_search search = {0};
    size_t bits = 0;
    for (size_t column = 0; column < grid->num_columns && bits < layout->names->len; column++) {
        if (grid->bits[column] == 0)
            note_separator(&search, bits,
                           *cell_at(layout->header, column) || *cell_at(layout->first, column));
        bits += grid->bits[column];
    }
    return divider_found(&search);
}

static bool start_values(struct grid *grid, struct row first, struct error *err)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new_with_free_func(g_free);
    struct layout layout = {header_row(grid), first, names};
    grid->first_line = first.line;
    grid->num_columns = MAX(layout.header.count, first.count);
    grid->bits = allocate(grid->num_columns, sizeof *grid->bits);
    if (!place_columns(grid, &layout, err))
        return false;
    if (!start_list(grid->cubes, names->len, find_divider(grid, &layout), grid->text, grid->options,
                    err))
        return fail_context(err, "line %zu", grid->header ? grid->header_line : first.line);
    for (unsigned port = 0; port < names->len; port++)
        if (names->pdata[port])
            ports_set_name(&grid->cubes->ports, port, names->pdata[port]);
    return true;
}

static bool add_values(struct grid *grid, struct row row, struct error *err)
{
    char symbols[MAX_COLUMNS], *next = symbols;
    for (size_t column = 0; column < MAX(grid->num_columns, row.count); column++) {
        const char *cell = cell_at(row, column);
        const unsigned bits = column < grid->num_columns ? grid->bits[column] : 0;
        if (bits == 1 && bit_symbol(cell[0]) && cell[1] == '\0') { /* by far the commonest cell */
            *next++ = bit_symbol(cell[0]);
            continue;
        }
        if (bits == 0 && !cell_is_blank(cell))
            return refuse_at(err, row.line,
                             "column %zu holds '%.40s', but has no value on line %zu", column + 1,
                             cell, grid->first_line);
        if (bits > 0 && !parse_cell(next, cell, bits, grid->hex_buses, err))
            return fail_context(err, "line %zu, column %zu", row.line, column + 1);
        next += bits;
    }
    cubes_add(grid->cubes, row.line, symbols);
    return true;
}

/* How many of the row's cells are T, F, yes or no; 0 if another is surely a name. */
static size_t count_short_words(struct row row)
{
    size_t words = 0;
    for (size_t column = 0; column < row.count; column++) {
        const char *cell = row.cells[column];
        if (cell_is_value_or_name(cell))
            words += !bit_symbol(cell[0]);
        else if (!cell_looks_like_value(cell) && !cell_is_blank(cell))
            return 0;
    }
    return words;
}

/* T and F may be names, but not above a row that has them as values. */
static bool start_with(struct grid *grid, struct row first, struct error *err)
{
    const struct row above = header_row(grid);
    if (count_short_words(above) == 0 || count_short_words(first) == 0)
        return start_values(grid, first, err);
    g_auto(GStrv) cells = g_steal_pointer(&grid->header);
    return start_values(grid, above, err) && add_values(grid, above, err);
}

/* A comment that a spreadsheet put in quotes or in a later column, or Markdown's fence. */
static bool is_comment(const struct grid *grid, struct row row, const char *start)
{
    if (start[0] == '`' && g_str_has_prefix(start, "```"))
        return true;
    return start[0] == '#' && (count_filled(row) == 1 || (grid->bits && start[1] == ' '));
}

bool grid_add_row(struct grid *grid, const char *const *cells, size_t count, size_t line,
                  struct error *err)
{
    const struct row row = {cells, count, line};
    size_t first = 0;
    while (first < count && cell_is_blank(cells[first]))
        first++;
    if (first == count || is_comment(grid, row, cells[first]))
        return true;
    if (grid->bits)
        return add_values(grid, row, err);
    if (!holds_values(grid, row) || (count_filled(row) == 1 && !grid->header))
        return add_heading(grid, row, err);
    return start_with(grid, row, err) && add_values(grid, row, err);
}

bool grid_finish(struct grid *grid, bool ok, struct error *err)
{
    if (ok && !grid->bits)
        ok = refuse(err, "found no row of values (0, 1, x, TRUE or FALSE) in separate cells");
    g_strfreev(grid->header);
    free(grid->bits);
    return ok;
}
