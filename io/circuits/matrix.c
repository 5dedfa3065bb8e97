#include "io/circuits/matrix.h"

#include "core/memory.h"
#include "io/circuits/netlist.h"

#include <string.h>

/* Between entries, as Python, NumPy, Sage, Magma and C print them. */
static const char gaps[] = " \t\f,;|[](){}";

struct row {
    char *text;
    size_t line;
};

static const struct row *row_at(const GArray *rows, unsigned index)
{
    return &g_array_index(rows, struct row, index);
}

/* A spreadsheet may part the entries so. Rows of one entry would be no map worth solving. */
static void blank_semicolons_between_entries(struct text *text)
{
    if (text_head_matches(text, "\\A\\s*+[01]([ \\t]*+;[ \\t]*+[01](?![^;\\s]))++[ \\t;]*+$"))
        g_strdelimit(text->bytes, ";", ' ');
}

/* NumPy prints 1 as "1.", and saves it as "1.000000000000000000e+00". */
static void blank_zero_fractions(struct text *text)
{
    for (char *point = text->bytes; (point = strchr(point, '.')); point++) {
        char *end = point + 1 + strspn(point + 1, "0");
        if (g_ascii_strncasecmp(end, "e+0", 3) == 0)
            end += 2 + strspn(end + 2, "0");
        const size_t at = (size_t)(point - text->bytes);
        const bool has_one_digit =
            at > 0 && g_ascii_isdigit(point[-1]) && (at == 1 || !g_ascii_isdigit(point[-2]));
        if (has_one_digit && (*end == '\n' || strchr(gaps, *end)))
            blank_out(point, end);
    }
}

/* A row ends with its line, a semicolon or a closing bracket. A line that NumPy has wrapped leaves
 * its bracket open, and goes on. */
static GArray *split_rows(struct text *text)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(struct row));
    struct row row = {0};
    size_t line = 1, depth = 0;
    bool ends_at_bracket = false;
    for (char *c = text->bytes; c <= text->bytes + text->size; c++) {
        const bool opens = *c && strchr("[({", *c), closes = *c && strchr("])}", *c);
        const bool ends_line = *c == '\n';
        depth += opens - (closes && depth > 0);
        if (!*c || *c == ';' || closes || (ends_line && !ends_at_bracket)) {
            *c = '\0';
            if (row.text)
                g_array_append_val(rows, row);
            row.text = NULL;
        } else if (ends_line || strchr(gaps, *c)) {
            *c = ' ';
        } else if (!row.text) {
            row = (struct row){c, line};
            ends_at_bracket = depth > 1;
        }
        line += ends_line;
    }
    return rows;
}

static size_t count_entries(const char *row)
{
    size_t count = 0;
    for (; *row; row++)
        count += *row != ' ';
    return count;
}

static bool read_shape(const char *row, guint64 *height, guint64 *width)
{
    g_autofree char *copy = g_strdup(row);
    char *cursor = copy;
    const char *first = next_word(&cursor), *second = next_word(&cursor);
    return second && !next_word(&cursor) &&
           g_ascii_string_to_unsigned(first, 10, 0, G_MAXUINT64, height, NULL) &&
           g_ascii_string_to_unsigned(second, 10, 0, G_MAXUINT64, width, NULL);
}

/* Files for the Boyar-Peralta programs begin with the numbers of rows and columns, and before that
 * perhaps with the number of matrices. */
static bool drop_header(GArray *rows, struct error *err)
{
    guint64 height, width, matrices;
    const unsigned at = rows->len > 2 &&
                        g_ascii_string_to_unsigned(g_strchomp(row_at(rows, 0)->text), 10, 1,
                                                   G_MAXUINT64, &matrices, NULL) &&
                        read_shape(row_at(rows, 1)->text, &height, &width);
    if (rows->len < 2 || !read_shape(row_at(rows, at)->text, &height, &width))
        return true;
    const struct row *shape = row_at(rows, at);
    const size_t below = rows->len - at - 1, entries = count_entries(row_at(rows, at + 1)->text);
    if (height == below && width == entries && (!at || matrices == 1)) {
        g_array_remove_range(rows, 0, at + 1);
        return true;
    }
    if (count_entries(shape->text) == entries && !shape->text[strspn(shape->text, "01 ")])
        return true; /* a row like the others */
    if (at && matrices > 1)
        return refuse_at(err, row_at(rows, 0)->line, "the file has several matrices; keep one");
    return refuse_at(err, shape->line,
                     "this gives %" G_GUINT64_FORMAT " rows of %" G_GUINT64_FORMAT
                     " entries, but %zu rows follow, the first of %zu",
                     height, width, below, entries);
}

static bool add_row(struct circuit *circuit, const struct row *row, uint32_t *terms,
                    uint32_t *output, struct error *err)
{
    const char *other = row->text + strspn(row->text, "01 ");
    if (*other) {
        while (other > row->text && other[-1] != ' ')
            other--;
        const int length = (int)MIN(strcspn(other, " "), 60);
        return refuse_at(err, row->line, "an entry is 0 or 1, not '%.*s'; %s", length, other,
                         g_ascii_isdigit(*other)
                             ? "write a matrix over a larger field out in bits"
                             : "leave only the entries and brackets, and start comments with #");
    }
    if (count_entries(row->text) != circuit->ports.num_inputs)
        return refuse_at(err, row->line, "the row has %zu entries, but the first has %u",
                         count_entries(row->text), circuit->ports.num_inputs);
    size_t count = 0;
    unsigned input = 0;
    for (const char *c = row->text; *c; input += *c++ != ' ')
        if (*c == '1')
            terms[count++] = input_literal(input);
    if (count > 0 && !check_circuit_size(0, 1, circuit->num_gates + count - 1, err))
        return fail_context(err, "line %zu", row->line);
    for (; count > 1; count = (count + 1) / 2)
        for (size_t k = 0; k < count; k += 2)
            terms[k / 2] = k + 1 < count ? circuit_xor(circuit, terms[k], terms[k + 1]) : terms[k];
    *output = count ? terms[0] : 0;
    return true;
}

bool read_matrix(struct design *design, struct text *text, const struct read_options *options,
                 struct error *err)
{
    (void)options;
    blank_zero_fractions(text);
    blank_semicolons_between_entries(text);
    g_autoptr(GArray) rows = split_rows(text);
    if (rows->len == 0)
        return refuse(err, "the file has no rows of 0s and 1s");
    if (!drop_header(rows, err))
        return false;
    const size_t inputs = count_entries(row_at(rows, 0)->text);
    if (!check_circuit_size(inputs, rows->len, 0, err))
        return false;
    design->circuit = circuit_new((unsigned)inputs, rows->len);
    design->has_circuit = true;
    g_autofree uint32_t *terms = allocate(inputs, sizeof *terms);
    for (unsigned row = 0; row < rows->len; row++)
        if (!add_row(&design->circuit, row_at(rows, row), terms, &design->circuit.outputs[row],
                     err))
            return false;
    return true;
}
