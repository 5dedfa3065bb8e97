#include "search/tuning.h"

#include "kernels/problem.h"
#include <glib.h>
#include <string.h>

#define AS_ROW(name, initial, low, high, help) {#name, initial, low, high, help},
const struct tuning_row tuning_table[TUNING_ROWS] = {TUNING_LIST(AS_ROW)};

#define AS_VALUE(name, initial, ...) initial,
const struct tuning default_tuning = {TUNING_LIST(AS_VALUE)};

static bool assign(uint32_t *values, const char *assignment, struct error *err)
{
    g_auto(GStrv) sides = g_strsplit(assignment, "=", 2);
    if (g_strv_length(sides) != 2)
        return refuse(err, "'%s' is not of the form name=value", assignment);
    const char *name = g_strdelimit(g_strstrip(sides[0]), "-", '_'), *text = g_strstrip(sides[1]);
    for (unsigned i = 0; i < TUNING_ROWS; i++) {
        const struct tuning_row *row = tuning_table + i;
        guint64 value = 0;
        if (strcmp(row->name, name) != 0)
            continue;
        if (!g_ascii_string_to_unsigned(text, 10, row->low, row->high, &value, NULL))
            return refuse(err, "%s takes a whole number from %u to %u, not '%s'", name, row->low,
                          row->high, text);
        values[i] = (uint32_t)value;
        return true;
    }
    return refuse(err, "the search has no constant '%s'; --tune help lists them", name);
}

bool tuning_set(struct tuning *tuning, const char *text, struct error *err)
{
    uint32_t values[TUNING_ROWS];
    memcpy(values, tuning, sizeof values);
    g_auto(GStrv) assignments = g_strsplit(text, ",", -1);
    for (char **assignment = assignments; *assignment; assignment++)
        if (!assign(values, *assignment, err))
            return false;
    memcpy(tuning, values, sizeof values);
    return true;
}

char *tuning_changes(const struct tuning *tuning)
{
    uint32_t values[TUNING_ROWS];
    memcpy(values, tuning, sizeof values);
    GString *text = g_string_new("");
    for (unsigned i = 0; i < TUNING_ROWS; i++)
        if (values[i] != tuning_table[i].initial)
            g_string_append_printf(text, "%s%s=%u", text->len ? "," : "", tuning_table[i].name,
                                   values[i]);
    return g_string_free(text, FALSE);
}

uint64_t tuning_mix(const struct tuning *tuning, bool bounds_depth, uint32_t swap_odds)
{
    const uint64_t bytes[MIXES] = {[MIX_TRIES] = tuning->move_tries,
                                   [MIX_TOP_FIRST] = tuning->move_top_first,
                                   [MIX_TWO_TOPS] = tuning->move_two_tops,
                                   [MIX_BRANCH] = bounds_depth ? tuning->move_branch_for_depth
                                                               : tuning->move_branch,
                                   [MIX_SWAP] = swap_odds,
                                   [MIX_XOR_TOP] = tuning->move_xor_top,
                                   [MIX_CONE] = tuning->move_cone};
    uint64_t mix = 0;
    for (unsigned i = 0; i < MIXES; i++)
        mix |= bytes[i] << 8 * i;
    return mix;
}
