#include "io/tables/logisim.h"

#include "io/tables/bit_rows.h"
#include "io/tables/cubes_read.h"
#include "io/tables/grid.h"
#include "io/tables/rows.h"

#include <glib.h>
#include <string.h>

/* A bar is a cell of its own, even with no blank beside it. */
static void split_cells(GPtrArray *cells, char *content)
{
    g_ptr_array_set_size(cells, 0);
    for (char *part; (part = strsep(&content, "|"));) {
        for (char *word; (word = next_word(&part));)
            g_ptr_array_add(cells, word);
        if (content)
            g_ptr_array_add(cells, "|");
    }
}

static bool read_rows(struct cubes *cubes, struct text *text, const struct read_options *options,
                      struct error *err)
{
    struct grid grid = {.cubes = cubes, .text = text, .options = options, .hex_buses = true};
    g_autoptr(GPtrArray) cells = g_ptr_array_new();
    bool ok = true;
    for (char *content; ok && (content = text_next_content(text, '#'));) {
        if (content[strspn(content, "~ \t|+")] == '\0')
            continue;
        split_cells(cells, content);
        ok = grid_add_row(&grid, (const char *const *)cells->pdata, cells->len, text->line, err);
    }
    return grid_finish(&grid, ok, err);
}

bool read_logisim(struct design *design, struct text *text, const struct read_options *options,
                  struct error *err)
{
    return read_through_cubes(read_rows, design, text, options, err);
}

/* Only Logisim's text has a ruler of ~ under a header with a bar, or a bus in that header. */
static bool is_logisim(const char *text)
{
    enum { HEAD_BYTES = 1 << 16 };
    g_autofree char *head = g_strndup(text, HEAD_BYTES);
    return g_regex_match_simple(
        "^[^#|\\n]*+\\|.*+\\n\\s*+~~|^(?=[^#|\\n]*+\\|)[^#\\n]*\\.\\.\\d++\\]", head,
        G_REGEX_MULTILINE | G_REGEX_RAW, 0);
}

bool read_text_table(struct design *design, struct text *text, const struct read_options *options,
                     struct error *err)
{
    const bool logisim = is_logisim(text->bytes);
    design->format = logisim ? "logisim" : "bits";
    return (logisim ? read_logisim : read_bit_rows)(design, text, options, err);
}
