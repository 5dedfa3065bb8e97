#include "io/tables/plu.h"

#include "io/tables/cubes_read.h"
#include "io/tables/list_header.h"
#include "io/tables/rows.h"

#include <glib.h>
#include <string.h>

struct slices {
    GArray *words;       /* of guint64: for each line, its number and then its words */
    uint64_t input_bits; /* every input word ORed together */
};

static bool read_words(struct slices *slices, const struct ports *ports, char *content, size_t line,
                       struct error *err)
{
    if (ports->num_outputs == 0)
        return refuse_at(err, line, "expected .i and .o before the first line of words");
    const guint64 number = line;
    g_array_append_val(slices->words, number);
    size_t count = 0;
    for (const char *digits; (digits = next_word(&content)); count++) {
        guint64 word;
        if (!g_ascii_string_to_unsigned(digits, 10, 0, G_MAXUINT64, &word, NULL))
            return refuse_at(err, line, "'%.40s' is not a decimal word of up to 64 bits", digits);
        g_array_append_val(slices->words, word);
        slices->input_bits |= count < ports->num_inputs ? word : 0;
    }
    return count == ports->num_inputs + ports->num_outputs ||
           refuse_at(err, line, "%zu words, but .i and .o ask for %u", count,
                     ports->num_inputs + ports->num_outputs);
}

/* The file does not state its word size, and padding would read as a false row 0. */
static unsigned rows_per_word(const struct slices *slices, unsigned inputs)
{
    const unsigned used = g_bit_storage(slices->input_bits);
    return inputs < 5 ? MIN(used, 1u << inputs) : used;
}

static void add_rows(struct cubes *cubes, const struct slices *slices)
{
    const unsigned width = cubes->ports.num_inputs + cubes->ports.num_outputs;
    const unsigned rows = rows_per_word(slices, cubes->ports.num_inputs);
    for (size_t first = 0; first < slices->words->len; first += 1 + width) {
        const guint64 *line = &g_array_index(slices->words, guint64, first), *words = line + 1;
        for (unsigned bit = 0; bit < rows; bit++) {
            char row[MAX_COLUMNS];
            for (unsigned column = 0; column < width; column++)
                row[column] = "01"[words[column] >> bit & 1];
            cubes_add(cubes, *line, row);
        }
    }
}

static bool read_slices(struct cubes *cubes, struct text *text, const struct read_options *options,
                        struct error *err)
{
    g_autoptr(GArray) words = g_array_new(FALSE, FALSE, sizeof(guint64));
    struct slices slices = {words, 0};
    struct list_header header = {0};
    size_t lines = 0;
    for (char *content; !header.ended && (content = text_next_content(text));) {
        if (*content == '.') {
            g_autofree char *keyword = g_ascii_strdown(next_word(&content), -1);
            if (!list_header_read(&header, cubes, keyword, content, text, options, err))
                return false;
        } else if (read_words(&slices, &cubes->ports, content, text->line, err)) {
            lines++;
        } else {
            return false;
        }
    }
    if (!header.ended && lines < header.entries.value)
        return refuse(err,
                      "the file is cut off: it has %zu of the %zu lines of words that line %zu "
                      "announces",
                      lines, header.entries.value, header.entries.line);
    if (!list_header_finish(&header, cubes, lines, text, options, err))
        return false;
    add_rows(cubes, &slices);
    return lines > 0 || refuse(err, "the file has no lines of words");
}

bool read_plu(struct design *design, struct text *text, const struct read_options *options,
              struct error *err)
{
    return read_through_cubes(read_slices, design, text, options, err);
}
