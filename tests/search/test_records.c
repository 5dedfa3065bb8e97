/* A record that is loaded or received is refused unless the kernels can safely work on it. */
#include "rig.h"

#include "core/memory.h"
#include "kernels/backend.h"

#include <stdlib.h>
#include <string.h>

enum damage {
    NO_DAMAGE,
    ROOM_PAST_LIMIT,
    GATES_PAST_ROOM,
    XORS_PAST_GATES,
    SAMPLE_PAST_END,
    SAMPLE_PAST_LIMIT,
    ROWS_PAST_SAMPLE,
    UNKNOWN_START,
    FIRST_OPERAND_IS_ITSELF,
    SECOND_OPERAND_IS_LATER,
    UNKNOWN_GENE,
    OUTPUT_PAST_GATES,
    OUTPUT_PAST_16_BITS,
    NUM_DAMAGES
};

static void inflict(enum damage damage, const struct problem *problem, uint32_t *words)
{
    const struct record record = record_at(problem, words);
    struct walker *walker = record.walker;
    const uint32_t last = walker->gates - 1, own = 2 * (problem->inputs + 1 + last);
    const struct {
        uint32_t *word, value;
    } changes[NUM_DAMAGES] = {
        [ROOM_PAST_LIMIT] = {&walker->gate_room, UINT32_MAX},
        [GATES_PAST_ROOM] = {&walker->gates, walker->gate_room + 1},
        [XORS_PAST_GATES] = {&walker->xors, walker->gates + 1},
        [SAMPLE_PAST_END] = {&walker->sample_words, GROUP_WORDS},
        [SAMPLE_PAST_LIMIT] = {&walker->sample_words, 1u << 31},
        [ROWS_PAST_SAMPLE] = {&walker->rows, 1},
        [UNKNOWN_START] = {&walker->pedigree.start, START_CIRCUIT + 1},
        [FIRST_OPERAND_IS_ITSELF] = {record.gates + last, own},
        [SECOND_OPERAND_IS_LATER] = {record.gates, own << 16},
        [OUTPUT_PAST_GATES] = {record.outputs + problem->outputs - 1, own + 2},
        [OUTPUT_PAST_16_BITS] = {record.outputs, 1u << 16},
    };
    if (damage == UNKNOWN_GENE)
        record.genes[last] = NUM_GENES;
    else if (damage != NO_DAMAGE)
        *changes[damage].word = changes[damage].value;
}

static int open_rig(void **state)
{
    uint64_t seed = 0;
    struct circuit circuit = random_circuit(&seed, 6, 5, 50);
    struct table table = table_of(&circuit);
    const struct goal goal = goal_of("xaig", NULL, NULL);
    struct rig *rig = *state = allocate(1, sizeof *rig);
    rig_open(rig, &table, &goal, &circuit, 0, seed);
    table_free(&table);
    circuit_free(&circuit);
    return rig->ws.num_gates < 2;
}

static int close_rig(void **state)
{
    rig_close(*state);
    free(*state);
    return 0;
}

static void damaged_records_are_refused(void **state)
{
    struct rig *rig = *state;
    const struct problem *problem = &rig->encoding.problem;
    const uint32_t size = max_epoch_best_words(problem);
    const struct device device = device_cpu(1);
    struct shipment shipment = {.box_words = size, .hop.kind = HOP_SELECTION};
    struct error err;
    struct backend *backend = backend_create(&device, &err);
    assert_true(backend_add_population(backend, problem, 1, 1, &shipment.population, &err));
    uint32_t *mailbox = backend_mailbox(backend, size, &err);
    uint32_t *resident = allocate(size, sizeof *resident), *intact = rig_record(rig);
    for (enum damage damage = NO_DAMAGE; damage < NUM_DAMAGES; damage++) {
        memcpy(mailbox, intact, size * sizeof *intact);
        inflict(damage, problem, mailbox);
        assert_int_equal(walker_record_is_valid(problem, mailbox, size), damage == NO_DAMAGE);
        assert_int_equal(backend_ship(backend, SHIP_UNPACK, &shipment, 1, &err),
                         damage == NO_DAMAGE);
        assert_true(backend_read_walkers(backend, shipment.population, size, resident, &err));
        assert_true(walker_record_is_valid(problem, resident, size));
    }
    assert_message_has(&err, "damaged");
    free(resident);
    free(intact);
    backend_destroy(backend);
}

static void short_records_are_refused(void **state)
{
    struct rig *rig = *state;
    const struct problem *problem = &rig->encoding.problem;
    uint32_t *record = rig_record(rig);
    for (uint32_t size = 0; size < max_epoch_best_words(problem); size++) {
        uint32_t *part = duplicate(record, size, sizeof *record);
        assert_false(walker_record_is_valid(problem, part, size));
        free(part);
    }
    free(record);
}

static void what_is_accepted_is_a_circuit(void **state)
{
    struct rig *rig = *state;
    const struct problem *problem = &rig->encoding.problem;
    const uint32_t size = max_epoch_best_words(problem);
    uint32_t *record = rig_record(rig);
    for (uint32_t bit = 0; bit < 32 * size; bit++) {
        record[bit / 32] ^= 1u << bit % 32;
        if (walker_record_is_valid(problem, record, size)) {
            struct circuit circuit = decode_in_gate_set(&rig->encoding, record);
            struct error err;
            assert_true(circuit_validate(&circuit, &err));
            circuit_free(&circuit);
        }
        record[bit / 32] ^= 1u << bit % 32;
    }
    free(record);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damaged_records_are_refused),
        cmocka_unit_test(short_records_are_refused),
        cmocka_unit_test(what_is_accepted_is_a_circuit),
    };
    return cmocka_run_group_tests(tests, open_rig, close_rig);
}
