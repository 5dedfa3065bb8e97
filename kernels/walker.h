/* A walker is one circuit with its sample of rows: what is evolved, copied, sent and saved.
 * Its record is a struct walker, then output literals, gates, genes and the sample's columns. */
#pragma once
#include "core/history.h"
#include "kernels/problem.h"

/* A proof lapses when the circuit goes on changing with no guard. */
enum proof { PROOF_NONE, PROOF_HOLDS, PROOF_LAPSED };

struct walker {
    uint32_t gate_room, sample_words; /* fix the record's layout */
    uint32_t gates, xors, rows;
    uint32_t fitness;          /* lower is better */
    uint32_t failing_rows;     /* at the last check; 0 if it passed */
    uint32_t proven;           /* enum proof: whether it, or an ancestor, has passed a check */
    uint32_t out_of_room;      /* a repair ran out of room */
    uint32_t until_check;      /* work; with screens, that between two full checks */
    uint32_t guard_interval;   /* work between two guarding checks */
    uint32_t tolerance;        /* under a bound on a mean each walker finds its own, */
    uint32_t strictness;       /* and under one on the relative mean this too */
    uint32_t moves;            /* in the last epoch */
    uint32_t epoch_best_price; /* of the last epoch's best correct circuit, or NO_PRICE */
    struct pedigree pedigree;
};

/* The fitness of a walker that had no room in the last epoch. Its record is empty. */
#define RESTING UINT32_MAX

/* A gate is two 16-bit literals. It is an XOR if the first is the greater, else an AND. */
PORTABLE uint32_t gate_a(uint32_t gate)
{
    return gate & 0xffff;
}

PORTABLE uint32_t gate_b(uint32_t gate)
{
    return gate >> 16;
}

PORTABLE bool gate_is_xor(uint32_t gate)
{
    return gate_a(gate) > gate_b(gate);
}

PORTABLE uint32_t make_gate(uint32_t a, uint32_t b, bool is_xor)
{
    if (is_xor && a == b) { /* cannot be ordered, but equals a AND NOT a */
        b ^= 1;
        is_xor = false;
    }
    const uint32_t low = lesser(a, b), high = greater(a, b);
    return is_xor ? high | low << 16 : low | high << 16;
}

/* The parts of a record, as offsets in words. */
struct record_layout {
    uint32_t outputs, gates, genes, sample, end;
};

PORTABLE struct record_layout record_layout(const struct problem *problem, uint32_t gate_room,
                                            uint32_t sample_words)
{
    struct record_layout at;
    at.outputs = sizeof(struct walker) / sizeof(uint32_t);
    at.gates = at.outputs + problem->outputs;
    at.genes = at.gates + gate_room;
    at.sample = round_up(at.genes + (gate_room + 3) / 4, GROUP_WORDS);
    at.end = at.sample + sample_columns(problem) * sample_words;
    return at;
}

struct record {
    struct walker *walker;
    uint32_t *outputs, *gates, *sample;
    uint8_t *genes;
};

PORTABLE struct record record_with_room(const struct problem *problem, uint32_t *words,
                                        uint32_t gate_room, uint32_t sample_words)
{
    const struct record_layout at = record_layout(problem, gate_room, sample_words);
    const struct record record = {(struct walker *)words, words + at.outputs, words + at.gates,
                                  words + at.sample, (uint8_t *)(words + at.genes)};
    return record;
}

PORTABLE struct record record_at(const struct problem *problem, uint32_t *words)
{
    const struct walker *walker = (const struct walker *)words;
    return record_with_room(problem, words, walker->gate_room, walker->sample_words);
}

PORTABLE uint32_t record_words(const struct problem *problem, const struct walker *walker)
{
    return record_layout(problem, walker->gate_room, walker->sample_words).end;
}

/* A sample never needs more room than the table itself. */
PORTABLE uint32_t max_sample_words(const struct problem *problem)
{
    return lesser(MAX_SAMPLE_WORDS, problem->blocks * problem->block_words);
}

/* An epoch best is a record with no sample. */
PORTABLE uint32_t max_epoch_best_words(const struct problem *problem)
{
    return record_layout(problem, problem->max_gates, 0).end;
}

/* What the host learns of an island each epoch. */
struct summary {
    uint32_t fitness, gates, rows, failing_rows; /* of the fittest walker */
    uint32_t walkers;                            /* that are not resting */
    uint32_t proven;                             /* walkers */
    uint32_t moves;
    uint32_t epoch_best_price, epoch_best_walker;
    /* The most that any walker has. */
    uint32_t most_gates, most_lowered_gates, most_rows, most_record_words, out_of_room;
};
