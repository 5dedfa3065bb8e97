/* The functions that one cell can compute, under any order of its pins and with inverters. */
#pragma once
#include "kernels/cells/layout.h"

/* Those of n inputs are from first[n] up to first[n + 1]. The only ones of one input are inverters.
 * Of forms that differ only in their cell, the cheapest and the quickest are kept. The caller frees
 * them. */
struct form *list_forms(const struct technology *technology, uint32_t *first);
