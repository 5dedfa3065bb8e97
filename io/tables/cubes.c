#include "io/tables/cubes.h"

#include "core/memory.h"

#include <glib.h>
#include <stdlib.h>

bool cubes_init(struct cubes *cubes, size_t inputs, size_t outputs, struct error *err)
{
    if (inputs > MAX_INPUTS)
        return refuse(err, "%zu inputs; a list of rows has at most %d", inputs, MAX_INPUTS);
    if (outputs < 1 || outputs > MAX_OUTPUTS)
        return refuse(err, "%zu outputs; a table has 1 to %d", outputs, MAX_OUTPUTS);
    cubes_init_any(cubes, inputs, outputs);
    return true;
}

void cubes_init_any(struct cubes *cubes, size_t inputs, size_t outputs)
{
    *cubes = (struct cubes){.ports = {(unsigned)inputs, (unsigned)outputs, NULL},
                            .place = "line",
                            .unlisted = VALUE_FREE,
                            .expect_all_rows = true,
                            .input_words = inputs ? (inputs + 63) / 64 : 1,
                            .output_words = (outputs + 63) / 64};
    cubes->cube_size =
        sizeof(struct cube) + (2 * cubes->input_words + 3 * cubes->output_words) * sizeof(uint64_t);
}

void cubes_free(struct cubes *cubes)
{
    ports_free(&cubes->ports);
    free(cubes->storage);
    *cubes = (struct cubes){0};
}

struct cube *cubes_append(struct cubes *cubes)
{
    if (cubes->count == cubes->capacity) {
        cubes->capacity += cubes->capacity / 2 + 64;
        cubes->storage = reallocate(cubes->storage, cubes->capacity, cubes->cube_size);
    }
    return cube_at(cubes, cubes->count++);
}

/* Sets bit k where symbol k is the wanted one. */
static void pack(uint64_t *words, size_t num_words, const char *symbols, size_t count, char wanted)
{
    for (size_t word = 0; word < num_words; word++) {
        uint64_t bits = 0;
        for (size_t k = MIN(count, 64 * (word + 1)); k > 64 * word; k--)
            bits = 2 * bits + (symbols[k - 1] == wanted);
        words[word] = bits;
    }
}

void cubes_add(struct cubes *cubes, size_t line, const char *row)
{
    const unsigned inputs = cubes->ports.num_inputs;
    struct cube *cube = cubes_append(cubes);
    cube->line = line;
    cube->input_words = cubes->input_words;
    pack(cube_ones(cube), cubes->input_words, row, inputs, '1');
    pack(cube_dashes(cube), cubes->input_words, row, inputs, '-');
    for (enum table_value value = VALUE_0; value <= VALUE_FREE; value++)
        pack(cube_outputs(cubes, cube, value), cubes->output_words, row + inputs,
             cubes->ports.num_outputs, "01-"[value]);

    int dashes = 0;
    for (size_t word = 0; word < cubes->input_words; word++)
        dashes += __builtin_popcountll(cube_dashes(cube)[word]);
    if (cubes->rows <= MAX_LISTED_ROWS)
        cubes->rows += (size_t)1 << MIN(dashes, 30);
}

bool cubes_overlap(struct cube *a, struct cube *b)
{
    for (size_t word = 0; word < a->input_words; word++)
        if ((cube_ones(a)[word] ^ cube_ones(b)[word]) &
            ~(cube_dashes(a)[word] | cube_dashes(b)[word]))
            return false;
    return true;
}

bool refuse_conflict(const struct cubes *cubes, size_t index, unsigned output, struct error *err)
{
    enum { SHOWN_INPUTS = 80 };
    struct cube *later = cube_at(cubes, index), *earlier = later;
    const bool value = has_bit(cube_outputs(cubes, later, VALUE_1), output);
    for (size_t i = 0; i < index; i++) {
        earlier = cube_at(cubes, i);
        if (has_bit(cube_outputs(cubes, earlier, value ? VALUE_0 : VALUE_1), output) &&
            cubes_overlap(earlier, later))
            break;
    }
    const unsigned inputs = cubes->ports.num_inputs;
    char row[SHOWN_INPUTS + 1] = "";
    for (unsigned k = 0; k < MIN(inputs, SHOWN_INPUTS); k++)
        row[k] = has_bit(cube_ones(earlier), k) || has_bit(cube_ones(later), k) ? '1' : '0';
    const char *name = ports_name(&cubes->ports, inputs + output);
    g_autofree char *label =
        name ? g_strdup_printf("'%.80s'", name) : g_strdup_printf("%u", output);
    const bool samples = cubes->rows == cubes->count && cubes->unlisted == VALUE_FREE;
    return refuse(err, "conflict: input %s%s sets output %s to %d on %s %zu and to %d on %s %zu%s",
                  row, inputs > SHOWN_INPUTS ? "..." : "", label, !value, cubes->place,
                  earlier->line, value, cubes->place, later->line,
                  samples ? "; to learn from noisy rows, run with --max-error rate=P" : "");
}
