#include "core/score.h"

#include "core/gate_form.h"
#include "core/memory.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MAX_BLOCK_WORDS = 32, MAX_HELD_WORDS = 1 << 20 };

/* Every node's values on a block of consecutive words of a table. */
struct block {
    const struct circuit *circuit;
    const struct table *table;
    size_t width;      /* words a node */
    size_t start, end; /* the table's words that are held */
    uint64_t *values;  /* [node][word - start] */
};

static struct block block_new(const struct circuit *circuit, const struct table *table,
                              size_t words)
{
    const size_t nodes = circuit_first_gate(circuit) + circuit->num_gates;
    size_t width = MAX_BLOCK_WORDS;
    while (width > 1 && (width > words || width * nodes > MAX_HELD_WORDS))
        width /= 2;
    return (struct block){circuit, table, width, 0, 0, allocate(nodes * width, sizeof(uint64_t))};
}

static uint64_t all_rows_if(bool condition)
{
    return -(uint64_t)condition;
}

static void evaluate_gate(uint64_t *restrict result, const uint64_t *values, size_t width,
                          struct gate_form form)
{
    const uint64_t *a = values + form.a / 2 * width, *b = values + form.b / 2 * width;
    const uint64_t invert_a = all_rows_if(form.a & 1), invert_b = all_rows_if(form.b & 1);
    const uint64_t invert = all_rows_if(form.inverted);
    if (form.is_xor)
        for (size_t word = 0; word < width; word++)
            result[word] = a[word] ^ invert_a ^ b[word] ^ invert_b ^ invert;
    else
        for (size_t word = 0; word < width; word++)
            result[word] = ((a[word] ^ invert_a) & (b[word] ^ invert_b)) ^ invert;
}

static void evaluate_block(struct block *block, size_t start)
{
    const struct circuit *circuit = block->circuit;
    const size_t width = block->width, words = block->table->num_words;
    block->start = start;
    block->end = start + width < words ? start + width : words;
    for (unsigned input = 0; input < circuit->ports.num_inputs; input++)
        for (size_t word = start; word < block->end; word++)
            block->values[(input + 1) * width + word - start] =
                table_input_word(block->table, input, word);
    uint64_t *result = block->values + circuit_first_gate(circuit) * width;
    for (uint32_t g = 0; g < circuit->num_gates; g++, result += width)
        evaluate_gate(result, block->values, width, gate_form(circuit->gates[g]));
}

/* The word is one of those that the block holds. */
static uint64_t output_word(const struct block *block, unsigned output, size_t word)
{
    const uint32_t literal = block->circuit->outputs[output];
    return block->values[literal / 2 * block->width + word - block->start] ^
           all_rows_if(literal & 1);
}

static size_t count_rows(uint64_t rows)
{
    if (rows == 0 || rows == UINT64_MAX)
        return rows & 64;
    return (size_t)__builtin_popcountll(rows);
}

/* The absolute error of 64 rows at once: error[bit] holds that bit of each row's error. */
static void absolute_error(const struct block *block, struct number_format number, size_t word,
                           uint64_t *error)
{
    const struct table *table = block->table;
    const unsigned bits = table->ports.num_outputs;
    uint64_t borrow = 0;
    for (unsigned bit = 0; bit < bits; bit++) {
        const unsigned output = number.high_bit_first ? bits - 1 - bit : bit;
        /* Inverting the sign bit adds the same amount to both numbers and makes them unsigned. */
        const uint64_t sign = all_rows_if(number.is_signed && bit == bits - 1);
        const uint64_t got = output_word(block, output, word) ^ sign;
        const uint64_t wanted = table->values[output * table->num_words + word] ^ sign;
        error[bit] = got ^ wanted ^ borrow;
        borrow = (~got & wanted) | (~(got ^ wanted) & borrow);
    }
    /* Negating a number inverts the bits above its lowest 1. */
    uint64_t lower_ones = 0;
    for (unsigned bit = 0; bit < bits; bit++) {
        const uint64_t difference = error[bit];
        error[bit] ^= borrow & lower_ones;
        lower_ones |= difference;
    }
}

static void add_errors(const struct block *block, struct number_format number, size_t word,
                       uint64_t wrong_rows, struct score *score)
{
    uint64_t error[MAX_NUMBER_OUTPUTS] = {0};
    absolute_error(block, number, word, error);
    uint64_t worst = 0, worst_rows = wrong_rows;
    for (unsigned bit = block->table->ports.num_outputs; bit-- > 0;) {
        score->total_error += (uint64_t)count_rows(error[bit] & wrong_rows) << bit;
        if (error[bit] & worst_rows) {
            worst_rows &= error[bit];
            worst |= (uint64_t)1 << bit;
        }
    }
    if (worst > score->worst_error) {
        score->worst_error = worst;
        score->worst_row = 64 * word + (size_t)__builtin_ctzll(worst_rows);
    }
}

/* An output at a time, because a wide table's columns lie far apart and would evict each other. */
static void score_block(const struct block *block, struct number_format number, struct score *score)
{
    const struct table *table = block->table;
    uint64_t rows[MAX_BLOCK_WORDS] = {0}, wrong_rows[MAX_BLOCK_WORDS] = {0};
    for (unsigned output = 0; output < table->ports.num_outputs; output++)
        for (size_t word = block->start; word < block->end; word++) {
            const size_t at = output * table->num_words + word;
            const uint64_t wrong =
                (output_word(block, output, word) ^ table->values[at]) & table->specified[at];
            score->bits[output] += count_rows(table->specified[at]);
            score->wrong_bits[output] += count_rows(wrong);
            rows[word - block->start] |= table->specified[at];
            wrong_rows[word - block->start] |= wrong;
        }
    for (size_t word = block->start; word < block->end; word++) {
        const uint64_t wrong = wrong_rows[word - block->start];
        score->rows += count_rows(rows[word - block->start]);
        if (wrong && !score->wrong_rows)
            score->first_wrong_row = 64 * word + (size_t)__builtin_ctzll(wrong);
        score->wrong_rows += count_rows(wrong);
        if (wrong && score->numeric)
            add_errors(block, number, word, wrong, score);
    }
}

bool circuit_score_in_time(const struct circuit *circuit, const struct table *table,
                           struct number_format number, const struct deadline *deadline,
                           struct score *score)
{
    struct error why_not;
    *score = (struct score){.numeric = table_is_numeric(table, &why_not)};
    struct block block = block_new(circuit, table, table->num_words);
    while (block.end < table->num_words && !deadline_passed(deadline)) {
        evaluate_block(&block, block.end);
        score_block(&block, number, score);
    }
    free(block.values);
    return block.end == table->num_words;
}

void circuit_score(const struct circuit *circuit, const struct table *table,
                   struct number_format number, struct score *score)
{
    circuit_score_in_time(circuit, table, number, NULL, score);
}

uint64_t score_amount(const struct score *score, enum error_metric metric)
{
    const uint64_t amounts[NUM_METRICS] = {[METRIC_EXACT] = score->wrong_rows,
                                           [METRIC_WCE] = score->worst_error,
                                           [METRIC_MAE] = score->total_error,
                                           [METRIC_RATE] = score->wrong_rows};
    return amounts[metric];
}

double score_error(const struct score *score, enum error_metric metric)
{
    const double amount = (double)score_amount(score, metric);
    return metric_table[metric].is_mean && score->rows ? amount / (double)score->rows : amount;
}

/* The first metric that passes its bound, METRIC_EXACT for a wrong row where there is no bound, or
 * NUM_METRICS. */
static enum error_metric first_missed(const struct score *score, const struct bounds *bounds)
{
    EACH_METRIC (metric)
        if (bounds->has[metric] &&
            ((metric_table[metric].numeric && !score->numeric) ||
             score_amount(score, metric) > bounds_error_budget(bounds, metric, score->rows)))
            return metric;
    return bounds_are_exact(bounds) && score->wrong_rows ? METRIC_EXACT : NUM_METRICS;
}

bool score_within(const struct score *score, const struct bounds *bounds)
{
    return first_missed(score, bounds) == NUM_METRICS;
}

bool circuit_is_within(const struct circuit *circuit, const struct table *table,
                       const struct goal *goal, const struct deadline *deadline)
{
    const size_t rows = table_specified_rows(table);
    struct score score = {.numeric = bounds_are_numeric(&goal->bounds)};
    struct block block = block_new(circuit, table, table->num_words);
    bool within = true;
    while (within && block.end < table->num_words) {
        evaluate_block(&block, block.end);
        score_block(&block, goal->number, &score);
        score.rows = rows; /* the budgets are those of the whole table */
        within = score_within(&score, &goal->bounds) && !deadline_passed(deadline);
    }
    free(block.values);
    return within;
}

static bool fail_function(const struct score *score, const struct bounds *bounds, struct error *err)
{
    const enum error_metric metric = first_missed(score, bounds);
    const uint64_t budget = bounds_error_budget(bounds, metric, score->rows);
    switch (metric) {
    case METRIC_WCE:
        return fail(err, "the circuit is off by %" PRIu64 " on row %zu; the bound is %" PRIu64,
                    score->worst_error, score->worst_row, budget);
    case METRIC_MAE:
        return fail(err, "the circuit's mean absolute error is %.10g; the bound is %.10g",
                    score_error(score, metric), bounds_value(bounds, metric));
    case METRIC_RATE:
        return fail(err, "the circuit is wrong on %zu of %zu rows; the bound allows %" PRIu64,
                    score->wrong_rows, score->rows, budget);
    default:
        return fail(err, "the circuit is wrong on %zu of %zu rows, first on row %zu",
                    score->wrong_rows, score->rows, score->first_wrong_row);
    }
}

bool circuit_has_form(const struct circuit *circuit, const struct goal *goal, struct error *err)
{
    const struct circuit_size size = circuit_measure(circuit, &goal->gates);
    if (!size.in_set) {
        char names[GATE_NAMES_SIZE];
        gate_set_names(&goal->gates, names, sizeof names);
        return fail(err, "the circuit uses gates other than %s", names);
    }
    if (goal->bounds.max_depth && size.depth > goal->bounds.max_depth)
        return fail(err, "the circuit has depth %u; the bound is %u", size.depth,
                    goal->bounds.max_depth);
    if (goal->bounds.max_delay && size.delay > goal->bounds.max_delay)
        return fail(err, "the circuit has delay %.12g; the bound is %.12g",
                    (double)size.delay / DELAY_SCALE, (double)goal->bounds.max_delay / DELAY_SCALE);
    return true;
}

bool circuit_judge(const struct circuit *circuit, const struct table *table,
                   const struct goal *goal, struct score *score, struct error *err)
{
    const struct ports *has = &circuit->ports, *needs = &table->ports;
    if (has->num_inputs != needs->num_inputs || has->num_outputs != needs->num_outputs)
        return refuse(err, "the circuit has %u inputs and %u outputs, but the table has %u and %u",
                      has->num_inputs, has->num_outputs, needs->num_inputs, needs->num_outputs);
    if (!goal_fits_table(goal, table, err))
        return false;
    circuit_score(circuit, table, goal->number, score);
    if (!score_within(score, &goal->bounds))
        return fail_function(score, &goal->bounds, err);
    return circuit_has_form(circuit, goal, err);
}

bool circuit_meets(const struct circuit *circuit, const struct table *table,
                   const struct goal *goal, struct error *err)
{
    struct score score;
    return circuit_judge(circuit, table, goal, &score, err);
}

void circuit_evaluate_row(const struct circuit *circuit, const struct table *table, size_t row,
                          bool *outputs)
{
    struct block block = block_new(circuit, table, 1);
    evaluate_block(&block, row / 64);
    for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
        outputs[output] = output_word(&block, output, row / 64) >> row % 64 & 1;
    free(block.values);
}

enum outcome circuit_to_table(const struct circuit *circuit, struct table *table,
                              const struct deadline *deadline, struct error *err)
{
    if (!table_init_full(table, circuit->ports.num_inputs, circuit->ports.num_outputs, err))
        return OUTCOME_FAILED;
    table->ports = ports_copy(&circuit->ports);
    const uint64_t rows = table->num_rows < 64 ? ((uint64_t)1 << table->num_rows) - 1 : UINT64_MAX;
    struct block block = block_new(circuit, table, table->num_words);
    while (block.end < table->num_words && !deadline_passed(deadline)) {
        evaluate_block(&block, block.end);
        for (unsigned output = 0; output < circuit->ports.num_outputs; output++)
            for (size_t word = block.start; word < block.end; word++) {
                const size_t at = output * table->num_words + word;
                table->values[at] = output_word(&block, output, word) & rows;
                table->specified[at] = rows;
            }
    }
    free(block.values);
    if (block.end == table->num_words)
        return OUTCOME_DONE;
    table_free(table);
    return OUTCOME_STOPPED;
}
