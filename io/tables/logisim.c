#include "io/tables/logisim.h"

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
    for (char *content; ok && (content = text_next_content(text));) {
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
