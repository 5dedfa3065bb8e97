#include "netlist/patterns/proposal.h"

#include <string.h>

enum { LIST_LENGTH = 40, NEAR_DIVISORS = 12, NO_LITERAL = -1, STEPS_A_UNIT = 5 };

/* The patterns of one word on which the replacement must be 0, and 1. */
struct wanted_word {
    const uint64_t *values;
    uint64_t rows[2];
};

struct target {
    struct wanted_word words[MAX_PATTERN_WORDS];
    uint32_t count;
    /* For each wanted value, literals that are 1 on all of its patterns, and 0 on some other. */
    uint32_t lists[2][LIST_LENGTH], listed[2];
};

static void aim(const struct pattern_sweep *sweep, uint32_t node, struct target *target)
{
    target->count = 0;
    for (uint32_t word = 0; word < sweep->rules->words; word++) {
        const uint64_t *values = values_of_word(sweep, word);
        const uint64_t care = care_of_word(sweep, word)[node];
        target->words[target->count] =
            (struct wanted_word){values, {care & ~values[node], care & values[node]}};
        target->count += care != 0;
    }
}

bool propose_constant(const struct pattern_sweep *sweep, uint32_t node, struct proposal *proposal)
{
    uint64_t zeros = 0, ones = 0;
    for (uint32_t word = 0; word < sweep->rules->words && !(zeros && ones); word++) {
        const uint64_t value = values_of_word(sweep, word)[node];
        zeros |= care_of_word(sweep, word)[node] & ~value;
        ones |= care_of_word(sweep, word)[node] & value;
    }
    *proposal = (struct proposal){.last = ones != 0};
    return !zeros || !ones;
}

/* Bit 2w + v: the node has the value v on some pattern that wants w. */
static uint32_t values_taken(const struct target *target, uint32_t node, uint64_t *steps)
{
    uint64_t off_zeros = 0, off_ones = 0, on_zeros = 0, on_ones = 0;
    uint32_t i = 0;
    while (i < target->count && !(off_zeros && off_ones && on_zeros && on_ones)) {
        const struct wanted_word *word = target->words + i++;
        const uint64_t value = word->values[node];
        off_zeros |= word->rows[0] & ~value;
        off_ones |= word->rows[0] & value;
        on_zeros |= word->rows[1] & ~value;
        on_ones |= word->rows[1] & value;
    }
    *steps += 3 + i;
    return (off_zeros != 0) | (off_ones != 0) << 1 | (on_zeros != 0) << 2 | (on_ones != 0) << 3;
}

/* A full list keeps a random choice. */
static void list_literal(struct pattern_sweep *sweep, struct target *target, uint32_t wanted,
                         uint32_t literal)
{
    const uint32_t place = draw_below(&sweep->stream, ++target->listed[wanted]);
    uint32_t *list = target->lists[wanted];
    if (target->listed[wanted] <= LIST_LENGTH)
        list[target->listed[wanted] - 1] = list[place];
    if (place < LIST_LENGTH)
        list[place] = literal;
}

/* Returns a literal that meets the target, other than `shunned`, or else fills the lists. */
static uint32_t scan(struct pattern_sweep *sweep, const struct divisors *divisors,
                     struct target *target, uint32_t shunned)
{
    enum { EQUAL = 9, OPPOSITE = 6, ALL = 15 };
    uint32_t found = (uint32_t)NO_LITERAL, equals = 0;
    uint64_t steps = 0;
    target->listed[0] = target->listed[1] = 0;
    for (uint32_t i = 0; i < divisors->count; i++) {
        const uint32_t node = divisors->nodes[i], taken = values_taken(target, node, &steps);
        const uint32_t missing = taken ^ ALL;
        if (taken == EQUAL || taken == OPPOSITE) {
            if (node != shunned && !draw_below(&sweep->stream, ++equals))
                found = 2 * node + (taken == OPPOSITE);
        } else if (missing && !(missing & (missing - 1))) {
            list_literal(sweep, target, missing >= 4, 2 * node + ((missing & 10) != 0));
        }
    }
    for (uint32_t wanted = 0; wanted < 2; wanted++)
        target->listed[wanted] = lesser(target->listed[wanted], LIST_LENGTH);
    sweep->work += steps / STEPS_A_UNIT;
    return found;
}

/* An OR link's literal is 1 wherever 0 is wanted, so it stands for its complement. */
static struct link listed_link(const struct target *target, uint32_t wanted, uint32_t place)
{
    return (struct link){target->lists[wanted][place] ^ !wanted, wanted ? LINK_AND : LINK_OR};
}

static bool draw_link(struct pattern_sweep *sweep, const struct divisors *divisors,
                      const struct target *target, struct link *link)
{
    const uint32_t listed = target->listed[0] + target->listed[1];
    if (sweep->rules->xor_cost && divisors->count && (!listed || !draw_below(&sweep->stream, 3))) {
        const uint32_t near = draw_below(&sweep->stream, lesser(divisors->count, NEAR_DIVISORS));
        *link = (struct link){2 * divisors->nodes[near], LINK_XOR};
        return true;
    }
    if (!listed)
        return false;
    const uint32_t pick = draw_below(&sweep->stream, listed), wanted = pick >= target->listed[0];
    *link = listed_link(target, wanted, wanted ? pick - target->listed[0] : pick);
    return true;
}

/* Leaves what is still to be found under the link. */
static void narrow(struct target *target, struct link link)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < target->count; i++) {
        struct wanted_word word = target->words[i];
        const uint64_t known = literal_value(word.values, link.literal);
        const uint64_t swapped = (word.rows[0] | word.rows[1]) & known;
        for (uint32_t wanted = 0; wanted < 2; wanted++)
            word.rows[wanted] = link.kind == LINK_XOR   ? word.rows[wanted] ^ swapped
                                : link.kind == LINK_AND ? word.rows[wanted] & known
                                                        : word.rows[wanted] & ~known;
        target->words[kept] = word;
        kept += (word.rows[0] | word.rows[1]) != 0;
    }
    target->count = kept;
}

static bool and_avoids(const struct target *target, uint32_t a, uint32_t b, uint32_t avoided,
                       uint64_t *steps)
{
    for (const struct wanted_word *word = target->words; word < target->words + target->count;
         word++, ++*steps)
        if (literal_value(word->values, a) & literal_value(word->values, b) & word->rows[avoided])
            return false;
    return true;
}

static bool has_operands(struct gate gate, uint32_t a, uint32_t b)
{
    return (gate.a == a && gate.b == b) || (gate.a == b && gate.b == a);
}

/* Ends the proposal with two listed literals, other than the operands of `shunned`. */
static bool find_pair(struct pattern_sweep *sweep, const struct target *target, uint32_t wanted,
                      struct gate shunned, struct proposal *proposal)
{
    const uint32_t *list = target->lists[wanted];
    uint64_t steps = 0;
    bool found = false;
    for (uint32_t later = 1; later < target->listed[wanted] && !found; later++)
        for (uint32_t earlier = 0; earlier < later && !found; earlier++, steps += 2)
            if (and_avoids(target, list[earlier], list[later], !wanted, &steps) &&
                !has_operands(shunned, list[earlier], list[later])) {
                proposal->links[proposal->num_links++] = listed_link(target, wanted, earlier);
                proposal->last = list[later] ^ !wanted;
                found = true;
            }
    sweep->work += steps / STEPS_A_UNIT;
    return found;
}

/* The node that would make the gate as it is again, under this one link; 0 if there is none. */
static uint32_t other_operand(struct gate gate, struct link link)
{
    if (link.kind != (gate.type == GATE_XOR ? LINK_XOR : LINK_AND))
        return 0;
    return link.literal / 2 == gate.a / 2   ? gate.b / 2
           : link.literal / 2 == gate.b / 2 ? gate.a / 2
                                            : 0;
}

bool propose(struct pattern_sweep *sweep, const struct divisors *divisors, uint32_t node,
             uint32_t tops, struct proposal *proposal)
{
    const struct gate gate = sweep->gates[node];
    struct target target;
    memset(target.lists, 0, sizeof target.lists);
    aim(sweep, node, &target);
    *proposal = (struct proposal){.last = scan(sweep, divisors, &target, 0)};
    while (proposal->last == (uint32_t)NO_LITERAL && proposal->num_links < tops) {
        struct link *link = proposal->links + proposal->num_links++;
        if (!draw_link(sweep, divisors, &target, link))
            return false;
        narrow(&target, *link);
        proposal->last = scan(sweep, divisors, &target,
                              proposal->num_links == 1 ? other_operand(gate, *link) : 0);
    }
    if (proposal->last != (uint32_t)NO_LITERAL)
        return true;
    const struct gate shunned = tops ? (struct gate){0} : gate;
    const uint32_t first = draw(&sweep->stream) & 1;
    return find_pair(sweep, &target, first, shunned, proposal) ||
           find_pair(sweep, &target, !first, shunned, proposal);
}
