/* What a circuit must meet and what it is charged for. */
#pragma once
#include "core/bounds.h"
#include "core/circuit.h"
#include "core/table.h"
#include "core/technology.h"

enum { COST_SCALE = 1000 }; /* costs are kept in thousandths */

struct gate_set {
    bool free_inverters;           /* xaig and aig, which have AND and perhaps XOR only */
    bool has[NUM_GATE_TYPES];      /* the constants 0 and 1 are always there, for nothing */
    uint32_t cost[NUM_GATE_TYPES]; /* 0 to 1000 * COST_SCALE */
    /* If not NULL, circuits are mapped to this, and the fields above only tell of a list's
     * two-input gates. Copies of the set share it. */
    const struct technology *technology;
};

/* How the outputs are read as one number. */
struct number_format {
    bool high_bit_first, is_signed;
};

enum { MAX_NUMBER_OUTPUTS = 32 }; /* for the metrics that read a number */

struct goal {
    struct gate_set gates;
    struct number_format number;
    struct bounds bounds;
};

/* `gates` is "xaig", "aig", "lut3" to "lut6" or a list such as "and,or,not"; `costs` is NULL or
 * "and=1,xor=0.01". LUTs and a list with mux or maj get a technology. */
bool gate_set_parse(struct gate_set *set, const char *gates, const char *costs, struct error *err);
/* Frees that technology, once no copy of the set is in use. */
void gate_set_free(struct gate_set *set);
/* xaig or aig. */
struct gate_set gate_set_of_nodes(bool has_xor);
/* Whether the cost is more than a count. */
bool gate_set_is_weighted(const struct gate_set *set);
/* Whether its two-input gates can build every function. */
bool gate_set_is_complete(const struct gate_set *set);
bool gate_set_is_monotone(const struct gate_set *set);
/* One line for the user that says what is counted. */
void gate_set_describe(const struct gate_set *set, char *text, size_t size);
enum { GATE_NAMES_SIZE = 64 };
/* The gates that count, as in "and,or,not". */
void gate_set_names(const struct gate_set *set, char *text, size_t size);

#define UNKNOWN_ANDS UINT32_MAX /* in the history of an older checkpoint */

struct circuit_size {
    uint32_t gates;
    uint64_t cost; /* in thousandths */
    unsigned depth;
    uint64_t delay; /* in thousandths, of a mapped circuit only */
    uint32_t ands;  /* these two are of two-input gates only; see circuit_count_ands */
    unsigned and_depth;
    bool in_set; /* it uses only the set's gates */
};

/* Sets the size's multiplicative complexity and depth. Any gate but XOR, XNOR and NOT is an AND up
 * to inverters, unless it reads a constant or one node twice. */
void circuit_count_ands(const struct circuit *circuit, struct circuit_size *size);
/* Whether the size keeps the bounds on depth and on ANDs. */
bool size_within(struct circuit_size size, const struct bounds *bounds);

/* Where inverters are free, a two-input gate of any type counts as an AND or an XOR, and an XOR
 * that the set lacks as three ANDs. In a technology, the circuit's network is measured; if it has
 * none of that technology, the size is all 0. */
struct circuit_size circuit_measure(const struct circuit *circuit, const struct gate_set *set);

/* The same, but a circuit that is not in the technology is counted in xaig, and is not `in_set`. */
struct circuit_size circuit_measure_any(const struct circuit *circuit, const struct gate_set *set);

/* Refuses a table whose rows cannot all be read as a number or left out as free. */
bool table_is_numeric(const struct table *table, struct error *err);
/* Whether the bounds, or the weights under them, need the outputs as a number. */
bool goal_reads_numbers(const struct goal *goal, const struct table *table);
/* Refuses an error metric that this table's outputs do not allow. */
bool goal_fits_table(const struct goal *goal, const struct table *table, struct error *err);
