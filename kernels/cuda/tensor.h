/* The searches of kernels/operators/match.h as products of bit matrices. One instruction counts,
 * on 256 rows, the 1s that each of 16 columns has in common with each of 8 others.
 * The columns must be in shared memory. */
#pragma once
#include "kernels/operators/target.h"

enum { TILE_NODES = 16 };

/* Lanes form 8 quads. Quad q holds columns q and q + 8 of a tile, and column q of the other side;
 * its lane p has words p and p + 4 of the group. */
LANE_FN uint32_t quad(void)
{
    return lane() / 4;
}

LANE_FN uint32_t place_in_quad(void)
{
    return lane() % 4;
}

/* Lane i points at half i / 16 of the group of the tile's column i % 16. */
LANE_FN uint4 load_tile(const uint32_t *half_group)
{
    uint4 tile;
    asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
                 : "=r"(tile.x), "=r"(tile.y), "=r"(tile.z), "=r"(tile.w)
                 : "r"((uint32_t)__cvta_generic_to_shared(half_group))
                 : "memory");
    return tile;
}

LANE_FN const uint32_t *tile_source(const struct workspace *ws, uint32_t slot)
{
    return node_column(ws, slot) + lane() / TILE_NODES * (GROUP_WORDS / 2);
}

LANE_FN uint2 load_side(const uint32_t *group_words)
{
    return make_uint2(group_words[place_in_quad()], group_words[place_in_quad() + 4]);
}

/* Adds to x and y the counts of the tile's column q against the side's 2p and 2p + 1, and to z and
 * w those of its column q + 8. */
LANE_FN void count_common(uint4 *counts, uint4 tile, uint2 side)
{
    asm volatile("mma.sync.aligned.m16n8k256.row.col.s32.b1.b1.s32.and.popc "
                 "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
                 : "+r"(counts->x), "+r"(counts->y), "+r"(counts->z), "+r"(counts->w)
                 : "r"(tile.x), "r"(tile.y), "r"(tile.z), "r"(tile.w), "r"(side.x), "r"(side.y));
}

/* The two values that a node takes on a set, from how many of the set's rows it is 1 on. */
LANE_FN uint32_t values_by_count(uint32_t ones, uint32_t rows)
{
    return lesser(rows - ones, 1) + 2 * lesser(ones, 1);
}

/* 64 nodes, of which a lane loads those at these addresses. */
enum { BATCH_TILES = 4, BATCH_NODES = BATCH_TILES * TILE_NODES };
struct node_batch {
    const uint32_t *sources[BATCH_TILES];
    uint4 tiles[BATCH_TILES];
    uint2 side;
};

/* Past the last slot, it loads the last ones again. */
LANE_FN void aim_batch(const struct workspace *ws, struct node_batch *batch, uint32_t first)
{
    for (uint32_t t = 0; t < BATCH_TILES; t++)
        batch->sources[t] = tile_source(ws, lesser(first + t * TILE_NODES, ws->slots - TILE_NODES) +
                                                lane() % TILE_NODES);
}

LANE_FN void load_batch(struct node_batch *batch, const uint32_t *rows, uint32_t w)
{
    batch->side = load_side(rows + w);
    for (uint32_t t = 0; t < BATCH_TILES; t++)
        batch->tiles[t] = load_tile(batch->sources[t] + w);
}

LANE_FN void count_batch(uint4 *counts, const struct node_batch *batch)
{
    for (uint32_t t = 0; t < BATCH_TILES; t++)
        count_common(counts + t, batch->tiles[t], batch->side);
}

/* The side's columns are the target's two sets, four times over, so every lane of a quad learns the
 * counts of the quad's nodes. Of each 32 nodes, lane p of quad q answers for node 8p + q.
 * Each batch is loaded while the one before it is still being counted. */
LANE_FN uint32_t tensor_list_useful_nodes(const struct workspace *ws, const struct target *target)
{
    const uint32_t *const rows = target_rows(ws, target, quad() % 2);
    const uint32_t place = place_in_quad(), own = 8 * place + quad();
    const uint32_t earlier_lanes =
        0x11111111u * ((1u << place) - 1) | ((0x11111111u << place) & ((1u << lane()) - 1));
    struct node_batch batch;
    aim_batch(ws, &batch, 0);
    load_batch(&batch, rows, 0);
    uint32_t off = 0, on = 0, count = 0;
    EACH_WORD (w, ws->words) {
        off += count_bits(target_rows(ws, target, 0)[w]);
        on += count_bits(target_rows(ws, target, 1)[w]);
    }
    off = lanes_sum(off);
    on = lanes_sum(on);
    NO_UNROLL
    for (uint32_t first = 0; first < ws->slots; first += BATCH_NODES) {
        const bool has_second = first + LANES < ws->slots;
        const uint32_t marks[2] = {ws->marks[first + own],
                                   has_second ? ws->marks[first + LANES + own] : 1u};
        uint4 counts[BATCH_TILES] = {};
        NO_UNROLL
        for (uint32_t w = GROUP_WORDS; w < ws->words; w += GROUP_WORDS) {
            count_batch(counts, &batch);
            load_batch(&batch, rows, w);
        }
        count_batch(counts, &batch);
        aim_batch(ws, &batch, first + BATCH_NODES);
        load_batch(&batch, rows, 0);
        for (uint32_t half = 0; half < 2; half++) {
            const uint4 tile = place / 2 ? counts[2 * half + 1] : counts[2 * half];
            const uint32_t taken = values_by_count(place % 2 ? tile.z : tile.x, off) |
                                   values_by_count(place % 2 ? tile.w : tile.y, on) << 2;
            const bool useful = (taken != TAKES_ALL) & !marks[half];
            const uint32_t ballot = lanes_ballot(useful);
            if (useful)
                ws->scratch[count + count_bits(ballot & earlier_lanes)] =
                    (first + half * LANES + own) << 4 | taken;
            count += count_bits(ballot);
        }
    }
    lanes_sync();
    return count;
}

/* Half of a list as a tile of literals. */
struct literal_tile {
    const uint32_t *source;
    uint32_t low_inversion, high_inversion;
};

/* Each lane passes its entry of the list. */
LANE_FN struct literal_tile literal_tile(const struct workspace *ws, uint32_t entry, uint32_t half)
{
    const uint32_t first = half * TILE_NODES,
                   inverted = lanes_ballot(entry & 1) >> (first + quad());
    return {tile_source(ws, lanes_pick(entry, first + lane() % TILE_NODES) / 2), spread(inverted),
            spread(inverted >> 8)};
}

LANE_FN uint4 load_literals(struct literal_tile tile, uint32_t w)
{
    return load_tile(tile.source + w) ^ make_uint4(tile.low_inversion, tile.high_inversion,
                                                   tile.low_inversion, tile.high_inversion);
}

/* A pair of entries of a list is 32 * later + earlier. Returns this lane's first pair, of one entry
 * from each of two halves, that is not `known` and whose AND avoids the rows. */
LANE_FN uint32_t first_pair_of_halves(const struct workspace *ws, uint32_t entry,
                                      uint32_t earlier_half, uint32_t later_half,
                                      const uint32_t *rows, uint32_t known)
{
    const struct literal_tile earlier = literal_tile(ws, entry, earlier_half);
    const struct literal_tile later = literal_tile(ws, entry, later_half);
    uint4 counts[2] = {};
    uint32_t w = 0;
    NO_UNROLL
    do {
        const uint2 mask = load_side(rows + w);
        const uint4 tile = load_literals(earlier, w), sides = load_literals(later, w);
        count_common(counts, tile, make_uint2(sides.x, sides.z) & mask);
        count_common(counts + 1, tile, make_uint2(sides.y, sides.w) & mask);
        w += GROUP_WORDS;
    } while (w < ws->words);
    const uint32_t corner = LIST_LENGTH * (TILE_NODES * later_half + 2 * place_in_quad()) +
                            TILE_NODES * earlier_half + quad();
    uint32_t first = UINT32_MAX;
    for (uint32_t side = 2; side-- > 0;) {
        const uint32_t common[4] = {counts[side].x, counts[side].z, counts[side].y, counts[side].w};
        for (uint32_t i = 4; i-- > 0;) {
            const uint32_t pair = corner + LIST_LENGTH * (8 * side + i / 2) + 8 * (i % 2);
            first = !common[i] && pair != known && pair % LIST_LENGTH < pair / LIST_LENGTH ? pair
                                                                                           : first;
        }
    }
    return first;
}

LANE_FN uint32_t tensor_first_avoiding_and(const struct workspace *ws, const struct target *target,
                                           const uint16_t *list, uint32_t count,
                                           const uint32_t *rows, uint32_t known_gate)
{
    (void)target;
    const uint32_t entry = lane() < count ? list[lane()] : 1;
    const uint32_t operands = lanes_ballot(
        lane() < count && (entry == gate_a(known_gate) || entry == gate_b(known_gate)));
    const uint32_t known = gate_is_xor(known_gate) || !operands
                               ? 0
                               : LIST_LENGTH * (log2_fixed(operands) >> 8) + lowest_bit(operands);
    uint32_t pair = UINT32_MAX;
    NO_UNROLL
    for (uint32_t turn = 0; turn < 3; turn++) {
        pair = lanes_min(
            lesser(pair, first_pair_of_halves(ws, entry, turn / 2, turn != 0, rows, known)));
        if (turn == 0 && (pair != UINT32_MAX || count <= TILE_NODES))
            break;
    }
    if (pair / LIST_LENGTH >= count)
        return 0;
    return make_gate(list[pair % LIST_LENGTH], list[pair / LIST_LENGTH], false);
}
