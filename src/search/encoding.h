/* The user's table and goal as a problem for the kernels, and circuits as their records. */
#pragma once
#include "core/deadline.h"
#include "kernels/walker.h"
#include "search/pricing.h"
#include "search/row_scales.h"

struct encoding {
    struct problem problem; /* its pointers are the host's */
    const struct pricing *pricing;
    struct number_format number; /* plain unless the problem is numeric */
    struct row_scales scales;    /* only if it is numeric */
    size_t specified_rows;
    size_t hopeless_rows; /* left out because they contradict others; they count as wrong */
    uint32_t least_sensitive_row;
    uint8_t input_places[MAX_FULL_INPUTS]; /* by influence */
};

/* The table, the goal and the pricing must outlive the encoding. Returns false, and holds nothing,
 * if the deadline comes first. */
bool encoding_init(struct encoding *encoding, const struct table *table, const struct goal *goal,
                   const struct pricing *pricing, const struct deadline *deadline);
void encoding_free(struct encoding *encoding);

/* A new record, with no sample, of a circuit of at most max_gates AND and XOR gates.
 * `genes` may be NULL. */
uint32_t *encode_circuit(const struct encoding *encoding, const struct circuit *nodes,
                         const uint8_t *genes);
/* A valid record's AND and XOR gates, in their order. */
struct circuit decode_circuit(const struct encoding *encoding, const uint32_t *words);
/* The same, built from the goal's gates. */
struct circuit decode_in_gate_set(const struct encoding *encoding, const uint32_t *words);
