#include "io/tables/truth.h"

#include "io/tables/cubes_full.h"
#include "io/tables/rows.h"

#include <glib.h>
#include <string.h>

struct output_line {
    const char *digits;
    size_t number, rows;
    bool hex;
};

static bool scan_line(struct output_line *line, const char *content, bool hex, struct error *err)
{
    const bool prefixed = g_ascii_strncasecmp(content, "0x", 2) == 0;
    line->hex = hex || prefixed;
    line->digits = prefixed ? content + 2 : content;
    const size_t length = strspn(line->digits, line->hex ? "0123456789abcdefABCDEF" : "01-");
    const char *stop = line->digits + length;
    if (*stop && line->hex)
        return refuse_character(err, line->number, stop, "a hex digit");
    if (*stop)
        return refuse_character(err, line->number, stop,
                                g_ascii_isxdigit(*stop)
                                    ? "0, 1 or -; hex needs 0x in front, or --format truth-hex"
                                    : "0, 1 or -");
    line->rows = line->hex ? 4 * length : length;
    if (__builtin_popcountll(length) != 1)
        return refuse_at(err, line->number, "length %zu is not a power of two", length);
    return true;
}

static void fill_output(struct table *table, unsigned output, const struct output_line *line)
{
    const unsigned step = line->hex ? 4 : 1;
    uint64_t *values = table->values + output * table->num_words;
    uint64_t *specified = table->specified + output * table->num_words;
    size_t row = line->rows;
    for (const char *digit = line->digits; *digit; digit++) {
        row -= step;
        if (*digit == '-')
            continue;
        values[row / 64] |= (uint64_t)g_ascii_xdigit_value(*digit) << row % 64;
        specified[row / 64] |= (uint64_t)(line->hex ? 0xf : 1) << row % 64;
    }
}

static bool read_lines(struct design *design, struct text *text, bool hex, struct error *err)
{
    struct output_line lines[MAX_OUTPUTS];
    unsigned outputs = 0;
    for (const char *content; (content = text_next_content(text)); outputs++) {
        if (outputs == MAX_OUTPUTS)
            return refuse_at(err, text->line, "a table has at most %d outputs, one a line",
                             MAX_OUTPUTS);
        struct output_line *line = &lines[outputs];
        *line = (struct output_line){.number = text->line};
        if (!scan_line(line, content, hex, err))
            return false;
        if (line->rows != lines[0].rows)
            return refuse_at(err, text->line, "this output has %zu rows, but line %zu has %zu",
                             line->rows, lines[0].number, lines[0].rows);
    }
    if (outputs == 0)
        return refuse(err, "the file has no outputs");
    design->has_table =
        table_init_full(&design->table, (unsigned)__builtin_ctzll(lines[0].rows), outputs, err);
    for (unsigned output = 0; design->has_table && output < outputs; output++)
        fill_output(&design->table, output, &lines[output]);
    return design->has_table;
}

bool read_truth(struct design *design, struct text *text,
                G_GNUC_UNUSED const struct read_options *options, struct error *err)
{
    return read_lines(design, text, false, err);
}

bool read_hex_truth(struct design *design, struct text *text,
                    G_GNUC_UNUSED const struct read_options *options, struct error *err)
{
    return read_lines(design, text, true, err);
}

static void print_outputs(FILE *stream, const struct table *table)
{
    for (unsigned output = 0; output < table->ports.num_outputs; output++) {
        for (size_t row = table->num_rows; row-- > 0;)
            putc_unlocked("01-"[table_get(table, row, output)], stream);
        putc_unlocked('\n', stream);
    }
}

static bool spread_rows(struct table *full, const struct table *listed, struct error *err)
{
    struct cubes cubes;
    if (!cubes_init(&cubes, listed->ports.num_inputs, listed->ports.num_outputs, err))
        return false;
    cubes.place = "row";
    for (size_t row = 0; row < listed->num_rows; row++) {
        char symbols[MAX_COLUMNS];
        spell_row(listed, row, symbols);
        cubes_add(&cubes, row, symbols);
    }
    size_t unlisted;
    const bool ok = cubes_to_full_table(&cubes, full, &unlisted, err);
    cubes_free(&cubes);
    return ok;
}

bool write_truth(const struct table *table, const struct replacement *file,
                 G_GNUC_UNUSED const struct write_options *options, struct error *err)
{
    struct table full = {0};
    const bool ok = !table->inputs || spread_rows(&full, table, err);
    if (ok)
        print_outputs(file->stream, table->inputs ? &full : table);
    table_free(&full);
    return ok;
}
