/* Technologies for the tests, and a judge of networks that takes one row at a time. */
#pragma once
#include "core/network.h"
#include "tests/core/specimens.h"

enum { LUT3, LUT4, LUT6, MUX_LIST, MAJORITY_LIST, SMALL_LIBRARY, NAND_LIBRARY, NUM_TECHNOLOGIES };

extern const struct technology technologies[NUM_TECHNOLOGIES], monotone_list;

void assert_network_is_right(const struct network *network, const struct technology *technology,
                             const struct table *table);
