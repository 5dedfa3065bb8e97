/* CSV and TSV, as spreadsheets, Logisim and Digital save them. */
#include "io/port_names.h"
#include "io/table_formats.h"
#include "io/tables/grid.h"
#include "io/tables/grid_cell.h"
#include "io/tables/rows.h"

#include <csv.h>
#include <glib.h>
#include <string.h>

/* The delimiter is the one on the most lines, which a title or a name cannot outvote. */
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
    return choices[best];
}

struct csv_reading {
    struct grid grid;
    GString *characters; /* of the row's cells so far, each ending with a NUL */
    GPtrArray *cells;
    bool ok;
    struct error *err;
};

/* The bytes of a blank at the start or end of a cell, or 0. Pasted cells bring no-break spaces. */
static size_t blank_size(const char *cell, size_t size, bool at_end)
{
    if (size >= 1 && g_ascii_isspace(cell[at_end ? size - 1 : 0]))
        return 1;
    return size >= 2 && memcmp(cell + (at_end ? size - 2 : 0), "\xc2\xa0", 2) == 0 ? 2 : 0;
}

static void take_cell(void *bytes, size_t size, void *context)
{
    struct csv_reading *reading = context;
    const char *cell = bytes;
    for (size_t blank; (blank = blank_size(cell, size, false)); size -= blank)
        cell += blank;
    for (size_t blank; (blank = blank_size(cell, size, true));)
        size -= blank;
    for (size_t i = 0; i < size; i++)
        g_string_append_c(reading->characters, cell[i]);
    g_string_append_c(reading->characters, '\0');
}

static void take_row(G_GNUC_UNUSED int terminator, void *context)
{
    struct csv_reading *reading = context;
    GString *characters = reading->characters;
    g_ptr_array_set_size(reading->cells, 0);
    for (size_t at = 0; at < characters->len; at += strlen(characters->str + at) + 1)
        g_ptr_array_add(reading->cells, characters->str + at);
    reading->ok = grid_add_row(&reading->grid, (const char *const *)reading->cells->pdata,
                               reading->cells->len, reading->grid.text->line, reading->err);
    g_string_truncate(characters, 0);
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
    g_autoptr(GString) characters = g_string_new(NULL);
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    struct csv_reading reading = {
        {.cubes = cubes, .text = text, .options = options}, characters, cells, true, err};
    struct csv_parser parser;
    csv_init(&parser, 0);
    csv_set_delim(&parser, (unsigned char)find_delimiter(text->bytes));
    csv_set_blk_size(&parser, text->size / 64 + 64); /* it grows its buffer by steps of this */
    parse_lines(&reading, &parser, text);
    csv_free(&parser);
    return grid_finish(&reading.grid, reading.ok, err);
}

bool read_csv(struct design *design, struct text *text, const struct read_options *options,
              struct error *err)
{
    return read_through_cubes(read_rows, design, text, options, err);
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
