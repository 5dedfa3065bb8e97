#include "io/tables/cubes_circuit.h"

#include "core/map.h"
#include "core/memory.h"

#include <glib.h>

struct sums {
    struct circuit *circuit;
    struct map known; /* the literal of each AND, by its operands */
};

static bool sets_any_output(const struct cubes *cubes, struct cube *cube, enum table_value value)
{
    for (size_t word = 0; word < cubes->output_words; word++)
        if (cube_outputs(cubes, cube, value)[word])
            return true;
    return false;
}

static bool any_cube_sets(const struct cubes *cubes, enum table_value value)
{
    for (size_t i = 0; i < cubes->count; i++)
        if (sets_any_output(cubes, cube_at(cubes, i), value))
            return true;
    return false;
}

bool cubes_have_free_values(const struct cubes *cubes)
{
    return cubes->unlisted == VALUE_FREE || any_cube_sets(cubes, VALUE_FREE);
}

static bool check_pair(const struct cubes *cubes, size_t earlier, size_t later, struct error *err)
{
    struct cube *a = cube_at(cubes, earlier), *b = cube_at(cubes, later);
    if (!cubes_overlap(a, b))
        return true;
    for (unsigned word = 0; word < cubes->output_words; word++) {
        const uint64_t both =
            (cube_outputs(cubes, a, VALUE_0)[word] & cube_outputs(cubes, b, VALUE_1)[word]) |
            (cube_outputs(cubes, a, VALUE_1)[word] & cube_outputs(cubes, b, VALUE_0)[word]);
        if (both)
            return refuse_conflict(cubes, later, 64 * word + (unsigned)__builtin_ctzll(both), err);
    }
    return true;
}

/* Pair by pair, but only for the few types that list both the 0s and the 1s. */
static bool check_conflicts(const struct cubes *cubes, struct error *err)
{
    if (!any_cube_sets(cubes, VALUE_0) || !any_cube_sets(cubes, VALUE_1))
        return true;
    for (size_t later = 0; later < cubes->count; later++)
        for (size_t earlier = 0; earlier < later; earlier++)
            if (!check_pair(cubes, earlier, later, err))
                return false;
    return true;
}

static uint32_t shared_and(struct sums *sums, uint32_t a, uint32_t b)
{
    if (a < 2 || b < 2)
        return circuit_and(sums->circuit, a, b);
    const uint64_t key = pair_key(MAX(a, b), MIN(a, b));
    const uint32_t known = map_get(&sums->known, key);
    return known != MAP_ABSENT ? known
                               : map_intern(&sums->known, key, circuit_and(sums->circuit, a, b));
}

/* Overwrites the factors. Those that are 1 keep their places in the tree, so that products which
 * agree on a range of places share its gates. */
static uint32_t product(struct sums *sums, uint32_t *factors, size_t count)
{
    for (; count > 1; count = (count + 1) / 2)
        for (size_t k = 0; k < count; k += 2)
            factors[k / 2] = shared_and(sums, factors[k], k + 1 < count ? factors[k + 1] : 1);
    return count ? factors[0] : 1;
}

static uint32_t cube_product(struct sums *sums, struct cube *cube, uint32_t *factors)
{
    const unsigned inputs = sums->circuit->ports.num_inputs;
    for (unsigned input = 0; input < inputs; input++)
        factors[input] = has_bit(cube_dashes(cube), input)
                             ? 1
                             : input_literal(input) ^ !has_bit(cube_ones(cube), input);
    return product(sums, factors, inputs);
}

static bool is_within_limit(const struct circuit *circuit)
{
    return circuit->num_gates <= MAX_CIRCUIT_GATES;
}

static void build_sums(struct sums *sums, const struct cubes *cubes)
{
    struct circuit *circuit = sums->circuit;
    const enum table_value listed = cubes->unlisted == VALUE_1 ? VALUE_0 : VALUE_1;
    g_autofree uint32_t *terms = allocate(cubes->count, sizeof *terms);
    g_autofree uint32_t *factors =
        allocate(MAX(cubes->count, cubes->ports.num_inputs), sizeof *factors);
    for (size_t i = 0; i < cubes->count && is_within_limit(circuit); i++)
        if (sets_any_output(cubes, cube_at(cubes, i), listed))
            terms[i] = cube_product(sums, cube_at(cubes, i), factors);
    for (unsigned output = 0; output < cubes->ports.num_outputs && is_within_limit(circuit);
         output++) {
        for (size_t i = 0; i < cubes->count; i++)
            factors[i] =
                has_bit(cube_outputs(cubes, cube_at(cubes, i), listed), output) ? terms[i] ^ 1 : 1;
        circuit->outputs[output] = product(sums, factors, cubes->count) ^ (listed == VALUE_1);
    }
}

bool cubes_to_circuit(const struct cubes *cubes, struct circuit *circuit, struct error *err)
{
    if (!check_conflicts(cubes, err))
        return false;
    *circuit = circuit_new(cubes->ports.num_inputs, cubes->ports.num_outputs);
    struct sums sums = {.circuit = circuit};
    build_sums(&sums, cubes);
    map_free(&sums.known);
    if (!is_within_limit(circuit))
        return refuse(err,
                      "the cubes are too wide for a table, and need more than the %d gates "
                      "that a circuit may have",
                      MAX_CIRCUIT_GATES);
    circuit_sweep(circuit);
    return true;
}
