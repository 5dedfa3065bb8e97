/* A greedy decision tree for each output of a table with few rows for its inputs. */
#pragma once
#include "core/circuit.h"
#include "core/table.h"

/* Gives AND gates, some of them equal or dead. Takes either kind of table. */
bool build_trees(const struct table *table, uint64_t seed, uint32_t max_gates,
                 struct circuit *circuit);
