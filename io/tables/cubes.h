/* The rows of a file on their way to a table. A cube is a row whose inputs may be dashes.
 * Every reader of rows ends here, so repeats, conflicts and gaps mean the same in all of them. */
#pragma once
#include "core/table.h"

struct cube {
    size_t line;
    size_t input_words;
    uint64_t bits[]; /* see the accessors below */
};

struct cubes {
    struct ports ports;
    const char *place;         /* what `line` counts, for messages: "line" */
    enum table_value unlisted; /* the value wherever no cube gives one */
    bool free_wins;            /* a '-' output overrides another cube's 0 or 1 */
    bool expect_all_rows;      /* warn of rows that are left out */
    bool may_be_circuit;       /* if no table can hold them */
    size_t count, capacity;
    size_t rows; /* with the dashes expanded; stops counting past MAX_LISTED_ROWS */
    size_t input_words, output_words, cube_size;
    char *storage;
};

/* Starts a plain list of rows: what it leaves out is free. Refuses widths past the limits. */
bool cubes_init(struct cubes *cubes, size_t inputs, size_t outputs, struct error *err);
/* The same for widths that only a circuit may have. */
void cubes_init_any(struct cubes *cubes, size_t inputs, size_t outputs);
void cubes_free(struct cubes *cubes);

/* `row` has '0', '1' or '-' for each input and then each output. An output may also be '~',
 * which says nothing. */
void cubes_add(struct cubes *cubes, size_t line, const char *row);

/* The rest serves the conversions: cubes_full.c, cubes_listed.c and cubes_circuit.c. */

static inline bool has_bit(const uint64_t *words, unsigned bit)
{
    return words[bit / 64] >> bit % 64 & 1;
}

static inline struct cube *cube_at(const struct cubes *cubes, size_t index)
{
    return (void *)(cubes->storage + index * cubes->cube_size);
}

static inline uint64_t *cube_ones(struct cube *cube)
{
    return cube->bits;
}

static inline uint64_t *cube_dashes(struct cube *cube)
{
    return cube->bits + cube->input_words;
}

/* The outputs to which the cube gives this value. */
static inline uint64_t *cube_outputs(const struct cubes *cubes, struct cube *cube,
                                     enum table_value value)
{
    return cube->bits + 2 * cube->input_words + value * cubes->output_words;
}

/* Whether some row is in both. */
bool cubes_overlap(struct cube *a, struct cube *b);
/* Room for one more cube. Earlier cubes may move. */
struct cube *cubes_append(struct cubes *cubes);
/* Names the earlier cube that contradicts cube `index` on `output`. Returns false. */
bool refuse_conflict(const struct cubes *cubes, size_t index, unsigned output, struct error *err);
