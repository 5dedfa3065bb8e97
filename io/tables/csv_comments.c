#include "io/tables/csv_comments.h"

#include "io/tables/grid_cell.h"

#include <glib.h>
#include <string.h>

static const char cell_ends[] = ",;\t \n";

/* A spreadsheet's #N/A or #REF! among other cells must not make its row vanish. */
static bool is_comment(const char *line)
{
    if (*line != '#')
        return false;
    const size_t length = strspn(line + 1, G_CSET_A_2_Z "/0!?");
    const char after = line[1 + length];
    return length < 2 || !g_ascii_isupper(line[1]) || !after || !strchr(",;\t", after);
}

static bool starts_with_value(const char *line)
{
    line += strspn(line, " \t\"");
    g_autofree char *cell = g_strndup(line, strcspn(line, cell_ends));
    g_strchomp(g_strdelimit(cell, "\"", ' '));
    return cell_looks_like_value(cell);
}

static size_t count_filled_cells(const char *line, char delimiter)
{
    size_t count = 0;
    bool filled = false;
    for (; *line && *line != '\n'; line++) {
        const bool was_filled = filled;
        filled = *line != delimiter && (filled || !g_ascii_isspace(*line));
        count += filled && !was_filled;
    }
    return count;
}

/* Whether the comment has a name for each value of the row, with the same delimiter. */
static bool names_row(const char *comment, const char *row)
{
    if (starts_with_value(comment) || !starts_with_value(row))
        return false;
    const size_t length = strcspn(row, "\n");
    const char *delimiter = ";\t, ";
    while (delimiter[1] && !memchr(row, *delimiter, length))
        delimiter++;
    return count_filled_cells(comment, *delimiter) == count_filled_cells(row, *delimiter);
}

/* Of the comments above `row`, the last that names it; NULL if none does. */
static const char *find_header(const struct text *text, const char *row)
{
    const char *header = NULL;
    for (const char *line = text->bytes; line < row; line = text_line_end(text, line) + 1) {
        line += strspn(line, " \t");
        if (*line == '#' && names_row(line + 1, row))
            header = line;
    }
    return header;
}

void blank_csv_comments(struct text *text)
{
    const char *last = text->bytes + text->size;
    char *row = text->bytes + strspn(text->bytes, cell_ends);
    while (is_comment(row)) {
        row = text_line_end(text, row);
        row += strspn(row, cell_ends);
    }
    const char *header = find_header(text, row);
    bool quoted = false; /* a cell may run over lines */
    for (char *line = text->bytes, *end; line < last; line = end + 1) {
        end = text_line_end(text, line);
        line += strspn(line, " \t");
        if (!quoted && is_comment(line))
            blank_out(line, line == header ? line + 1 : end);
        for (; (line = memchr(line, '"', (size_t)(end - line))); line++)
            quoted = !quoted && (line == text->bytes || strchr(cell_ends, line[-1]));
    }
}
