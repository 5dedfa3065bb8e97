#include "cli/suggest.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

enum { LONGEST = 32 };

/* Insertions, deletions, changes and swaps of neighbours, with letter case ignored. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, LONGEST), columns = strnlen(b, LONGEST);
    size_t edits[LONGEST + 1][LONGEST + 1] = {0};
    for (size_t i = 0; i <= rows; i++)
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                edits[i][j] = i + j;
                continue;
            }
            const bool changed = g_ascii_tolower(a[i - 1]) != g_ascii_tolower(b[j - 1]);
            const size_t gap = MIN(edits[i - 1][j], edits[i][j - 1]) + 1;
            edits[i][j] = MIN(gap, edits[i - 1][j - 1] + changed);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                edits[i][j] = MIN(edits[i][j], edits[i - 2][j - 2] + 1);
        }
    return edits[rows][columns];
}

void suggestion_consider(struct suggestion *suggestion, const char *candidate)
{
    const char *typed = suggestion->typed;
    const size_t length = strlen(typed), distance = edit_distance(typed, candidate);
    const bool overlaps = length >= 3 && (strstr(candidate, typed) || strstr(typed, candidate));
    if ((distance <= 1 + length / 5 || overlaps) &&
        (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
