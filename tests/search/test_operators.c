/* After every single move and repair the workspace is sound and the circuit right on its sample. */
#include "rig.h"

#include "core/memory.h"
#include "kernels/operators/mutate.h"
#include "kernels/operators/repair.h"

#include <stdlib.h>

struct kind {
    const char *gates, *costs, *error;
    unsigned inputs; /* 8 make a sample of 8 words, 10 of 32, and 11 of 64 */
    unsigned listed_rows, free_percent, max_depth;
    struct number_format number;
};

enum { OUTPUTS = 4, GATES = 40 };

static const struct kind plain[] = {
    {"xaig", .inputs = 5},
    {"aig", .inputs = 5},
    {"xaig", .inputs = 8, .free_percent = 30},
    {"aig", .inputs = 8, .free_percent = 30},
    {"xaig", "and=1,xor=0", .inputs = 6},
    {"xaig", .inputs = 10},
    {"aig", .inputs = 11, .free_percent = 10},
    {"xaig", .inputs = 40, .listed_rows = 300, .free_percent = 10},
    {"xaig", .inputs = 4, .listed_rows = 50},
};

static const struct kind numeric[] = {
    {"xaig", .error = "wce=1", .inputs = 6},
    {"aig", .error = "wce=3", .inputs = 6, .number = {.is_signed = true}},
    {"xaig", .error = "wce=2", .inputs = 9, .number = {true, true}},
};

static const struct kind mapped_cost[] = {
    {"xaig", .inputs = 6, .max_depth = 5},
    {"aig", .inputs = 6, .max_depth = 8, .free_percent = 20},
    {"nand", .inputs = 5},
    {"nor", .inputs = 5, .max_depth = 12},
    {"and,or,not", "not=0.25", .inputs = 6},
    {"and,xor", .inputs = 6, .max_depth = 7},
    {"nand,nor,xnor,not", "xnor=2.5,not=0", .inputs = 6},
    {"and,or,xor,nand,nor,xnor,not", .inputs = 9},
    {"and,or", .inputs = 5},
    {"andn", .inputs = 5},
    {"orn,xor,not", .inputs = 6, .max_depth = 9},
    {"nand,xor", .error = "wce=1", .inputs = 6, .number = {true, true}},
};

struct subject {
    struct table table;
    struct goal goal;
    struct rig rig;
};

/* The circuit that is loaded is the table's own, or else an unrelated one of `other_gates`. */
static void open_subject(struct subject *subject, const struct kind *kind, uint64_t *seed, bool own,
                         unsigned other_gates, uint32_t spare)
{
    struct circuit circuit = random_circuit(seed, kind->inputs, OUTPUTS, GATES);
    subject->table =
        kind->listed_rows ? listed_table_of(seed, &circuit, kind->listed_rows) : table_of(&circuit);
    free_some_values(seed, &subject->table, kind->free_percent);
    subject->goal = goal_of(kind->gates, kind->costs, kind->error);
    subject->goal.number = kind->number;
    subject->goal.bounds.max_depth = kind->max_depth;
    if (!own) {
        circuit_free(&circuit);
        circuit = random_circuit(seed, kind->inputs, OUTPUTS, other_gates);
    }
    rig_open(&subject->rig, &subject->table, &subject->goal, &circuit, spare, *seed);
    circuit_free(&circuit);
}

static void close_subject(struct subject *subject)
{
    rig_close(&subject->rig);
    table_free(&subject->table);
}

struct slot_use {
    bool defined, freed;
    uint32_t references;
};

static void refer(struct slot_use *uses, const struct workspace *ws, uint32_t literal)
{
    assert_true(literal / 2 < ws->slots && uses[literal / 2].defined);
    uses[literal / 2].references++;
}

static void assert_sound(const struct workspace *ws)
{
    struct slot_use *uses = allocate(ws->slots, sizeof *uses);
    uint32_t xors = 0;
    for (uint32_t slot = 0; slot < ws->first_gate; slot++)
        uses[slot].defined = true;
    for (uint32_t position = 0; position < ws->num_gates; position++) {
        const uint32_t slot = ws->order[position];
        assert_true(slot < ws->slots && !uses[slot].defined && ws->marks[slot] != MARK_UNUSED);
        refer(uses, ws, gate_a(ws->gates[slot]));
        refer(uses, ws, gate_b(ws->gates[slot]));
        uses[slot].defined = true;
        xors += gate_is_xor(ws->gates[slot]);
    }
    for (uint32_t output = 0; output < ws->problem->outputs; output++)
        refer(uses, ws, ws->outputs[output]);
    for (uint32_t i = 0; i < ws->num_free; i++) {
        const uint32_t slot = ws->free_slots[i];
        assert_true(slot < ws->slots && !uses[slot].freed && ws->marks[slot] == MARK_UNUSED);
        uses[slot].freed = true;
    }
    for (uint32_t slot = ws->first_gate; slot < ws->slots; slot++) {
        assert_int_equal(ws->refs[slot], uses[slot].references);
        assert_int_equal(uses[slot].defined, uses[slot].references > 0);
        assert_int_equal(uses[slot].freed, !uses[slot].defined);
    }
    assert_int_equal(ws->num_xors, xors);
    assert_true(ws->job->use_xor || !xors);
    assert_int_equal(ws->num_new, 0);
    free(uses);
}

static int bit_weight(struct number_format number, unsigned output)
{
    const unsigned place = number.high_bit_first ? OUTPUTS - 1 - output : output;
    return number.is_signed && place == OUTPUTS - 1 ? -(1 << place) : 1 << place;
}

static bool is_right_on_row(const struct subject *subject, const struct circuit *circuit,
                            size_t row)
{
    bool outputs[OUTPUTS];
    evaluate_slowly(circuit, &subject->table, row, outputs);
    int difference = 0;
    for (unsigned output = 0; output < OUTPUTS; output++) {
        const enum table_value value = table_get(&subject->table, row, output);
        if (value != VALUE_FREE)
            difference +=
                (outputs[output] - (value == VALUE_1)) * bit_weight(subject->goal.number, output);
    }
    return (uint64_t)abs(difference) * BOUND_SCALE <= subject->goal.bounds.millionths[METRIC_WCE];
}

/* The price is NO_PRICE exactly if the circuit, built from the user's gates, is not allowed. */
static void assert_priced(const struct subject *subject, const struct circuit *built)
{
    const struct circuit_size size = circuit_measure(built, &subject->goal.gates);
    const unsigned max_depth = subject->goal.bounds.max_depth;
    const uint32_t price = circuit_price(&subject->rig.ws);
    const uint32_t expected = size.in_set && (!max_depth || size.depth <= max_depth)
                                  ? pricing_total(&subject->rig.pricing, built)
                                  : NO_PRICE;
    /* With free inverters, building also merges equal gates. */
    if (subject->goal.gates.free_inverters && size.gates < subject->rig.ws.num_gates)
        assert_true(expected <= price);
    else
        assert_int_equal(price, expected);
}

static struct circuit built_circuit(struct subject *subject)
{
    uint32_t *record = rig_record(&subject->rig);
    const struct circuit built = decode_in_gate_set(&subject->rig.encoding, record);
    free(record);
    return built;
}

static void assert_right(const struct subject *subject, const struct circuit *built)
{
    for (size_t row = 0; row < subject->table.num_rows; row++)
        assert_true(is_right_on_row(subject, built, row));
}

/* Returns how many moves changed the circuit. */
static unsigned make_judged_moves(struct subject *subject, unsigned moves)
{
    unsigned changes = 0;
    for (unsigned move = 0; move < moves && subject->rig.ws.num_gates; move++) {
        const bool changed = mutate(&subject->rig.ws);
        assert_sound(&subject->rig.ws);
        struct circuit built = built_circuit(subject);
        assert_priced(subject, &built);
        assert_right(subject, &built);
        circuit_free(&built);
        changes += changed;
    }
    return changes;
}

static unsigned moves_for(const struct subject *subject)
{
    return greater(25, 12000 / (uint32_t)subject->table.num_rows);
}

static void judge_moves(const struct kind *kinds, size_t count)
{
    for (const struct kind *kind = kinds; kind < kinds + count; kind++) {
        uint64_t seed = 1000 * (uint64_t)(kind - kinds);
        unsigned changes = 0;
        for (uint32_t spare = 0; spare <= 64; spare += 32) {
            struct subject subject;
            open_subject(&subject, kind, &seed, true, 0, spare);
            changes += make_judged_moves(&subject, moves_for(&subject));
            close_subject(&subject);
        }
        assert_true(changes > 0);
    }
}

static void moves_keep_a_circuit_right(void **state)
{
    (void)state;
    judge_moves(plain, COUNT_OF(plain));
}

static void moves_keep_a_number_in_range(void **state)
{
    (void)state;
    judge_moves(numeric, COUNT_OF(numeric));
}

static void moves_keep_the_price_of_mappings_and_depth(void **state)
{
    (void)state;
    judge_moves(mapped_cost, COUNT_OF(mapped_cost));
}

static void judge_repairs(const struct kind *kinds, size_t count)
{
    for (const struct kind *kind = kinds; kind < kinds + count; kind++) {
        uint64_t seed = 1000 * (uint64_t)(kind - kinds);
        for (unsigned gates = 0; kind->inputs != 11 && gates <= GATES; gates += GATES) {
            struct subject subject;
            open_subject(&subject, kind, &seed, false, gates, 2000);
            assert_true(repair(&subject.rig.ws));
            assert_sound(&subject.rig.ws);
            struct circuit built = built_circuit(&subject);
            assert_right(&subject, &built);
            circuit_free(&built);
            make_judged_moves(&subject, 3);
            close_subject(&subject);
        }
    }
}

static void repair_makes_any_circuit_right(void **state)
{
    (void)state;
    judge_repairs(plain, COUNT_OF(plain));
    judge_repairs(numeric, COUNT_OF(numeric));
}

/* With so little work to spend, a repair ends after one patch. */
static void no_patch_spoils_a_row(void **state)
{
    (void)state;
    for (uint64_t round = 0; round < 12; round++) {
        uint64_t seed = 1000 * round;
        const struct kind kinds[] = {plain[0], plain[1], numeric[0], numeric[1]};
        struct subject subject;
        open_subject(&subject, kinds + round % COUNT_OF(kinds), &seed, false, GATES, 400);
        struct workspace *ws = &subject.rig.ws;
        bool was_right[64] = {false}, done = false;
        for (unsigned patches = 0; !done; patches++) {
            assert_true(patches <= OUTPUTS * subject.table.num_rows);
            ws->spent = 0;
            ws->work = WORK_MOVE / 4;
            done = repair(ws);
            assert_sound(ws);
            struct circuit built = built_circuit(&subject);
            for (size_t row = 0; row < subject.table.num_rows; row++) {
                const bool is_right = is_right_on_row(&subject, &built, row);
                assert_true(is_right || !(was_right[row] || done));
                was_right[row] = is_right;
            }
            circuit_free(&built);
        }
        close_subject(&subject);
    }
}

static void repair_gives_up_without_room(void **state)
{
    (void)state;
    uint64_t seed = 0;
    struct circuit complex = random_circuit(&seed, 8, 64, 400), empty = circuit_new(8, 64);
    struct table table = table_of(&complex);
    const struct goal goal = goal_of("xaig", NULL, NULL);
    struct rig rig;
    rig_open(&rig, &table, &goal, &empty, 0, seed);
    assert_false(repair(&rig.ws));
    assert_sound(&rig.ws);
    rig_close(&rig);
    table_free(&table);
    circuit_free(&complex);
    circuit_free(&empty);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(moves_keep_a_circuit_right),
        cmocka_unit_test(moves_keep_a_number_in_range),
        cmocka_unit_test(moves_keep_the_price_of_mappings_and_depth),
        cmocka_unit_test(repair_makes_any_circuit_right),
        cmocka_unit_test(no_patch_spoils_a_row),
        cmocka_unit_test(repair_gives_up_without_room),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
