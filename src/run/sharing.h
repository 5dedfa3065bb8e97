/* What one rank knows and the others need. All are collective. */
#pragma once
#include "core/goal.h"
#include "core/table.h"
#include "mpi/ranks.h"
#include "search/status.h"

/* Rank 0 gives these three, and the others receive them without port names. */
bool share_table(struct ranks *ranks, struct table *table, struct error *err);
bool share_netlist(struct ranks *ranks, struct ports *ports, struct circuit *netlist,
                   struct error *err);
bool share_circuit(struct ranks *ranks, const struct ports *ports, bool *exists,
                   struct circuit *circuit, struct error *err);
/* The others' sets are copies of rank 0's bytes. Each gets a technology of its own, with no names.
 */
void share_technology(struct ranks *ranks, struct gate_set *set);

/* The bytes of all ranks, and their mean time. */
struct traffic share_traffic(struct ranks *ranks, struct traffic own);
