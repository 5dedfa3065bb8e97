#include "core/score.h"

#include "core/gate_form.h"
#include "core/memory.h"
#include "core/numbers.h"
#include "core/transpose.h"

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

static void add_errors(const struct block *block, struct number_format number, size_t word,
                       uint64_t wrong_rows, struct score *score)
{
    const struct table *table = block->table;
    const unsigned outputs = table->ports.num_outputs;
    uint64_t both[64] = {0}; /* for each row, what is wanted and above it what is got */
    for (unsigned bit = 0; bit < outputs; bit++) {
        const unsigned output = number_output(number, outputs, bit);
        both[bit] = table->values[output * table->num_words + word];
        both[MAX_NUMBER_OUTPUTS + bit] = output_word(block, output, word);
    }
    transpose_bits(both);
    for (; wrong_rows; wrong_rows &= wrong_rows - 1) {
        const size_t place = (size_t)__builtin_ctzll(wrong_rows), row = 64 * word + place;
        score_add_error(score, row, table_row_weight(table, row),
                        number_value(number, outputs, (uint32_t)both[place]),
                        number_value(number, outputs, both[place] >> MAX_NUMBER_OUTPUTS));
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
        score->wrong_weight += wrong ? table_word_weight(table, word, wrong) : 0;
        if (wrong && score->numeric)
            add_errors(block, number, word, wrong, score);
    }
}

bool circuit_score_in_time(const struct circuit *circuit, const struct table *table,
                           struct number_format number, const struct deadline *deadline,
                           struct score *score)
{
    struct error why_not;
    *score =
        (struct score){.weight = table_weigh(table), .numeric = table_is_numeric(table, &why_not)};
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

bool circuit_is_within(const struct circuit *circuit, const struct table *table,
                       const struct goal *goal, const struct deadline *deadline)
{
    struct score score = {.weight = table_weigh(table),
                          .numeric = bounds_are_numeric(&goal->bounds)};
    struct block block = block_new(circuit, table, table->num_words);
    bool within = true;
    while (within && block.end < table->num_words) {
        evaluate_block(&block, block.end);
        score_block(&block, goal->number, &score);
        within = score_within(&score, &goal->bounds) && !deadline_passed(deadline);
    }
    free(block.values);
    return within;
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
    if (goal->bounds.max_ands && size.ands > goal->bounds.max_ands)
        return fail(err, "the circuit has %u ANDs; the bound is %u", size.ands,
                    goal->bounds.max_ands);
    if (goal->bounds.max_and_depth && size.and_depth > goal->bounds.max_and_depth)
        return fail(err, "the circuit has AND depth %u; the bound is %u", size.and_depth,
                    goal->bounds.max_and_depth);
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
    return score_meets(score, &goal->bounds, err) && circuit_has_form(circuit, goal, err);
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
