/* Searches the window for a literal, or a pair of them, that has the wanted values on the sample.
 */
#pragma once
#include "kernels/sweep/cone.h"
#include "kernels/sweep/sample.h"

/* A find is ranked by its cost, and then by chance. The low bits say what it is. */
enum { COST_SHIFT = 23, SLOT_BITS = 6, PAIR_BITS = 2 * SLOT_BITS + 1 };

/* The links of a chain that are fixed, while the rest is searched for. */
struct stem {
    struct chain chain;
    uint32_t places[MAX_LINKS - 1]; /* of their heads, as unates */
    uint32_t cost;                  /* of those links */
    uint32_t kept;                  /* of the cone */
};

TEAM_FN uint32_t rank_find(uint32_t cost, uint32_t luck, uint32_t name, uint32_t name_bits)
{
    return cost << COST_SHIFT | luck >> (32 - COST_SHIFT + name_bits) << name_bits | name;
}

/* A draw that favours shallow operands: they keep the layers wide, and the circuits come out
 * smaller.
 */
TEAM_FN uint32_t favour_shallow(const struct move *move, uint32_t luck, uint32_t two_levels)
{
    return (lesser(255, 64 * two_levels / move->gate.level) << 23) + luck / 2;
}

/* Whether it can be read through so many gates without making the circuit too deep. */
TEAM_FN bool is_in_time(const struct move *move, uint32_t literal, uint32_t gates)
{
    const struct sweep *sweep = move->sweep;
    return !sweep->rules.max_depth ||
           sweep->gates[literal / 2].level + gates <= sweep->due[move->node];
}

TEAM_FN void note_literal(const struct move *move, const struct stem *stem, uint32_t place)
{
    struct desk *desk = move->desk;
    const uint32_t literal = literal_at(&desk->window, place), links = stem->chain.links;
    const uint32_t cost =
        stem->cost + cost_of_members(move, stem->kept | kept_by(&desk->cone, literal / 2));
    const uint32_t head = stem->chain.literals[0] / 2;
    const uint32_t own_a = move->gate.a / 2, own_b = move->gate.b / 2;
    const bool is_as_before =
        links == 1 && (stem->chain.joins[0] == JOIN_XOR) == (move->gate.is_xor != 0) &&
        ((head == own_a && literal / 2 == own_b) || (head == own_b && literal / 2 == own_a));
    if (cost <= move->budget && !is_as_before && is_in_time(move, literal, links))
        team_min(&desk->best_literal,
                 rank_find(cost,
                           favour_shallow(move, chance(move, FOR_LITERAL, place),
                                          2 * move->sweep->gates[literal / 2].level),
                           place, PLACE_BITS));
}

/* Where two want the same slot, the one that decides more rows has the better chance. */
TEAM_FN void note_unate(const struct move *move, const struct stem *stem, uint32_t join,
                        uint32_t place, uint32_t strength)
{
    struct desk *desk = move->desk;
    const uint32_t luck = chance(move, FOR_LITERAL, place);
    if (is_in_time(move, literal_at(&desk->window, place), stem->chain.links + 1u))
        team_max(&desk->unates.ranks[join][luck % UNATE_SLOTS],
                 (strength * (luck >> 22) + 1) << PLACE_BITS | place);
}

/* Which of a node's four ways to go wrong never happen. */
enum { ONE_ON_ALL_ON = 1, ZERO_ON_ALL_ON = 2, ONE_ON_ALL_OFF = 4, ZERO_ON_ALL_OFF = 8 };

TEAM_FN void note_node(const struct move *move, const struct stem *stem, uint32_t place,
                       uint32_t traits)
{
    if (traits == (ONE_ON_ALL_ON | ZERO_ON_ALL_OFF) ||
        traits == (ZERO_ON_ALL_ON | ONE_ON_ALL_OFF)) {
        note_literal(move, stem, place + !(traits & ONE_ON_ALL_ON));
        return;
    }
    const uint32_t join = traits & (ONE_ON_ALL_ON | ZERO_ON_ALL_ON) ? JOIN_AND : JOIN_OR;
    const uint32_t unate = place + !(traits & (ONE_ON_ALL_ON | ONE_ON_ALL_OFF));
    const uint32_t *others = join == JOIN_AND ? move->desk->wanted.off : move->desk->wanted.on;
    uint32_t strength = 0;
    for (uint32_t word = 0; word < move->words; word++)
        strength += count_ones(others[word] & ~signature(move, unate, word));
    note_unate(move, stem, join, unate, strength);
}

TEAM_FN void scan_words(const struct move *move, const struct stem *stem, uint32_t words)
{
    const struct wish wanted = move->desk->wanted;
    EACH_STRIP (item, move->desk->window.count * 32) {
        const uint32_t index = item / 32, bit = item % 32;
        const uint32_t *signatures = signature_strip(move, index, 0) + bit * STRIP_WORDS;
        uint32_t hits[OWN_LANES];
        ACROSS (l) {
            uint32_t on_zeros = 0, on_ones = 0, off_zeros = 0, off_ones = 0;
            UNROLLED
            for (uint32_t word = 0; word < words; word++) {
                const uint32_t values = signatures[word * STRIP_BITS + l];
                on_zeros |= wanted.on[word] & ~values;
                on_ones |= wanted.on[word] & values;
                off_zeros |= wanted.off[word] & ~values;
                off_ones |= wanted.off[word] & values;
            }
            const uint32_t traits =
                (on_zeros ? 0 : ONE_ON_ALL_ON) | (on_ones ? 0 : ZERO_ON_ALL_ON) |
                (off_zeros ? 0 : ONE_ON_ALL_OFF) | (off_ones ? 0 : ZERO_ON_ALL_OFF);
            hits[OWN(l)] =
                traits & spread((on_zeros | off_zeros) != 0) & spread((on_ones | off_ones) != 0);
        }
        EACH_HIT (l, hits)
            note_node(move, stem, 2 * (index * STRIP_BITS + 32 * l + bit), hits[OWN(l)]);
    }
}

/* The wish must have both ON and OFF rows. Leaves best_literal, and the unates' ranks. */
TEAM_FN void scan_window(const struct move *move, const struct stem *stem)
{
    struct desk *desk = move->desk;
    EACH_CELL (join, 2, slot, UNATE_SLOTS)
        desk->unates.ranks[join][slot] = 0;
    EACH_ITEM (i, stem->chain.links < MAX_LINKS - 1 ? MAX_TRIES : 0)
        desk->heads[stem->chain.links][i] = 0;
    if (is_first_member())
        desk->best_literal = desk->best_pair = NOTHING;
    team_sync();
    if (move->words == FIRST_SAMPLE_WORDS)
        scan_words(move, stem, FIRST_SAMPLE_WORDS);
    else
        scan_words(move, stem, SAMPLE_WORDS);
    team_sync();
}

/* Enters a unate in the draw for the next link, once for each try. The more rows it decides, in
 * 256ths, the likelier the rest exists. */
TEAM_FN void offer_head(const struct move *move, const struct stem *stem, uint32_t join,
                        uint32_t place, uint32_t kept, uint32_t decided)
{
    const uint32_t links = stem->chain.links;
    const uint32_t least = stem->cost + 2 * move->sweep->rules.and_cost;
    if (links >= MAX_LINKS - 1 || least + cost_of_members(move, stem->kept | kept) > move->budget)
        return;
    for (uint32_t i = 0; i < (links ? 1 : move->sweep->rules.tries); i++) {
        const uint32_t luck = chance(move, FOR_HEAD + i + links * MAX_TRIES, place) >> 20;
        team_max(&move->desk->heads[links][i],
                 ((1 + luck + 16 * decided) * 2 + join) << PLACE_BITS | place);
    }
}

TEAM_FN void describe_unates(const struct move *move, const struct stem *stem)
{
    struct desk *desk = move->desk;
    struct unates *unates = &desk->unates;
    EACH_ITEM (item, 2 * UNATE_SLOTS) {
        const uint32_t join = item / UNATE_SLOTS, slot = item % UNATE_SLOTS;
        const uint32_t place = unates->ranks[join][slot] % (1 << PLACE_BITS);
        unates->strong[join][slot] = false;
        if (!unates->ranks[join][slot])
            continue;
        const uint32_t *others = join == JOIN_AND ? desk->wanted.off : desk->wanted.on;
        uint32_t rows = 0, undecided = 0;
        UNROLLED
        for (uint32_t word = 0; word < SAMPLE_WORDS; word++) {
            const uint32_t left = others[word] & signature(move, place, word);
            unates->undecided[join][word][slot] = left;
            rows += count_ones(others[word]);
            undecided += count_ones(left);
        }
        const uint32_t literal = literal_at(&desk->window, place);
        const uint32_t kept = kept_by(&desk->cone, literal / 2);
        unates->literals[join][slot] = literal;
        unates->levels[join][slot] = move->sweep->gates[literal / 2].level;
        unates->kept[join][slot] = kept;
        unates->strong[join][slot] = 2 * undecided <= rows;
        offer_head(move, stem, join, place, kept, 256 * (rows - undecided) / rows);
    }
    team_sync();
}

TEAM_FN void note_pair(const struct move *move, const struct stem *stem, uint32_t join, uint32_t i,
                       uint32_t j)
{
    struct desk *desk = move->desk;
    const struct unates *unates = &desk->unates;
    const uint32_t a = unates->literals[join][i], b = unates->literals[join][j];
    const uint32_t cost =
        stem->cost + move->sweep->rules.and_cost +
        cost_of_members(move, stem->kept | unates->kept[join][i] | unates->kept[join][j]);
    if (cost > move->budget || cone_has_and(&desk->cone, a, b))
        return;
    const uint32_t luck = favour_shallow(move, chance(move, FOR_PAIR, (a * b + a + b) % (1 << 24)),
                                         unates->levels[join][i] + unates->levels[join][j]);
    team_min(&desk->best_pair,
             rank_find(cost, luck, (join << SLOT_BITS | i) << SLOT_BITS | j, PAIR_BITS));
}

/* One of two unates that decide all the other rows between them is strong. Leaves best_pair. */
TEAM_FN void pair_unates(const struct move *move, const struct stem *stem)
{
    const struct unates *unates = &move->desk->unates;
    describe_unates(move, stem);
    EACH_STRIP (item, 2 * UNATE_SLOTS) {
        const uint32_t join = item / UNATE_SLOTS, i = item % UNATE_SLOTS;
        for (uint32_t first = 0; unates->strong[join][i] && first < UNATE_SLOTS;
             first += STRIP_WORDS) {
            const uint32_t *ranks = unates->ranks[join] + first;
            uint32_t hits[OWN_LANES];
            ACROSS (l) {
                uint32_t left = spread(ranks[l] == 0);
                UNROLLED
                for (uint32_t word = 0; word < SAMPLE_WORDS; word++)
                    left |= unates->undecided[join][word][i] &
                            (unates->undecided[join][word] + first)[l];
                hits[OWN(l)] = left == 0;
            }
            EACH_HIT (l, hits)
                note_pair(move, stem, join, i, first + l);
        }
    }
    team_sync();
}
