#include "run/sharing.h"

#include "core/memory.h"
#include "io/checkpoint/blocks.h"

#include <stdlib.h>

static void share_columns(struct ranks *ranks, const struct table *table, uint64_t *columns,
                          unsigned count)
{
    ranks_broadcast(ranks, 0, columns, count * table->num_words * sizeof *columns);
}

bool share_table(struct ranks *ranks, struct table *table, struct error *err)
{
    struct {
        uint64_t inputs, outputs, rows, listed, weighted;
    } shape = {table->ports.num_inputs, table->ports.num_outputs, table->num_rows,
               table->inputs != NULL, table->weights != NULL};
    ranks_broadcast(ranks, 0, &shape, sizeof shape);
    const unsigned inputs = (unsigned)shape.inputs, outputs = (unsigned)shape.outputs;
    const bool ok = ranks_self(ranks) == 0 ||
                    (shape.listed ? table_init_listed(table, inputs, outputs, shape.rows, err)
                                  : table_init_full(table, inputs, outputs, err));
    if (!ranks_agree(ranks, ok, err))
        return false;
    share_columns(ranks, table, table->inputs, shape.listed ? inputs : 0);
    share_columns(ranks, table, table->values, outputs);
    share_columns(ranks, table, table->specified, outputs);
    if (shape.weighted && !table->weights)
        table->weights = allocate(table->num_rows, sizeof *table->weights);
    if (shape.weighted)
        ranks_broadcast(ranks, 0, table->weights, table->num_rows * sizeof *table->weights);
    return true;
}

static bool take_circuit(const struct words *words, const struct ports *ports,
                         struct circuit *circuit, struct error *err)
{
    size_t position = 0;
    if (!words_take_circuit(words, &position, ports, circuit, err))
        return false;
    if (position == words->count)
        return true;
    struct network network;
    if (!words_take_network(words, &position, ports, &network, err))
        return false;
    circuit_attach_network(circuit, network);
    return true;
}

bool share_circuit(struct ranks *ranks, const struct ports *ports, bool *exists,
                   struct circuit *circuit, struct error *err)
{
    const bool gives = ranks_self(ranks) == 0;
    struct words words = {0};
    if (gives && *exists)
        words_put_circuit(&words, circuit);
    if (gives && *exists && circuit->network)
        words_put_network(&words, circuit->network);
    ranks_broadcast(ranks, 0, &words.count, sizeof words.count);
    words.at = reallocate(words.at, words.count, sizeof *words.at);
    ranks_broadcast(ranks, 0, words.at, words.count * sizeof *words.at);
    *exists = words.count > 0;
    const bool ok = gives || !*exists || take_circuit(&words, ports, circuit, err);
    free(words.at);
    return ok;
}

bool share_netlist(struct ranks *ranks, struct ports *ports, struct circuit *netlist,
                   struct error *err)
{
    ranks_broadcast(ranks, 0, &ports->num_inputs, sizeof ports->num_inputs);
    ranks_broadcast(ranks, 0, &ports->num_outputs, sizeof ports->num_outputs);
    bool exists = true;
    return share_circuit(ranks, ports, &exists, netlist, err);
}

void share_technology(struct ranks *ranks, struct gate_set *set)
{
    if (!set->technology)
        return;
    const bool gives = ranks_self(ranks) == 0;
    struct technology unnamed = gives ? *set->technology : (struct technology){0};
    ranks_broadcast(ranks, 0, &unnamed, sizeof unnamed);
    unnamed.num_spares = 0;
    unnamed.spares = NULL;
    unnamed.types = allocate(unnamed.num_types, sizeof *unnamed.types);
    for (unsigned t = 0; gives && t < unnamed.num_types; t++) {
        const struct cell_type *type = &set->technology->types[t];
        unnamed.types[t] = (struct cell_type){.num_inputs = type->num_inputs,
                                              .function = type->function,
                                              .cost = type->cost,
                                              .delay = type->delay};
    }
    ranks_broadcast(ranks, 0, unnamed.types, unnamed.num_types * sizeof *unnamed.types);
    if (gives)
        free(unnamed.types);
    else
        set->technology = duplicate(&unnamed, 1, sizeof unnamed);
}

struct traffic share_traffic(struct ranks *ranks, struct traffic own)
{
    uint64_t sums[] = {own.bytes_sent, (uint64_t)(own.seconds * 1e6)};
    ranks_sum(ranks, sums, COUNT_OF(sums));
    return (struct traffic){(double)sums[1] / 1e6 / ranks_count(ranks), sums[0]};
}
