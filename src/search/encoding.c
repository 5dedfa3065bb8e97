#include "search/encoding.h"

#include "core/memory.h"
#include "core/numbers.h"
#include "search/rows.h"
#include "search/sensitivity.h"
#include "search/streams.h"

#include <stdlib.h>

enum { MOST_WHOLE_ROWS = 1 << 16, MOST_SENSITIVITY_ROWS = 1 << 20 };

/* Which of the user's outputs the kernels have in this place. */
static unsigned user_output(const struct encoding *encoding, unsigned place)
{
    return number_output(encoding->number, encoding->problem.outputs, place);
}

/* Inverting a signed number's top bit makes it unsigned and keeps all differences. */
static bool is_inverted(const struct encoding *encoding, unsigned place)
{
    return place == encoding->problem.sign_output;
}

/* 64 rows of one of a sample's columns. */
static uint64_t column_word(const struct encoding *encoding, const struct table *table,
                            uint32_t column, size_t word)
{
    const uint32_t inputs = encoding->problem.inputs, bound = column - inputs;
    if (word >= table->num_words)
        return column >= inputs && bound % 2 ? UINT64_MAX : 0;
    if (column < inputs)
        return table_input_word(table, column, word);
    const size_t at = user_output(encoding, bound / 2) * table->num_words + word;
    const uint64_t value =
        is_inverted(encoding, bound / 2) ? ~table->values[at] : table->values[at];
    return bound % 2 ? value | ~table->specified[at] : value & table->specified[at];
}

/* Rows of the table to encode: those listed or, for NULL, all. */
struct selection {
    const uint32_t *rows;
    size_t count;
};

static void encode_column(const struct encoding *encoding, const struct table *table,
                          uint32_t column, struct selection selection, uint32_t words,
                          uint32_t *out)
{
    for (uint32_t w = 0; w < words; w += 2) {
        const uint64_t rows =
            column_word(encoding, table, column, selection.rows ? SIZE_MAX : w / 2);
        out[w] = (uint32_t)rows;
        out[w + 1] = (uint32_t)(rows >> 32);
    }
    if (!selection.rows)
        return;
    uint64_t *source = allocate(table->num_words, sizeof *source);
    for (size_t word = 0; word < table->num_words; word++)
        source[word] = column_word(encoding, table, column, word);
    for (uint32_t i = 0; i < selection.count; i++)
        set_column_bit(out, i, source[selection.rows[i] / 64] >> selection.rows[i] % 64 & 1);
    free(source);
}

static void encode_scale(const struct row_scales *scales, enum scale_kind kind,
                         struct selection selection, uint32_t words, uint32_t *out,
                         const struct deadline *deadline)
{
    const size_t columns = scales->columns[kind], table_words = scales->table->num_words;
    const size_t stride = selection.rows ? 2 * table_words : words;
    uint32_t *all = selection.rows ? allocate(columns * stride, sizeof *all) : out;
    for (size_t word = 0; columns && word < table_words && !deadline_passed(deadline); word++) {
        uint64_t bits[64];
        row_scales_word(scales, kind, word, bits);
        for (size_t column = 0; column < columns; column++) {
            all[column * stride + 2 * word] = (uint32_t)bits[column];
            all[column * stride + 2 * word + 1] = (uint32_t)(bits[column] >> 32);
        }
    }
    if (!selection.rows)
        return;
    for (size_t column = 0; column < columns; column++)
        for (uint32_t i = 0; i < selection.count; i++)
            set_column_bit(out + column * words, i,
                           column_bit(all + column * stride, selection.rows[i]));
    free(all);
}

/* So many columns from `first` on, `words` long. */
static uint32_t *encode_columns(const struct encoding *encoding, const struct table *table,
                                uint32_t first, uint32_t columns, uint32_t words,
                                struct selection selection, const struct deadline *deadline)
{
    const struct problem *problem = &encoding->problem;
    uint32_t *encoded = allocate((size_t)columns * words, sizeof *encoded);
    uint32_t i = 0;
    for (; first + i < problem->inputs + 2 * problem->outputs; i++)
        if (!deadline_passed(deadline))
            encode_column(encoding, table, first + i, selection, words,
                          encoded + (size_t)i * words);
    for (enum scale_kind kind = 0; i < columns; i += encoding->scales.columns[kind++])
        encode_scale(&encoding->scales, kind, selection, words, encoded + (size_t)i * words,
                     deadline);
    return encoded;
}

static uint32_t words_for(size_t rows)
{
    return round_up((uint32_t)(rows ? (rows + 31) / 32 : 1), GROUP_WORDS);
}

static uint32_t *order_blocks(uint32_t blocks)
{
    uint32_t *order = allocate(blocks, sizeof *order), count = 0;
    for (int ones = 0; count < blocks; ones++)
        for (uint32_t block = 0; block < blocks; block++)
            if (__builtin_popcount(block) == ones)
                order[count++] = block;
    return order;
}

/* Shuffled, so that any group of rows tells most nodes apart. */
static void encode_whole(struct encoding *encoding, const struct table *table, uint32_t *rows,
                         size_t count, const struct deadline *deadline)
{
    struct stream stream = stream_for(0, FOR_TABLE, 0, 0);
    for (uint32_t i = 1; i < count; i++) {
        const uint32_t other = draw_below(&stream, i + 1), row = rows[i];
        rows[i] = rows[other];
        rows[other] = row;
    }
    struct problem *problem = &encoding->problem;
    problem->whole_words = words_for(count);
    problem->whole =
        encode_columns(encoding, table, 0, sample_columns(problem), problem->whole_words,
                       (struct selection){rows, count}, deadline);
}

static void encode_sensitivity(struct encoding *encoding, const struct table *table)
{
    struct problem *problem = &encoding->problem;
    const size_t words = (size_t)problem->blocks * problem->block_words;
    uint64_t *sensitivity = measure_sensitivity(table), most = 1;
    for (uint32_t row = 0; row < table->num_rows; row++) {
        most = sensitivity[row] > most ? sensitivity[row] : most;
        if (sensitivity[row] < sensitivity[encoding->least_sensitive_row])
            encoding->least_sensitive_row = row;
    }
    uint32_t *columns = allocate(SENSITIVITY_BITS * words, sizeof *columns);
    for (uint32_t row = 0; row < table->num_rows; row++) {
        const uint64_t level = sensitivity[row] * ((1 << SENSITIVITY_BITS) - 1) / most;
        for (unsigned bit = 0; bit < SENSITIVITY_BITS; bit++)
            set_column_bit(columns + bit * words, row, level >> bit & 1);
    }
    problem->sensitivity = columns;
    free(sensitivity);
}

static void encode_number(struct encoding *encoding, const struct table *table,
                          const struct goal *goal)
{
    encoding->number = goal->number;
    encoding->scales = row_scales_of(table, goal);
    encoding->problem.ceiling_columns = (uint8_t)encoding->scales.columns[SCALE_CEILING];
    encoding->problem.weight_columns = (uint8_t)encoding->scales.columns[SCALE_WEIGHT];
    encoding->problem.relative_columns = (uint8_t)encoding->scales.columns[SCALE_RELATIVE];
}

bool encoding_init(struct encoding *encoding, const struct table *table, const struct goal *goal,
                   const struct pricing *pricing, const struct deadline *deadline)
{
    if (deadline_passed(deadline))
        return false;
    *encoding =
        (struct encoding){.pricing = pricing, .specified_rows = table_specified_rows(table)};
    struct problem *problem = &encoding->problem;
    *problem =
        (struct problem){.inputs = table->ports.num_inputs,
                         .outputs = table->ports.num_outputs,
                         .max_gates = most_kernel_gates(table->ports.num_inputs),
                         .and_price = pricing->and_price,
                         .xor_price = pricing->xor_price,
                         .numeric = goal_reads_numbers(goal, table),
                         /* A table that is mostly free is quicker to check as a list. */
                         .listed = table->inputs || encoding->specified_rows < table->num_rows / 4,
                         .library = &pricing->library};
    if (problem->numeric)
        encode_number(encoding, table, goal);
    problem->sign_output = problem->outputs - encoding->number.is_signed;
    size_t count = table->num_rows;
    uint32_t *rows = NULL;
    if (problem->listed || encoding->specified_rows <= MOST_WHOLE_ROWS)
        rows = list_consistent_rows(table, &count, &encoding->hopeless_rows, deadline);
    const uint32_t words = words_for(problem->listed ? count : table->num_rows);
    problem->block_words = lesser(words, MAX_BLOCK_WORDS);
    problem->blocks = (words + problem->block_words - 1) / problem->block_words;
    problem->block_order = order_blocks(problem->blocks);
    problem->table =
        encode_columns(encoding, table, problem->listed ? 0 : problem->inputs,
                       table_columns(problem), problem->blocks * problem->block_words,
                       (struct selection){problem->listed ? rows : NULL, count}, deadline);
    if (rows && count <= MOST_WHOLE_ROWS)
        encode_whole(encoding, table, rows, count, deadline);
    if (!problem->listed)
        rank_inputs(table, encoding->input_places);
    if (!problem->listed && table->num_rows <= MOST_SENSITIVITY_ROWS && !deadline_passed(deadline))
        encode_sensitivity(encoding, table);
    free(rows);
    const bool in_time = !deadline_passed(deadline);
    if (!in_time)
        encoding_free(encoding);
    return in_time;
}

void encoding_free(struct encoding *encoding)
{
    free((void *)encoding->problem.table);
    free((void *)encoding->problem.block_order);
    free((void *)encoding->problem.whole);
    free((void *)encoding->problem.sensitivity);
    *encoding = (struct encoding){0};
}

uint32_t *encode_circuit(const struct encoding *encoding, const struct circuit *nodes,
                         const uint8_t *genes)
{
    const struct problem *problem = &encoding->problem;
    uint32_t *words = allocate(record_layout(problem, nodes->num_gates, 0).end, sizeof *words);
    const struct record record = record_with_room(problem, words, nodes->num_gates, 0);
    *record.walker = (struct walker){
        .gate_room = nodes->num_gates, .gates = nodes->num_gates, .epoch_best_price = NO_PRICE};
    for (uint32_t g = 0; g < nodes->num_gates; g++) {
        const struct gate gate = nodes->gates[g];
        record.gates[g] = make_gate(gate.a, gate.b, gate.type == GATE_XOR);
        if (genes)
            record.genes[g] = genes[g] ^ (gate_a(record.gates[g]) == gate.a ? 0 : MIRROR_GENE);
        record.walker->xors += gate_is_xor(record.gates[g]);
    }
    for (unsigned place = 0; place < problem->outputs; place++)
        record.outputs[place] =
            nodes->outputs[user_output(encoding, place)] ^ is_inverted(encoding, place);
    return words;
}

struct circuit decode_circuit(const struct encoding *encoding, const uint32_t *words)
{
    const struct problem *problem = &encoding->problem;
    const struct record record = record_at(problem, (uint32_t *)words);
    struct circuit nodes = circuit_new(problem->inputs, problem->outputs);
    for (uint32_t g = 0; g < record.walker->gates; g++) {
        const uint32_t gate = record.gates[g];
        circuit_add(&nodes, gate_is_xor(gate) ? GATE_XOR : GATE_AND, gate_a(gate), gate_b(gate));
    }
    for (unsigned place = 0; place < problem->outputs; place++)
        nodes.outputs[user_output(encoding, place)] =
            record.outputs[place] ^ is_inverted(encoding, place);
    return nodes;
}

struct circuit decode_in_gate_set(const struct encoding *encoding, const uint32_t *words)
{
    struct circuit nodes = decode_circuit(encoding, words);
    const struct circuit circuit = build_from_mappings(
        encoding->pricing, &nodes, record_at(&encoding->problem, (uint32_t *)words).genes);
    circuit_free(&nodes);
    return circuit;
}
