/* The start of a sweep: every node's value on a share of the rows, by column and by row. */
#pragma once
#include "kernels/sweep/team.h"

/* An input is never replaced, so it counts as demanded on every row. */
TEAM_FN void load_inputs(const struct sweep *sweep, struct share share)
{
    EACH_STRIP (item, first_gate(sweep) * share.count) {
        const uint32_t node = item / share.count;
        const uint32_t at = (share.first + item % share.count) * STRIP_WORDS;
        const uint32_t *input =
            sweep->table + (size_t)(greater(node, 1) - 1) * sweep->strips * STRIP_WORDS + at;
        uint32_t *value = column_of(sweep, sweep->values, node) + at;
        uint32_t *care = column_of(sweep, sweep->care, node) + at;
        ACROSS (l) {
            value[l] = input[l] & spread(node != 0);
            care[l] = UINT32_MAX;
        }
    }
}

TEAM_FN void simulate_layer(const struct sweep *sweep, uint32_t layer, struct share share)
{
    const uint32_t start = sweep->layer_starts[layer];
    EACH_STRIP (item, (sweep->layer_starts[layer + 1] - start) * share.count) {
        const uint32_t node = start + item / share.count;
        const uint32_t at = (share.first + item % share.count) * STRIP_WORDS;
        const struct sweep_node gate = sweep->gates[node];
        const uint32_t *a = column_of(sweep, sweep->values, gate.a / 2) + at;
        const uint32_t *b = column_of(sweep, sweep->values, gate.b / 2) + at;
        uint32_t *value = column_of(sweep, sweep->values, node) + at;
        uint32_t *care = column_of(sweep, sweep->care, node) + at;
        ACROSS (l) {
            const uint32_t x = a[l] ^ spread(gate.a), y = b[l] ^ spread(gate.b);
            value[l] = gate.is_xor ? x ^ y : x & y;
            care[l] = 0;
        }
    }
}

TEAM_FN void demand_outputs(const struct sweep *sweep, struct share share)
{
    EACH_STRIP (item, sweep->outputs * share.count) {
        const uint32_t output = item / share.count;
        const uint32_t at = (share.first + item % share.count) * STRIP_WORDS;
        const uint32_t *specified =
            sweep->table + (size_t)(sweep->inputs + output) * sweep->strips * STRIP_WORDS + at;
        uint32_t *care = column_of(sweep, sweep->care, sweep->output_literals[output] / 2) + at;
        ACROSS (l)
            team_or(care + l, specified[l]);
    }
}

/* Where in sweep.rows the row is that a column has at this bit. */
TEAM_FN uint32_t row_at(uint32_t strip, uint32_t word, uint32_t bit)
{
    return strip * STRIP_BITS + bit * STRIP_WORDS + word;
}

/* The tile passes through `scratch`, so that both reads and writes are of whole cache lines. */
TEAM_FN void turn_tile(const struct sweep *sweep, uint32_t strip, uint32_t first_word,
                       uint32_t *scratch)
{
    const uint32_t words = lesser(TILE_WORDS, (sweep->nodes + 31) / 32 - first_word);
    const size_t step = sweep->column_step;
    EACH_STRIP (word, words) {
        const uint32_t *from =
            column_of(sweep, sweep->values, 32 * (first_word + word)) + strip * STRIP_WORDS;
        uint32_t *to = scratch + word * TILE_STRIDE;
        ACROSS (l) {
            uint32_t bits[32];
            UNROLLED
            for (uint32_t i = 0; i < 32; i++)
                bits[i] = from[i * step + l];
            transpose_bits(bits);
            UNROLLED
            for (uint32_t i = 0; i < 32; i++)
                to[i * STRIP_WORDS + l] = bits[i];
        }
    }
    team_sync();
    const size_t row_step = sweep->row_step;
    uint32_t *rows = sweep->rows + row_at(strip, 0, 0) * row_step + first_word;
    EACH_CELL (row, STRIP_BITS, word, TILE_WORDS)
        rows[row * row_step + word] = scratch[word * TILE_STRIDE + row];
    team_sync();
}

TEAM_FN void simulate_share(const struct sweep *sweep, struct share share, uint32_t *scratch)
{
    load_inputs(sweep, share);
    team_sync();
    for (uint32_t layer = 0; layer < sweep->layers; layer++) {
        simulate_layer(sweep, layer, share);
        team_sync();
    }
    demand_outputs(sweep, share);
    for (uint32_t strip = share.first; strip < share.first + share.count; strip++)
        for (uint32_t word = 0; 32 * word < sweep->nodes; word += TILE_WORDS)
            turn_tile(sweep, strip, word, scratch);
}
