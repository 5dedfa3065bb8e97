/* A node of a tree splits its rows on an input or, once it has few rows, on any gate built so far.
 * That is how the trees share their parts: a gate that fits a node's rows ends it at no cost. */
#include "starts/trees/trees.h"

#include "core/draws.h"
#include "core/memory.h"
#include "core/transpose.h"
#include "core/truth_words.h"

#include <stdlib.h>

enum {
    SAMPLE_WORDS = 8, /* of each label, to choose a split from */
    SAMPLE_ROWS = 64 * SAMPLE_WORDS,
    MAX_SHARED_GATES = 2048,
    MAX_FULL_TABLE_ROWS = 1 << 20 /* specified */
};

/* The rows of a node: [0] must give 0 and [1] must give 1. */
struct rows {
    uint32_t *list[2];
    size_t count[2];
};

struct forest {
    struct circuit circuit;
    uint32_t max_gates;
    const struct deadline *deadline;
    uint64_t random;
    size_t stride;    /* words a row */
    uint64_t *inputs; /* [row][word] */
    /* The values of the circuit's first nodes on a sample, [label][word][node]. */
    uint64_t *sample;
    size_t sample_stride;
    uint32_t sampled_nodes;
    size_t sampled_rows[2];
};

static uint64_t *inputs_by_row(const struct table *table, size_t stride)
{
    uint64_t *inputs = allocate(64 * table->num_words * stride, sizeof *inputs);
    for (size_t group = 0; group < stride; group++) {
        for (size_t word = 0; word < table->num_words; word++) {
            uint64_t block[64] = {0};
            for (unsigned i = 0; i < 64 && 64 * group + i < table->ports.num_inputs; i++)
                block[i] = table_input_word(table, 64 * group + i, word);
            transpose_bits(block);
            for (unsigned i = 0; i < 64; i++)
                inputs[(64 * word + i) * stride + group] = block[i];
        }
    }
    return inputs;
}

static uint64_t *sample_word(const struct forest *forest, unsigned label, size_t word)
{
    return forest->sample + (label * SAMPLE_WORDS + word) * forest->sample_stride;
}

static void simulate(const struct forest *forest, const uint32_t *rows, size_t count,
                     uint64_t *values)
{
    for (size_t group = 0; group < forest->stride; group++) {
        uint64_t *block = values + 1 + 64 * group;
        for (size_t i = 0; i < 64; i++)
            block[i] = i < count ? forest->inputs[rows[i] * forest->stride + group] : 0;
        transpose_bits(block);
    }
    const uint64_t used = count < 64 ? ((uint64_t)1 << count) - 1 : UINT64_MAX;
    const struct gate *gate = forest->circuit.gates;
    for (uint32_t node = circuit_first_gate(&forest->circuit); node < forest->sampled_nodes;
         node++, gate++)
        values[node] = (values[gate->a / 2] ^ -(uint64_t)(gate->a & 1)) &
                       (values[gate->b / 2] ^ -(uint64_t)(gate->b & 1)) & used;
}

/* The sample is the front of each list. Gates take part only if it has all of the rows. */
static void take_sample(struct forest *forest, struct rows rows)
{
    const uint32_t gates = forest->circuit.num_gates;
    forest->sampled_nodes = circuit_first_gate(&forest->circuit);
    if (rows.count[0] <= SAMPLE_ROWS && rows.count[1] <= SAMPLE_ROWS)
        forest->sampled_nodes += gates < MAX_SHARED_GATES ? gates : MAX_SHARED_GATES;
    for (unsigned label = 0; label < 2; label++) {
        uint32_t *list = rows.list[label];
        const size_t count = rows.count[label] < SAMPLE_ROWS ? rows.count[label] : SAMPLE_ROWS;
        for (size_t i = 0; i < count && count < rows.count[label]; i++) {
            const size_t other = i + draw_below(&forest->random, rows.count[label] - i);
            const uint32_t row = list[other];
            list[other] = list[i];
            list[i] = row;
        }
        for (size_t i = 0; i < count; i += 64)
            simulate(forest, list + i, count - i, sample_word(forest, label, i / 64));
        forest->sampled_rows[label] = count;
    }
}

/* Gini impurity times the number of rows, in 256ths. */
static uint64_t impurity(uint64_t zeros, uint64_t ones)
{
    return zeros && ones ? (zeros * ones << 8) / (zeros + ones) : 0;
}

/* UINT64_MAX if the node has one value on the whole sample. */
static uint64_t impurity_after(const struct forest *forest, struct rows rows, uint32_t node)
{
    uint64_t high[2] = {0, 0};
    for (unsigned label = 0; label < 2; label++) {
        const size_t sampled = forest->sampled_rows[label];
        for (size_t word = 0; 64 * word < sampled; word++)
            high[label] += (uint64_t)__builtin_popcountll(sample_word(forest, label, word)[node]);
        if (sampled < rows.count[label])
            high[label] = high[label] * rows.count[label] / SAMPLE_ROWS;
    }
    if (high[0] + high[1] == 0 || high[0] + high[1] == rows.count[0] + rows.count[1])
        return UINT64_MAX;
    return impurity(high[0], high[1]) + impurity(rows.count[0] - high[0], rows.count[1] - high[1]);
}

/* The node of an input on which some rows differ, or 0. */
static uint32_t any_varying_input(const struct forest *forest, struct rows rows)
{
    const uint64_t *first = forest->inputs + rows.list[0][0] * forest->stride;
    for (unsigned label = 0; label < 2; label++) {
        for (size_t i = 0; i < rows.count[label]; i++) {
            const uint64_t *row = forest->inputs + rows.list[label][i] * forest->stride;
            for (size_t group = 0; group < forest->stride; group++)
                if (row[group] != first[group])
                    return 1 + 64 * group + (uint32_t)__builtin_ctzll(row[group] ^ first[group]);
        }
    }
    return 0;
}

/* Returns 0 if all rows have the same inputs. */
static uint32_t choose_split(struct forest *forest, struct rows rows)
{
    take_sample(forest, rows);
    const uint32_t inputs = forest->circuit.ports.num_inputs;
    const uint32_t rotation = draw_below(&forest->random, inputs);
    uint32_t best = 0;
    uint64_t lowest = UINT64_MAX;
    for (uint32_t i = 0; i + 1 < forest->sampled_nodes && lowest > 0; i++) {
        const uint32_t node = 1 + (i < inputs ? (i + rotation) % inputs : i);
        const uint64_t after = impurity_after(forest, rows, node);
        if (after < lowest) {
            lowest = after;
            best = node;
        }
    }
    return best ? best : any_varying_input(forest, rows);
}

/* Moves the rows on which the node is 0 to the front, and returns how many they are. */
static size_t partition(const struct forest *forest, struct rows rows, unsigned label,
                        uint32_t node)
{
    uint32_t *list = rows.list[label];
    const bool is_input = node < circuit_first_gate(&forest->circuit);
    size_t low = 0;
    for (size_t i = 0; i < rows.count[label]; i++) {
        const uint32_t row = list[i];
        const uint64_t value =
            is_input ? forest->inputs[row * forest->stride + (node - 1) / 64] >> (node - 1) % 64
                     : sample_word(forest, label, i / 64)[node] >> i % 64;
        if (!(value & 1)) {
            list[i] = list[low];
            list[low++] = row;
        }
    }
    return low;
}

static uint32_t multiplex(struct circuit *circuit, uint32_t select, uint32_t low, uint32_t high)
{
    if (low == high)
        return low;
    if (low == 1)
        return circuit_or(circuit, select ^ 1, high);
    if (high == 1)
        return circuit_or(circuit, select, low);
    const uint32_t when_low = circuit_and(circuit, select ^ 1, low);
    const uint32_t when_high = circuit_and(circuit, select, high);
    return circuit_or(circuit, when_low, when_high);
}

static bool exhausted(const struct forest *forest)
{
    return forest->circuit.num_gates > forest->max_gates || deadline_passed(forest->deadline);
}

static uint32_t grow(struct forest *forest, struct rows rows)
{
    const bool majority = rows.count[1] > rows.count[0];
    if (!rows.count[!majority] || exhausted(forest))
        return majority;
    const uint32_t node = choose_split(forest, rows);
    if (!node)
        return majority;
    struct rows low = rows, high = rows;
    for (unsigned label = 0; label < 2; label++) {
        low.count[label] = partition(forest, rows, label, node);
        high.list[label] += low.count[label];
        high.count[label] -= low.count[label];
    }
    const uint32_t when_low = grow(forest, low);
    const uint32_t when_high = grow(forest, high);
    return multiplex(&forest->circuit, 2 * node, when_low, when_high);
}

static struct rows labelled_rows(const struct table *table, unsigned output, uint32_t *room)
{
    struct rows rows = {0};
    for (unsigned label = 0; label < 2; label++) {
        rows.list[label] = room + rows.count[0];
        for (size_t word = 0; word < table->num_words; word++) {
            const size_t at = output * table->num_words + word;
            uint64_t left = label ? table->values[at] : table->specified[at] & ~table->values[at];
            for (; left; left &= left - 1)
                rows.list[label][rows.count[label]++] = 64 * word + (size_t)__builtin_ctzll(left);
        }
    }
    return rows;
}

bool trees_apply(const struct table *table, const struct goal *goal)
{
    return gate_set_is_complete(&goal->gates) &&
           (table->inputs ||
            (table_has_free_values(table) && table_specified_rows(table) <= MAX_FULL_TABLE_ROWS));
}

bool build_trees(const struct start_request *request, struct circuit *circuit)
{
    const struct table *table = request->table;
    const struct ports *ports = &table->ports;
    const size_t stride = (ports->num_inputs + 63) / 64;
    struct forest forest = {.circuit = circuit_new(ports->num_inputs, ports->num_outputs),
                            .max_gates = request->most_gates,
                            .deadline = request->deadline,
                            .random = hash_word(request->seed),
                            .stride = stride,
                            .inputs = inputs_by_row(table, stride),
                            .sample_stride = 1 + 64 * stride + MAX_SHARED_GATES};
    forest.sample = allocate(2 * SAMPLE_WORDS * forest.sample_stride, sizeof(uint64_t));
    uint32_t *room = allocate(table->num_rows, sizeof *room);
    for (unsigned output = 0; output < ports->num_outputs && !exhausted(&forest); output++)
        forest.circuit.outputs[output] = grow(&forest, labelled_rows(table, output, room));
    free(room);
    free(forest.sample);
    free(forest.inputs);
    if (exhausted(&forest)) {
        circuit_free(&forest.circuit);
        return false;
    }
    *circuit = forest.circuit;
    return true;
}
