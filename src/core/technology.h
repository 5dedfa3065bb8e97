/* What a mapped circuit is built from: lookup tables (LUTs) of any function, or a list of cells. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

enum {
    MAX_CELL_INPUTS = 6,
    MAX_CELL_TYPES = 1024,
    MAX_CELL_COST = 1 << 24,
    MAX_CELL_DELAY = 1 << 20,
    DELAY_SCALE = 1000 /* delays are kept in thousandths of the library's unit */
};

/* Bit r of a function is its value where input k is bit k of r. With fewer than six inputs, it is
 * repeated to fill the word. */
struct cell_type {
    char *name, *output_pin, *input_pins[MAX_CELL_INPUTS];
    unsigned num_inputs; /* 1 or more; the function depends on each */
    uint64_t function;
    uint32_t cost;  /* its area, in thousandths; at least 1 */
    uint32_t delay; /* the same from every input, and at any load */
};

/* A LUT costs one gate, and is one level deep. So is a gate of a list such as "and,not,mux", unless
 * --cost says otherwise; its delay is DELAY_SCALE. */
struct technology {
    unsigned lut_inputs; /* 3 to 6; 0 if it has types */
    unsigned num_types;
    struct cell_type *types;
    bool is_library; /* the types came from a file, and a netlist names them */
    unsigned num_spares;
    struct spare_cell *spares; /* the file's other cells, for io/library/contents.h */
};

static inline uint32_t technology_cost(const struct technology *technology, uint32_t type)
{
    return technology->lut_inputs ? 1000 : technology->types[type].cost;
}

static inline uint32_t technology_delay(const struct technology *technology, uint32_t type)
{
    return technology->lut_inputs ? DELAY_SCALE : technology->types[type].delay;
}

/* Every delay is a multiple of this. */
static inline uint32_t technology_grain(const struct technology *technology)
{
    return technology->is_library ? 1 : DELAY_SCALE;
}

/* These take NULL, which stands for two-input gates. */
void technology_free(struct technology *technology); /* not for one with spares */
bool technology_equal(const struct technology *a, const struct technology *b);
/* What is counted: "LUT", "cell" or "gate". */
const char *technology_noun(const struct technology *technology);

/* Whether circuits are judged by area and delay, and not by their count and depth. */
static inline bool technology_is_library(const struct technology *technology)
{
    return technology && technology->is_library;
}
