/* The move of one gate: resubstitution on a sample of its care rows, refined by counterexamples. */
#pragma once
#include "kernels/sweep/chains.h"
#include "kernels/sweep/divisors.h"

/* A chain that fits the sample. Its cost is NOTHING if there is none. */
struct proposal {
    struct chain chain;
    uint32_t cost;
};

/* Indexed by constants, so that a GPU keeps the chain in registers. */
TEAM_FN void end_chain(struct chain *chain, uint32_t literal)
{
    UNROLLED
    for (uint32_t i = 0; i <= MAX_LINKS; i++)
        chain->literals[i] = i == chain->links ? literal : chain->literals[i];
}

TEAM_FN void add_link(struct chain *chain, uint32_t literal, uint32_t join)
{
    end_chain(chain, literal);
    UNROLLED
    for (uint32_t i = 0; i < MAX_LINKS; i++)
        chain->joins[i] = i == chain->links ? (uint8_t)join : chain->joins[i];
    chain->links++;
}

TEAM_FN struct stem empty_stem(void)
{
    const struct stem stem = {{{0}, {0}, 0}, {0}, 0, 0};
    return stem;
}

TEAM_FN bool has_rows(const uint32_t *words)
{
    uint32_t rows = 0;
    UNROLLED
    for (uint32_t word = 0; word < SAMPLE_WORDS; word++)
        rows |= words[word];
    return rows != 0;
}

/* Leaves the wish for the rest of a chain. Returns whether the stem fits the sample and needs one.
 */
TEAM_FN bool wish_for_rest(const struct move *move, const struct stem *stem)
{
    struct desk *desk = move->desk;
    team_sync();
    EACH_ITEM (word, SAMPLE_WORDS) {
        uint32_t on = desk->sampled.on[word], off = desk->sampled.off[word], unmet = 0;
        UNROLLED
        for (uint32_t i = 0; i < MAX_LINKS - 1; i++) {
            if (i >= stem->chain.links)
                continue;
            const uint32_t head = signature(move, stem->places[i], word),
                           join = stem->chain.joins[i];
            const uint32_t flipped = (on | off) & head & spread(join == JOIN_XOR);
            const uint32_t open = head | spread(join == JOIN_XOR);
            unmet |= (join == JOIN_AND ? on : off) & ~open;
            on = (on ^ flipped) & open;
            off = (off ^ flipped) & open;
        }
        desk->wanted.on[word] = on;
        desk->wanted.off[word] = off;
        desk->unmet[word] = unmet;
    }
    team_sync();
    return !has_rows(desk->unmet) && has_rows(desk->wanted.on) && has_rows(desk->wanted.off);
}

TEAM_FN void grow_stem(const struct move *move, struct stem *stem, uint32_t join, uint32_t place)
{
    const uint32_t literal = literal_at(&move->desk->window, place);
    UNROLLED
    for (uint32_t i = 0; i < MAX_LINKS - 1; i++)
        stem->places[i] = i == stem->chain.links ? place : stem->places[i];
    add_link(&stem->chain, literal ^ (join == JOIN_OR), join);
    stem->cost += join_cost(move->sweep, join);
    stem->kept |= kept_by(&move->desk->cone, literal / 2);
}

/* The cheapest literal or pair that ends the stem. */
TEAM_FN struct proposal complete_stem(const struct move *move, const struct stem *stem)
{
    const struct desk *desk = move->desk;
    struct proposal proposal = {stem->chain, NOTHING};
    scan_window(move, stem);
    const uint32_t literal = desk->best_literal;
    if (literal != NOTHING) {
        end_chain(&proposal.chain, literal_at(&desk->window, literal % (1 << PLACE_BITS)));
        proposal.cost = literal >> COST_SHIFT;
    } else if (stem->cost + move->sweep->rules.and_cost <= move->budget) {
        pair_unates(move, stem);
        const uint32_t pair = desk->best_pair, join = pair >> 2 * SLOT_BITS & 1;
        const uint32_t *literals = desk->unates.literals[join];
        if (pair != NOTHING) {
            add_link(&proposal.chain, literals[(pair >> SLOT_BITS) % UNATE_SLOTS] ^ join, join);
            end_chain(&proposal.chain, literals[pair % UNATE_SLOTS] ^ join);
            proposal.cost = pair >> COST_SHIFT;
        }
    }
    return proposal;
}

/* Any node can head an XOR, but few others than the gate's neighbours leave a rest that exists. */
TEAM_FN bool add_xor_head(const struct move *move, struct stem *stem, uint32_t index)
{
    const struct window *window = &move->desk->window;
    const uint32_t literal =
        2 * window->neighbours[chance_below(move, FOR_TRY, index, window->num_neighbours)];
    const uint32_t kept = stem->kept | kept_by(&move->desk->cone, literal / 2);
    if (stem->cost + move->sweep->rules.xor_cost + cost_of_members(move, kept) > move->budget ||
        !is_in_time(move, literal, stem->chain.links + 1u))
        return false;
    grow_stem(move, stem, JOIN_XOR, place_of(window, literal));
    return true;
}

/* Returns false if the try has drawn no link that the move can afford. */
TEAM_FN bool add_head(const struct move *move, struct stem *stem, uint32_t try_number)
{
    const uint32_t links = stem->chain.links, index = 2 * (links * MAX_TRIES + try_number);
    if (move->sweep->rules.xor_cost && chance_below(move, FOR_TRY, index, 2))
        return add_xor_head(move, stem, index + 1);
    const uint32_t head = move->desk->heads[links][links ? 0 : try_number];
    if (head)
        grow_stem(move, stem, head >> PLACE_BITS & 1, head % (1 << PLACE_BITS));
    return head != 0;
}

/* Where a move's search stands. It begins with the empty stem, and goes on with tries, each of
 * which fixes one link and then another. */
struct search {
    struct stem stem;
    uint32_t tries_begun;
    struct proposal
        fallback; /* of the empty stem, which saves nothing; a longer chain comes first */
};

/* After a search that ended nothing. Returns false if no stem is left. */
TEAM_FN bool next_stem(const struct move *move, struct search *search, bool may_grow)
{
    if (may_grow && search->stem.chain.links == 1 &&
        add_head(move, &search->stem, search->tries_begun - 1))
        return true;
    while (search->tries_begun < move->sweep->rules.tries) {
        search->stem = empty_stem();
        if (add_head(move, &search->stem, search->tries_begun++))
            return true;
    }
    return false;
}

/* Goes on with the present stem, since the earlier ones failed on a smaller sample. */
TEAM_FN struct proposal propose(struct move *move, struct search *search)
{
    const struct desk *desk = move->desk;
    const uint32_t present = cost_of_members(move, desk->cone.beneath[0]);
    struct proposal found = {empty_stem().chain, 0};
    if (!has_rows(desk->sampled.on) || !has_rows(desk->sampled.off)) {
        end_chain(&found.chain, has_rows(desk->sampled.on));
        return found;
    }
    for (bool has_stem = true; has_stem && move->effort < move->sweep->rules.effort;) {
        const bool fits = wish_for_rest(move, &search->stem);
        if (fits) {
            move->effort++;
            found = complete_stem(move, &search->stem);
            if (found.cost < (search->stem.chain.links ? NOTHING : present))
                return found;
            if (!search->stem.chain.links)
                search->fallback = found;
        }
        has_stem = next_stem(move, search, fits);
    }
    found = search->fallback;
    search->fallback.cost = NOTHING;
    search->stem = empty_stem();
    return found;
}

TEAM_FN void clear_desk(struct desk *desk)
{
    EACH_CELL (word, FIRST_SAMPLE_WORDS, l, STRIP_WORDS)
        desk->draws[word][l] = NOTHING;
    EACH_ITEM (word, SAMPLE_WORDS)
        desk->sampled.on[word] = desk->sampled.off[word] = 0;
}

TEAM_FN struct chain find_replacement(struct move *move)
{
    const struct sweep *sweep = move->sweep;
    struct stream stream = {move->key, FOR_SLACK << 24};
    move->budget = cost_of_members(move, move->desk->cone.beneath[0]) +
                   draw_slack(&stream, sweep->rules.temperature) / 256;
    struct search search = {empty_stem(), 0, {empty_stem().chain, NOTHING}};
    for (uint32_t draws = 0, count = FIRST_SAMPLE_WORDS; move->effort < sweep->rules.effort;
         count = 1, move->effort++) {
        extend_sample(move, draws, count);
        draws += count;
        const struct proposal proposal = propose(move, &search);
        if (proposal.cost == NOTHING)
            break;
        if (!is_refuted(move, &proposal.chain, draws))
            return proposal.chain;
    }
    struct chain own = empty_stem().chain;
    add_link(&own, move->gate.a, move->gate.is_xor ? JOIN_XOR : JOIN_AND);
    end_chain(&own, move->gate.b);
    return own;
}

/* Leaves the gate's chain and its demands, and changes nothing that another move reads. */
TEAM_FN void move_gate(const struct sweep *sweep, uint32_t layer_start, uint32_t node,
                       struct desk *desk, uint32_t *scratch)
{
    struct move move = {sweep,
                        desk,
                        scratch,
                        node,
                        layer_start,
                        sweep->gates[node],
                        substream(sweep->stream, node).key,
                        0,
                        0,
                        0};
    if (!sweep->readers[node]) {
        if (is_first_member())
            sweep->chains[node] = empty_stem().chain;
        return;
    }
    team_sync();
    clear_desk(desk);
    team_sync();
    if (is_last_member())
        find_cone(&move);
    if (is_first_member())
        choose_window(&move);
    draw_first_rows(&move);
    team_sync();
    const struct chain chain = find_replacement(&move);
    if (is_first_member())
        sweep->chains[node] = chain;
    leave_demands(&move, &chain);
}
