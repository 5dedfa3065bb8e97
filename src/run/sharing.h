/* What one rank knows and the others need. All are collective. */
#pragma once
#include "core/circuit.h"
#include "core/table.h"
#include "mpi/ranks.h"
#include "search/status.h"

/* Rank 0 gives these three, and the others receive them without port names. */
bool share_table(struct ranks *ranks, struct table *table, struct error *err);
bool share_netlist(struct ranks *ranks, struct ports *ports, struct circuit *netlist,
                   struct error *err);
bool share_circuit(struct ranks *ranks, const struct ports *ports, bool *exists,
                   struct circuit *circuit, struct error *err);

/* The bytes of all ranks, and their mean time. */
struct traffic share_traffic(struct ranks *ranks, struct traffic own);
