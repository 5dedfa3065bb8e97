/* Plain rows of bits: the inputs and then the outputs, with or without separators. */
#include "io/cubes.h"
#include "io/rows.h"
#include "io/table_formats.h"

#include <glib.h>
#include <string.h>

static const char separators[] = " \t,;|";

struct bit_row {
    size_t line, width;
    size_t gaps; /* runs of separators between bits */
    struct divider divider;
    char symbols[MAX_COLUMNS];
};

/* One bar divides a line. Failing that, its only gap does. */
static struct divider choose_divider(size_t bars, size_t bar_at, size_t gaps, size_t gap_at)
{
    if (bars == 1)
        return (struct divider){DIVIDER_BAR, bar_at};
    return gaps == 1 ? (struct divider){DIVIDER_GAP, gap_at} : (struct divider){DIVIDER_NONE, 0};
}

static bool scan_row(struct bit_row *row, const char *content, size_t line, struct error *err)
{
    size_t width = 0, bars = 0, bar_at = 0, gaps = 0, gap_at = 0;
    for (const char *c = content; *c;) {
        for (; bit_symbol(*c); c++) {
            if (width == MAX_COLUMNS)
                return refuse_at(err, line, "a row has at most %d inputs and %d outputs",
                                 MAX_INPUTS, MAX_OUTPUTS);
            row->symbols[width++] = bit_symbol(*c);
        }
        const char *end = c + strspn(c, separators);
        if (*end && !bit_symbol(*end))
            return refuse_character(err, line, end, "a bit (0, 1, - or x)");
        if (*end && memchr(c, '|', (size_t)(end - c))) {
            bars++;
            bar_at = width;
        }
        if (*end && width > 0) {
            gaps++;
            gap_at = width;
        }
        c = end;
    }
    row->line = line;
    row->width = width;
    row->gaps = gaps;
    row->divider = choose_divider(bars, bar_at, gaps, gap_at);
    return true;
}

/* A line that is mostly bits is a row, so that a typing error in the first row is reported and
 * does not make it a title. An x does not count, as it is also a favourite name. */
static bool is_title(const char *content)
{
    size_t bits = 0, others = 0;
    for (const char *c = content; *c; c++)
        if (*c == '0' || *c == '1' || *c == '-')
            bits++;
        else if (!bit_symbol(*c) && !strchr(separators, *c))
            others++;
    return others > 0 && others >= bits;
}

/* A line of dashes is a ruler. As a row it would say nothing. */
static bool is_ruler(const char *content)
{
    return strspn(content, "-+ \t|") == strlen(content) && strstr(content, "---");
}

static const char *next_content(struct text *text)
{
    const char *content;
    do
        content = text_next_content(text, '#');
    while (content && content[strspn(content, separators)] == '\0');
    return content;
}

/* The last title names the columns if it has a name for each, laid out like a header. */
static GStrv header_names(const char *title, struct bit_row *first)
{
    g_auto(GStrv) words = g_strsplit_set(title, separators, -1);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    size_t count = 0, bars = 0, bar_at = 0;
    const char *after = title;
    for (char **word = words; *word; word++, after++) {
        if (**word) {
            g_strv_builder_add(names, *word);
            count++;
        }
        after += strlen(*word);
        if (*after == '|') {
            bars++;
            bar_at = count;
        }
    }
    if (count != first->width || (bars != 1 && (first->gaps + 1 != count || count == 2)))
        return NULL;
    if (bars == 1 && first->divider.kind == DIVIDER_NONE)
        first->divider = (struct divider){DIVIDER_BAR, bar_at};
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
    size_t inputs;
    if (!count_inputs(&inputs, first.width, first.divider, text, options, err) ||
        !cubes_init(cubes, inputs, first.width - inputs, err))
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
    const char *title = NULL, *content = next_content(text);
    for (; content && (is_title(content) || (title && is_ruler(content)));
         content = next_content(text))
        title = is_ruler(content) ? title : content;
    if (!content)
        return refuse(err, "the file has no rows of bits");
    struct bit_row first = {0}, row = {0};
    if (!scan_row(&first, content, text->line, err) ||
        !start_table(cubes, first, title, text, options, err))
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
