/* The way back from a circuit of the user's gates to the kernels' nodes and genes. */
#pragma once
#include "search/pricing.h"

/* For a circuit of a gate set whose inverters count. Gives AND and XOR nodes, and a gene for each,
 * from which build_from_mappings makes the same gates wherever a gene can. The caller frees both.
 */
struct circuit recover_genes(const struct pricing *pricing, const struct circuit *circuit,
                             uint8_t **genes);
