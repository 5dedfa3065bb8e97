#include "search/stored.h"

#include "core/memory.h"
#include "kernels/backend.h"

#include <stdlib.h>

/* One list of fields serves both ways: with `out` they are stored, and without it loaded. */
struct tape {
    GByteArray *out;
    const uint8_t *in;
    size_t size, at; /* a tape that is read past its end gives zeros */
};

static uint64_t pass(struct tape *tape, uint64_t value, unsigned width)
{
    uint64_t little = GUINT64_TO_LE(tape->out ? value : 0);
    if (tape->out)
        g_byte_array_append(tape->out, (const uint8_t *)&little, width);
    else if (tape->at + width <= tape->size)
        memcpy(&little, tape->in + tape->at, width);
    tape->at += width;
    return GUINT64_FROM_LE(little);
}

static void field8(struct tape *tape, uint8_t *field)
{
    *field = (uint8_t)pass(tape, *field, 1);
}

static void field32(struct tape *tape, uint32_t *field)
{
    *field = (uint32_t)pass(tape, *field, 4);
}

static void field64(struct tape *tape, uint64_t *field)
{
    *field = pass(tape, *field, 8);
}

static void gap(struct tape *tape, size_t bytes)
{
    while (bytes--)
        pass(tape, 0, 1);
}

static void pass_strategy(struct tape *tape, struct strategy *strategy)
{
    field32(tape, &strategy->source);
    field32(tape, &strategy->curriculum);
    field32(tape, &strategy->origin);
    field32(tape, &strategy->moves_a_row);
    field32(tape, &strategy->tilt);
    field32(tape, &strategy->xor_use);
    field32(tape, &strategy->hot);
    field32(tape, &strategy->swaps);
}

static void pass_census(struct tape *tape, struct census *census)
{
    field64(tape, &census->sum.islands);
    field64(tape, &census->sum.fitness);
    field64(tape, &census->sum.gates);
    field64(tape, &census->sum.rows);
    field64(tape, &census->sum.proven);
    gap(tape, 8);
    field64(tape, &census->sum.moves);
    field64(tape, &census->least.leader);
    field64(tape, &census->least.epoch_best);
    field64(tape, &census->least.nearest);
    field64(tape, &census->least.record_words);
}

static void pass_attempt(struct tape *tape, struct attempt *attempt)
{
    pass_strategy(tape, &attempt->strategy);
    field32(tape, &attempt->level);
    field32(tape, &attempt->start);
    field32(tape, &attempt->regime);
    field32(tape, &attempt->most_rows);
    field64(tape, &attempt->last_row_epoch);
    field32(tape, &attempt->fresh);
    field32(tape, &attempt->growing);
    gap(tape, 4);
    field32(tape, &attempt->seed_gates);
    field32(tape, &attempt->seed_lowered_gates);
    field32(tape, &attempt->cycles);
    field32(tape, &attempt->best_price);
    field32(tape, &attempt->price_before_cycle);
    field64(tape, &attempt->birth);
    field64(tape, &attempt->cycle_start);
    field64(tape, &attempt->cycle_length);
    pass_census(tape, &attempt->census);
}

static void pass_archipelago(struct tape *tape, struct archipelago *archipelago, unsigned islands)
{
    _Static_assert(MAX_LEVELS == 8 && MAX_ATTEMPTS == 32, "the stored form has these");
    field32(tape, &archipelago->num_attempts);
    for (unsigned level = 0; level < MAX_LEVELS; level++)
        field32(tape, archipelago->founded + level);
    field32(tape, &archipelago->has_walkers);
    for (unsigned i = 0; i < MAX_ATTEMPTS; i++)
        pass_attempt(tape, archipelago->attempts + i);
    for (unsigned island = 0; island < islands; island++)
        field8(tape, archipelago->attempt_of + island);
}

static void pass_pedigree(struct tape *tape, struct pedigree *pedigree)
{
    _Static_assert(PEDIGREE_HOPS == 16, "the stored form has these");
    field32(tape, &pedigree->start);
    field32(tape, &pedigree->birth_epoch);
    field32(tape, &pedigree->island);
    field32(tape, &pedigree->num_hops);
    for (struct hop *hop = pedigree->hops; hop < pedigree->hops + PEDIGREE_HOPS; hop++) {
        field32(tape, &hop->epoch);
        field32(tape, &hop->from);
        field32(tape, &hop->to);
        field32(tape, &hop->kind);
    }
}

static void put_nodes(struct tape *tape, const struct circuit *nodes)
{
    pass(tape, nodes->num_gates, 4);
    for (const struct gate *gate = nodes->gates; gate < nodes->gates + nodes->num_gates; gate++) {
        pass(tape, gate->a, 4);
        pass(tape, gate->b, 4);
        pass(tape, gate->type == GATE_XOR, 1);
    }
    for (unsigned output = 0; output < nodes->ports.num_outputs; output++)
        pass(tape, nodes->outputs[output], 4);
}

static bool get_nodes(struct tape *tape, struct circuit *nodes, const struct ports *ports)
{
    *nodes = circuit_new(ports->num_inputs, ports->num_outputs);
    for (uint64_t left = pass(tape, 0, 4); left && tape->at <= tape->size; left--) {
        const uint32_t a = (uint32_t)pass(tape, 0, 4), b = (uint32_t)pass(tape, 0, 4);
        circuit_add(nodes, pass(tape, 0, 1) ? GATE_XOR : GATE_AND, a, b);
    }
    for (unsigned output = 0; output < ports->num_outputs; output++)
        field32(tape, nodes->outputs + output);
    struct error flaw;
    return tape->at <= tape->size && circuit_validate(nodes, &flaw);
}

GByteArray *store_nodes(const struct circuit *nodes)
{
    struct tape tape = {.out = g_byte_array_new()};
    put_nodes(&tape, nodes);
    return tape.out;
}

bool load_nodes(struct circuit *nodes, const struct ports *ports, const void *bytes, size_t size)
{
    struct tape tape = {.in = bytes, .size = size};
    return get_nodes(&tape, nodes, ports) && tape.at == size;
}

static bool pass_sweepers(struct tape *tape, struct sweepers *sweepers, const struct ports *ports)
{
    const uint64_t count = pass(tape, sweepers->count, 4);
    field32(tape, &sweepers->width);
    field64(tape, &sweepers->sweeps);
    field64(tape, &sweepers->pulse_start);
    field64(tape, &sweepers->pulse_length);
    field32(tape, &sweepers->share);
    field64(tape, &sweepers->credit);
    field32(tape, &sweepers->price_before_pulse);
    field32(tape, &sweepers->gain);
    bool ok = count <= MAX_SWEEPERS;
    for (struct sweeper *sweeper = sweepers->all; ok && sweeper < sweepers->all + count;
         sweeper++) {
        field32(tape, &sweeper->heat);
        field64(tape, &sweeper->cost_before_pulse);
        pass_pedigree(tape, &sweeper->pedigree);
        if (tape->out)
            put_nodes(tape, &sweeper->nodes);
        else
            ok = get_nodes(tape, &sweepers->all[sweepers->count++].nodes, ports);
    }
    return ok;
}

GByteArray *store_shared_state(struct shared_state state)
{
    struct tape tape = {.out = g_byte_array_new()};
    pass_archipelago(&tape, state.archipelago, state.islands);
    pass_sweepers(&tape, state.sweepers, state.ports);
    return tape.out;
}

bool load_shared_state(struct shared_state state, const void *bytes, size_t size)
{
    struct tape tape = {.in = bytes, .size = size};
    pass_archipelago(&tape, state.archipelago, state.islands);
    return (!state.sweepers || pass_sweepers(&tape, state.sweepers, state.ports)) &&
           tape.at == size;
}

static void pass_walker(struct tape *tape, const struct problem *problem, struct walker *walker)
{
    field32(tape, &walker->gate_room);
    field32(tape, &walker->sample_words);
    field32(tape, &walker->gates);
    field32(tape, &walker->xors);
    field32(tape, &walker->rows);
    field32(tape, &walker->fitness);
    field32(tape, &walker->failing_rows);
    field32(tape, &walker->proven);
    field32(tape, &walker->out_of_room);
    field32(tape, &walker->until_check);
    field32(tape, &walker->guard_interval);
    field32(tape, &walker->tolerance);
    if (problem->relative_columns)
        field32(tape, &walker->strictness);
    field32(tape, &walker->moves);
    field32(tape, &walker->epoch_best_price);
    pass_pedigree(tape, &walker->pedigree);
}

/* Arrays go at once where they can, because a population may take a gigabyte. */
static void pass_words(struct tape *tape, uint32_t *words, size_t count)
{
    const size_t bytes = count * sizeof *words;
    if (G_BYTE_ORDER != G_LITTLE_ENDIAN || (!tape->out && tape->at + bytes > tape->size)) {
        for (size_t i = 0; i < count; i++)
            field32(tape, words + i);
        return;
    }
    if (tape->out)
        g_byte_array_append(tape->out, (const uint8_t *)words, (guint)bytes);
    else
        memcpy(words, tape->in + tape->at, bytes);
    tape->at += bytes;
}

/* Spare room is stored as zeros: what lies there is left over from other walkers. */
static void pass_body(struct tape *tape, const struct problem *problem, struct record record)
{
    enum { SAMPLE_ALIGNMENT = 32 };
    const struct walker *walker = record.walker;
    const size_t spare = walker->gate_room - walker->gates;
    pass_words(tape, record.outputs, problem->outputs);
    pass_words(tape, record.gates, walker->gates);
    gap(tape, 4 * spare);
    for (uint32_t g = 0; g < walker->gates; g++)
        field8(tape, record.genes + g);
    gap(tape, spare);
    gap(tape, (SAMPLE_ALIGNMENT - tape->at % SAMPLE_ALIGNMENT) % SAMPLE_ALIGNMENT);
    pass_words(tape, record.sample, (size_t)sample_columns(problem) * walker->sample_words);
}

GByteArray *store_record(const struct problem *problem, const uint32_t *record)
{
    const struct record parts = record_at(problem, (uint32_t *)record);
    struct tape tape = {.out = g_byte_array_sized_new(4 * record_words(problem, parts.walker))};
    pass_walker(&tape, problem, parts.walker);
    pass_body(&tape, problem, parts);
    return tape.out;
}

uint32_t *load_record(const struct problem *problem, const void *bytes, size_t size)
{
    struct tape tape = {.in = bytes, .size = size};
    struct walker walker = {0};
    pass_walker(&tape, problem, &walker);
    if (walker.gate_room > problem->max_gates || walker.gates > walker.gate_room ||
        walker.sample_words > MAX_SAMPLE_WORDS)
        return NULL;
    const uint32_t words = record_words(problem, &walker);
    uint32_t *record = allocate(words, sizeof *record);
    *(struct walker *)record = walker;
    pass_body(&tape, problem, record_at(problem, record));
    if (tape.at <= size && walker_record_is_valid(problem, record, words))
        return record;
    free(record);
    return NULL;
}
