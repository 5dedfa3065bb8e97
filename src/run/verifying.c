#include "run/verifying.h"

#include "core/affine.h"
#include "core/network.h"
#include "run/spot_check.h"

/* The evaluator sees the gates, and a file gets the cells. */
static bool gates_are_its_cells(const struct circuit *circuit, struct error *err)
{
    if (!circuit->network)
        return true;
    struct circuit gates = network_gates(circuit->network);
    const bool same = circuit_same_gates(&gates, circuit);
    circuit_free(&gates);
    return same || fail(err, "its gates are not those of its cells");
}

bool record_judge(const struct checkpoint *record, const struct circuit *circuit,
                  const struct goal *goal, struct score *score, struct error *err)
{
    if (record->is_linear && circuit->ports.num_inputs == record->netlist.ports.num_inputs &&
        circuit->ports.num_outputs == record->netlist.ports.num_outputs &&
        (!circuit_is_affine(circuit) || compare_on_basis(circuit, &record->netlist).found))
        return fail(err, "the circuit is not proved equal to the netlist on the basis rows");
    return record->is_wide ? spot_check(circuit, &record->netlist, goal, score, err)
                           : circuit_judge(circuit, &record->table, goal, score, err);
}

bool verify_level(struct verifier *verifier, unsigned level, struct error *err)
{
    const struct checkpoint *record = verifier->record;
    const struct saved_champion *best = &record->champions[level];
    if (!best->found || verifier->passed >> level & 1)
        return true;
    struct goal goal = *verifier->goal;
    if (level > 0)
        goal.bounds = best->bounds;
    struct score score;
    if (!record_judge(record, &best->circuit, &goal, &score, err) ||
        !gates_are_its_cells(&best->circuit, err)) {
        err->kind = ERROR_FAILURE;
        return fail_context(
            err, "a fault in evogate: its best circuit failed verification and is withheld");
    }
    verifier->passed |= 1U << level;
    if (level == 0)
        verifier->score = score;
    return true;
}

bool verify_all_levels(struct verifier *verifier, struct error *err)
{
    bool ok = true;
    for (unsigned level = 0; ok && level < verifier->record->levels; level++)
        ok = verify_level(verifier, level, err);
    return ok;
}
