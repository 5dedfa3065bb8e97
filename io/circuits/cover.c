#include "io/circuits/cover.h"

#include "core/memory.h"
#include "io/circuits/logic.h"
#include "io/text.h"

#include <string.h>

struct cover cover_new(void)
{
    return (struct cover){.nets = g_array_new(FALSE, FALSE, sizeof(uint32_t)),
                          .cubes = g_string_new(NULL)};
}

void cover_free(struct cover *cover)
{
    g_array_unref(cover->nets);
    g_string_free(cover->cubes, TRUE);
}

static size_t num_inputs(const struct cover *cover)
{
    return cover->nets->len - 1;
}

static const char *cube_at(const struct cover *cover, size_t row)
{
    return cover->cubes->str + row * num_inputs(cover);
}

bool cover_begin(struct cover *cover, struct netlist *netlist, char *names, struct error *err)
{
    for (const char *name; (name = next_word(&names));) {
        const uint32_t net = netlist_named(netlist, name);
        g_array_append_val(cover->nets, net);
    }
    g_string_truncate(cover->cubes, 0);
    cover->num_rows = 0;
    cover->line = netlist->line;
    return cover->nets->len > 0 || refuse_at(err, cover->line, ".names has no net to drive");
}

/* Whether the last of several fields has more than one value. */
static bool has_several_outputs(const char *row)
{
    const size_t length = strlen(row);
    return strpbrk(row, " \t") && length > 1 && !g_ascii_isspace(row[length - 2]) &&
           !g_ascii_isspace(row[length - 1]);
}

bool cover_add_row(struct cover *cover, const char *row, size_t line, struct error *err)
{
    if (cover->nets->len == 0 || row[strspn(row, "01- \t")])
        return refuse_at(err, line, "'%.60s' is neither a command nor a cover row of a .names",
                         row);
    if (has_several_outputs(row))
        return refuse_at(err, line,
                         "the row has several output values, but a .names has one output; write "
                         "a .names for each");
    const size_t start = cover->cubes->len;
    for (; *row; row++)
        if (!g_ascii_isspace(*row))
            g_string_append_c(cover->cubes, *row);
    if (cover->cubes->len - start != cover->nets->len)
        return refuse_at(err, line,
                         "the row has %zu values, but the .names on line %zu has %u nets",
                         cover->cubes->len - start, cover->line, cover->nets->len);
    const char value = cover->cubes->str[cover->cubes->len - 1];
    g_string_truncate(cover->cubes, cover->cubes->len - 1);
    if (value == '-')
        return refuse_at(err, line,
                         "a cover row must end in 0 or 1; free rows need .exdc or a PLA file");
    if (cover->num_rows++ > 0 && value != cover->value)
        return refuse_at(err, line, "the cover mixes rows that end in 0 with rows that end in 1");
    cover->value = value;
    return true;
}

static bool cube_holds(const char *cube, size_t width, unsigned row)
{
    for (size_t input = 0; input < width; input++)
        if (cube[input] == (row >> input & 1 ? '0' : '1'))
            return false;
    return true;
}

/* Going by the function, not by the rows, makes one gate of any cover of two inputs. */
static uint32_t build_narrow(const struct cover *cover, struct netlist *netlist)
{
    const size_t width = num_inputs(cover);
    uint32_t table[4] = {0};
    for (unsigned entry = 0; entry < 1u << width; entry++)
        for (size_t row = 0; row < cover->num_rows; row++)
            table[entry] |= cube_holds(cube_at(cover, row), width, entry);
    return logic_lookup(netlist, table, 1u << width, &g_array_index(cover->nets, uint32_t, 0),
                        width);
}

/* Whether the rows are all those with an odd number of 1s, or all those with an even number. */
static bool is_parity(const struct cover *cover, bool *odd)
{
    const size_t width = num_inputs(cover);
    if (width > MAX_FULL_INPUTS || cover->num_rows != (size_t)1 << (width - 1) ||
        strchr(cover->cubes->str, '-'))
        return false;
    g_autofree bool *seen = allocate(2 * cover->num_rows, sizeof *seen);
    for (size_t row = 0; row < cover->num_rows; row++) {
        unsigned entry = 0;
        for (size_t input = 0; input < width; input++)
            entry = 2 * entry + (cube_at(cover, row)[input] == '1');
        if (seen[entry] || (row > 0 && __builtin_parity(entry) != *odd))
            return false;
        seen[entry] = true;
        *odd = __builtin_parity(entry);
    }
    return true;
}

static uint32_t build_wide(const struct cover *cover, struct netlist *netlist)
{
    const size_t width = num_inputs(cover);
    const uint32_t *inputs = &g_array_index(cover->nets, uint32_t, 0);
    g_autofree uint32_t *factors = duplicate(inputs, width, sizeof *factors);
    bool odd = false;
    if (is_parity(cover, &odd))
        return logic_tree(netlist, GATE_XOR, factors, width) ^ !odd;

    g_autofree uint32_t *terms = allocate(cover->num_rows, sizeof *terms);
    for (size_t row = 0; row < cover->num_rows; row++) {
        const char *cube = cube_at(cover, row);
        size_t count = 0;
        for (size_t input = 0; input < width; input++)
            if (cube[input] != '-')
                factors[count++] = inputs[input] ^ (cube[input] == '0');
        if (count == 0)
            return 1;
        terms[row] = logic_tree(netlist, GATE_AND, factors, count);
    }
    return logic_tree(netlist, GATE_OR, terms, cover->num_rows);
}

bool cover_end(struct cover *cover, struct netlist *netlist, struct error *err)
{
    if (cover->nets->len == 0)
        return true;
    netlist->line = cover->line;
    const uint32_t listed =
        num_inputs(cover) <= 2 ? build_narrow(cover, netlist) : build_wide(cover, netlist);
    const uint32_t output = g_array_index(cover->nets, uint32_t, num_inputs(cover));
    g_array_set_size(cover->nets, 0);
    return logic_drive(netlist, output, listed ^ (cover->num_rows > 0 && cover->value == '0'), err);
}
