#include "io/tables/csv.h"

#include "core/memory.h"
#include "io/port_names.h"
#include "io/tables/cubes_read.h"
#include "io/tables/grid.h"
#include "io/tables/grid_cell.h"
#include "io/tables/logisim.h"
#include "io/tables/rows.h"
#include "io/tables/sbox.h"

#include <csv.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* The delimiter is the one on the most lines, which a title or a name cannot outvote.
 * 0 if there is none. */
static char find_delimiter(const char *text)
{
    enum { CHOICES = 3, LINES_TO_SEE = 1000 };
    static const char choices[CHOICES + 1] = ";\t,";
    size_t lines[CHOICES] = {0}, uses[CHOICES] = {0}, last_line[CHOICES] = {0}, line = 1;
    bool quoted = false;
    for (; *text && line <= LINES_TO_SEE; text++) {
        quoted = *text != '\n' && quoted != (*text == '"');
        line += *text == '\n';
        const size_t choice = (size_t)(strchrnul(choices, *text) - choices);
        if (choice < CHOICES && !quoted) {
            uses[choice]++;
            lines[choice] += last_line[choice] != line;
            last_line[choice] = line;
        }
    }
    size_t best = 0;
    for (size_t choice = 1; choice < CHOICES; choice++)
        if (lines[choice] != lines[best] ? lines[choice] > lines[best] : uses[choice] > uses[best])
            best = choice;
    return lines[best] ? choices[best] : '\0';
}

struct csv_reading {
    struct grid grid;
    char *characters, *end; /* of the row's cells so far; there is room for the whole file */
    const char **cells;
    size_t count, capacity;
    bool ok;
    struct error *err;
};

/* Pasted cells bring no-break spaces as well as plain ones. */
static const char *strip_blanks(char *cell, char *end)
{
    static const char no_break[] = "\xc2\xa0";
    while (end > cell &&
           (g_ascii_isspace(end[-1]) || (end - cell > 1 && memcmp(end - 2, no_break, 2) == 0)))
        end -= end[-1] == no_break[1] ? 2 : 1;
    *end = '\0';
    while (g_ascii_isspace(*cell) || strncmp(cell, no_break, 2) == 0)
        cell += *cell == no_break[0] ? 2 : 1;
    return cell;
}

static void take_cell(void *bytes, size_t size, void *context)
{
    struct csv_reading *reading = context;
    if (reading->count == reading->capacity) {
        reading->capacity = 2 * reading->capacity + 64;
        reading->cells = reallocate(reading->cells, reading->capacity, sizeof *reading->cells);
    }
    char *cell = reading->end;
    reading->end += size + 1;
    if (size == 1 && bit_symbol(*(char *)bytes)) { /* nearly every cell, so worth a short cut */
        cell[0] = *(char *)bytes;
        cell[1] = '\0';
        reading->cells[reading->count++] = cell;
        return;
    }
    if (size > 0)
        memcpy(cell, bytes, size);
    reading->cells[reading->count++] = strip_blanks(cell, cell + size);
}

static void take_row(G_GNUC_UNUSED int terminator, void *context)
{
    struct csv_reading *reading = context;
    reading->ok = grid_add_row(&reading->grid, reading->cells, reading->count,
                               reading->grid.text->line, reading->err);
    reading->end = reading->characters;
    reading->count = 0;
}

/* Feeds libcsv a line at a time, so that messages have line numbers. */
static void parse_lines(struct csv_reading *reading, struct csv_parser *parser, struct text *text)
{
    size_t row_line = 1;
    for (char *line; reading->ok && (line = text_next_line(text));) {
        const size_t size = strlen(line) + 1;
        line[size - 1] = '\n';
        if (csv_parse(parser, line, size, take_cell, take_row, reading) != size)
            reading->ok = fail(reading->err, "%s", csv_strerror(csv_error(parser)));
        if (!parser->quoted)
            row_line = text->line + 1;
    }
    if (reading->ok && parser->quoted)
        reading->ok = refuse_at(reading->err, row_line, "a quotation mark is never closed");
}

static bool read_rows(struct cubes *cubes, struct text *text, const struct read_options *options,
                      struct error *err)
{
    struct csv_reading reading = {
        .grid = {.cubes = cubes, .text = text, .options = options}, .ok = true, .err = err};
    reading.characters = reading.end = allocate(text->size + 1, 1);
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)find_delimiter(text->bytes));
    csv_set_blk_size(&parser, text->size / 64 + 64); /* it grows its buffer by steps of this */
    parse_lines(&reading, &parser, text);
    csv_free(&parser);
    free(reading.cells);
    free(reading.characters);
    return grid_finish(&reading.grid, reading.ok, err);
}

static bool read_delimited(struct design *design, struct text *text,
                           const struct read_options *options, struct error *err)
{
    return read_through_cubes(read_rows, design, text, options, err);
}

bool read_csv(struct design *design, struct text *text, const struct read_options *options,
              struct error *err)
{
    if (!find_delimiter(text->bytes)) /* NumPy's default is a blank */
        return read_or_suggest_sbox(read_logisim, design, text, options, err);
    return read_or_suggest_sbox(read_delimited, design, text, options, err);
}

struct dialect {
    char delimiter;
    bool logisim;
};

/* Logisim would take n[3] for a bus of three bits, so it gets n_3. */
static void drop_last_bracket(GString *name)
{
    if (name->len > 1 && g_str_has_suffix(name->str, "]"))
        g_string_truncate(name, name->len - 1);
    g_strdelimit(name->str, "]", '_');
}

static const struct name_rules any_name = {.forbidden = ""};
static const struct name_rules logisim_name = {"[:", drop_last_bracket};

static void print_name(FILE *stream, const char *name, bool logisim)
{
    g_autofree char *cell = g_strconcat(name_needs_apostrophe(name) ? "'" : "", name, NULL);
    if (logisim || strpbrk(cell, ",;\""))
        csv_fwrite(stream, cell, strlen(cell));
    else
        fputs(cell, stream);
}

/* What goes before a cell. An empty column is a divider only if there are inputs before it. */
static void print_delimiter(FILE *stream, const struct ports *ports, unsigned port,
                            struct dialect dialect)
{
    if (port > 0)
        putc_unlocked(dialect.delimiter, stream);
    if (port == ports->num_inputs)
        fprintf(stream, "%s%c", dialect.logisim || port == 0 ? "\"|\"" : "", dialect.delimiter);
}

/* Free rows are listed too, as Digital takes a missing row for 0. */
static bool print_grid(FILE *stream, const struct table *table, struct dialect dialect)
{
    const unsigned width = table->ports.num_inputs + table->ports.num_outputs;
    g_auto(GStrv) names =
        port_names_new(&table->ports, dialect.logisim ? &logisim_name : &any_name);
    for (unsigned port = 0; port < width; port++) {
        print_delimiter(stream, &table->ports, port, dialect);
        print_name(stream, g_strstrip(names[port]), dialect.logisim);
    }
    putc_unlocked('\n', stream);
    for (size_t row = 0; row < table->num_rows; row++) {
        char symbols[MAX_COLUMNS];
        spell_row(table, row, symbols);
        for (unsigned port = 0; port < width; port++) {
            print_delimiter(stream, &table->ports, port, dialect);
            putc_unlocked(symbols[port] == '-' ? 'X' : symbols[port], stream);
        }
        putc_unlocked('\n', stream);
    }
    return true;
}

bool write_csv(const struct table *table, const struct replacement *file,
               G_GNUC_UNUSED const struct write_options *options, G_GNUC_UNUSED struct error *err)
{
    return print_grid(file->stream, table, (struct dialect){',', false});
}

bool write_tsv(const struct table *table, const struct replacement *file,
               G_GNUC_UNUSED const struct write_options *options, G_GNUC_UNUSED struct error *err)
{
    return print_grid(file->stream, table, (struct dialect){'\t', false});
}

bool write_logisim_csv(const struct table *table, const struct replacement *file,
                       G_GNUC_UNUSED const struct write_options *options,
                       G_GNUC_UNUSED struct error *err)
{
    return print_grid(file->stream, table, (struct dialect){',', true});
}
