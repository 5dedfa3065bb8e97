#include "io/tables/bit_rows.h"

#include "io/tables/cubes_read.h"
#include "io/tables/rows.h"

#include <glib.h>
#include <string.h>

static const char separators[] = " \t,;|";

struct bit_row {
    size_t line, width;
    size_t gaps; /* runs of separators between bits */
    struct divider divider;
    char symbols[MAX_COLUMNS];
};

static bool scan_row(struct bit_row *row, const char *content, size_t line, struct error *err)
{
    struct divider_search search = {0};
    size_t width = 0;
    for (const char *c = content; *c; c++) {
        if (bit_symbol(*c) && width == MAX_COLUMNS)
            return refuse_too_wide(err, line);
        if (bit_symbol(*c))
            row->symbols[width++] = bit_symbol(*c);
        else if (strchr(separators, *c))
            note_separator(&search, width, *c == '|');
        else
            return refuse_character(err, line, c, "a bit (0, 1, - or x)");
    }
    row->line = line;
    row->width = width;
    row->gaps = search.gaps;
    row->divider = divider_found(&search);
    return true;
}

/* A line that is mostly bits is a row, so that a typing error in the first row is reported and
 * does not make it a title. An x is a bit only where there are no other letters. */
static bool is_title(const char *content)
{
    size_t bits = 0, xs = 0, others = 0;
    for (const char *c = content; *c; c++)
        if (*c == '0' || *c == '1' || *c == '-')
            bits++;
        else if (!strchr(separators, *c))
            ++*(bit_symbol(*c) ? &xs : &others);
    return others > 0 && others + xs >= bits;
}

/* How many bits stand as words of their own before the title's text; 0 if they are all dashes. */
static size_t leading_bits(const char *title)
{
    size_t seen = 0, bits = 0;
    const char *c = title;
    for (; *c && (bit_symbol(*c) || strchr(separators, *c)); c++)
        if (bit_symbol(*c))
            seen++;
        else
            bits = seen;
    return title + strcspn(title, "01") < c ? bits : 0;
}

/* Under a title, a line of dashes is a ruler. As a row it would say nothing. */
static bool is_ruler(const char *content)
{
    return strspn(content, "-=~:+ \t|") == strlen(content);
}

/* The next line that holds more than separators, without those at its end. */
static const char *next_content(struct text *text)
{
    for (char *content; (content = text_next_content(text));) {
        char *end = strchr(content, '\0');
        while (end > content && strchr(separators, end[-1]))
            *--end = '\0';
        if (*content)
            return content;
    }
    return NULL;
}

/* What stands above the first row. A title that starts with bits may be a row with a remark. */
struct titles {
    const char *last;
    size_t line_with_bits, bits; /* of the last such title; 0 if there is none */
};

/* Returns the first row, or NULL. */
static const char *skip_titles(struct text *text, struct titles *titles)
{
    for (const char *content; (content = next_content(text));) {
        if (titles->last && is_ruler(content))
            continue;
        if (!is_title(content))
            return content;
        const size_t bits = leading_bits(content);
        titles->last = content;
        if (bits)
            *titles = (struct titles){content, text->line, bits};
    }
    return NULL;
}

/* The last title names the columns if it has a name for each, laid out like a header. */
static GStrv header_names(const char *title, struct bit_row *first)
{
    g_auto(GStrv) words = g_strsplit_set(title, separators, -1);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    struct divider_search search = {0};
    size_t count = 0;
    const char *after = title;
    for (char **word = words; *word; word++, after++) {
        if (**word) {
            g_strv_builder_add(names, *word);
            count++;
        }
        after += strlen(*word);
        if (*after == '|')
            note_separator(&search, count, true);
    }
    if (count != first->width || (search.bars != 1 && (first->gaps + 1 != count || count == 2)))
        return NULL;
    if (search.bars == 1 && first->divider.kind != DIVIDER_BAR)
        first->divider = divider_found(&search);
    return g_strv_builder_end(names);
}

static bool start_table(struct cubes *cubes, struct bit_row first, const char *title,
                        const struct text *text, const struct read_options *options,
                        struct error *err)
{
    g_auto(GStrv) names = title ? header_names(title, &first) : NULL;
    if (title && !names)
        warn_about(text, options, "the rows start on line %zu; the text above is taken as a title",
                   first.line);
    if (!start_list(cubes, first.width, first.divider, text, options, err))
        return fail_context(err, "line %zu", first.line);
    for (unsigned port = 0; names && port < first.width; port++)
        ports_set_name(&cubes->ports, port, names[port]);
    cubes_add(cubes, first.line, first.symbols);
    return true;
}

static bool check_row(const struct bit_row *row, const struct bit_row *first, size_t inputs,
                      const struct read_options *options, struct error *err)
{
    if (row->width != first->width)
        return refuse_at(err, row->line, "the row has %zu bits, but line %zu has %zu", row->width,
                         first->line, first->width);
    const bool gap_decided = !options->outputs && first->divider.kind == DIVIDER_GAP;
    const bool elsewhere =
        row->divider.kind == DIVIDER_NONE ? row->gaps == 0 : row->divider.inputs != inputs;
    if (elsewhere && (gap_decided || row->divider.kind == DIVIDER_BAR))
        return refuse_at(err, row->line,
                         "the row is not divided after %zu inputs as line %zu is; divide all "
                         "rows alike%s",
                         inputs, first->line, gap_decided ? ", or give --outputs N" : "");
    return true;
}

static bool read_rows(struct cubes *cubes, struct text *text, const struct read_options *options,
                      struct error *err)
{
    struct titles titles = {0};
    const char *content = skip_titles(text, &titles);
    if (!content)
        return refuse(err,
                      "the file has no rows of bits; for a spreadsheet's cells, give --format csv");
    struct bit_row first = {0}, row = {0};
    if (!scan_row(&first, content, text->line, err))
        return false;
    if (titles.line_with_bits && titles.bits == first.width)
        return refuse_at(err, titles.line_with_bits,
                         "text follows the row's bits; put a # before a comment");
    if (!start_table(cubes, first, titles.last, text, options, err))
        return false;
    while ((content = next_content(text))) {
        if (!scan_row(&row, content, text->line, err) ||
            !check_row(&row, &first, cubes->ports.num_inputs, options, err))
            return false;
        cubes_add(cubes, row.line, row.symbols);
    }
    return true;
}

bool read_bit_rows(struct design *design, struct text *text, const struct read_options *options,
                   struct error *err)
{
    return read_through_cubes(read_rows, design, text, options, err);
}

bool write_bit_rows(const struct table *table, const struct replacement *file,
                    G_GNUC_UNUSED const struct write_options *options,
                    G_GNUC_UNUSED struct error *err)
{
    print_rows(file->stream, table, table->ports.num_inputs ? " " : "|");
    return true;
}
