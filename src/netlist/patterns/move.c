#include "netlist/patterns/move.h"

#include "netlist/patterns/proposal.h"

enum { TRIES = 3, WORK_MOVE = 40 };

static uint32_t gate_cost(const struct pattern_sweep *sweep, uint32_t node)
{
    return sweep->gates[node].type == GATE_XOR ? sweep->rules->xor_cost : sweep->rules->and_cost;
}

/* Adds or drops a reference to a node, and in turn to the operands of the gates that come alive or
 * die by it. Returns their cost. */
static uint64_t change_references(struct pattern_sweep *sweep, uint32_t node, bool add)
{
    uint64_t cost = 0;
    uint32_t length = 0;
    sweep->stack[length++] = node;
    while (length) {
        node = sweep->stack[--length];
        const bool turns = add ? !sweep->references[node]++ : !--sweep->references[node];
        if (!turns || node < sweep->first_gate)
            continue;
        cost += gate_cost(sweep, node);
        sweep->stack[length++] = sweep->gates[node].a / 2;
        sweep->stack[length++] = sweep->gates[node].b / 2;
        sweep->work++;
    }
    return cost;
}

/* The cost of the gate, and of those that live only for it. */
static uint64_t change_operands(struct pattern_sweep *sweep, uint32_t node, bool add)
{
    const uint64_t cost = change_references(sweep, sweep->gates[node].a / 2, add);
    return cost + change_references(sweep, sweep->gates[node].b / 2, add) + gate_cost(sweep, node);
}

static void demand(struct pattern_sweep *sweep, uint32_t operand, uint32_t reader, uint32_t either,
                   uint32_t other, uint32_t due)
{
    struct demand *made = sweep->demands + ++sweep->num_demands;
    *made = (struct demand){operand, reader, {either, other}, sweep->last_demand[operand]};
    sweep->last_demand[operand] = sweep->num_demands;
    sweep->due[operand] = lesser(sweep->due[operand], due);
    pool_pass_demand(sweep, made);
}

/* An input cannot move, and a node with many readers is likely to be demanded anyway. */
static uint32_t fitness_to_hold(struct pattern_sweep *sweep, uint32_t literal)
{
    return literal / 2 < sweep->first_gate
               ? UINT32_MAX
               : draw_below(&sweep->stream, 256 * lesser(sweep->references[literal / 2], 4));
}

/* An AND demands an operand where the other is 1. Where both are 0, one of them holds it at 0. */
static void demand_operands(struct pattern_sweep *sweep, uint32_t node)
{
    const struct gate gate = sweep->gates[node];
    const uint32_t due = sweep->due[node] - 1, fitness = fitness_to_hold(sweep, gate.a);
    const bool a_holds = fitness > fitness_to_hold(sweep, gate.b), is_xor = gate.type == GATE_XOR;
    const uint32_t holder = a_holds ? gate.a : gate.b, other = a_holds ? gate.b : gate.a;
    demand(sweep, holder / 2, node, is_xor ? 1 : other, is_xor ? 0 : holder ^ 1, due);
    demand(sweep, other / 2, node, is_xor ? 1 : holder, 0, due);
}

/* Appends its gates, to which nothing refers yet, and returns its literal. */
static uint32_t build(struct pattern_sweep *sweep, const struct proposal *proposal)
{
    uint32_t literal = proposal->last;
    for (uint32_t i = proposal->num_links; i-- > 0;) {
        const struct link link = proposal->links[i];
        const uint32_t node = sweep->nodes++, inverted = link.kind == LINK_OR;
        sweep->gates[node] = (struct gate){link.literal ^ inverted, literal ^ inverted,
                                           link.kind == LINK_XOR ? GATE_XOR : GATE_AND};
        sweep->levels[node] =
            1 + greater(sweep->levels[link.literal / 2], sweep->levels[literal / 2]);
        literal = 2 * node + inverted;
    }
    return literal;
}

enum trial { TRIAL_DEAR, TRIAL_REFUTED, TRIAL_UNDECIDED, TRIAL_MADE };

static enum trial prove(struct pattern_sweep *sweep, struct miter *miter, uint32_t node,
                        uint32_t literal)
{
    const enum answer answer = miter_find_difference(miter, sweep, node, literal);
    return answer == ANSWER_IMPOSSIBLE    ? TRIAL_MADE
           : answer == ANSWER_SATISFIABLE ? TRIAL_REFUTED
                                          : TRIAL_UNDECIDED;
}

static void replace(struct pattern_sweep *sweep, uint32_t node, uint32_t literal,
                    uint32_t first_new)
{
    sweep->replacements[node] = literal;
    sweep->references[literal / 2] += sweep->references[node] - 1;
    sweep->references[node] = 0;
    for (uint32_t added = first_new; added < sweep->nodes; added++)
        pool_simulate_new_gate(sweep, added);
    demand(sweep, literal / 2, node, 1, 0, sweep->due[node]);
    for (uint32_t added = sweep->nodes; added-- > first_new;)
        demand_operands(sweep, added);
}

static enum trial try_proposal(struct pattern_sweep *sweep, struct miter *miter, uint32_t node,
                               const struct proposal *proposal, uint32_t slack)
{
    const uint32_t first_new = sweep->nodes, literal = build(sweep, proposal);
    const uint64_t added = change_references(sweep, literal / 2, true);
    const uint64_t freed = change_operands(sweep, node, false);
    const bool pays = added <= freed + slack && sweep->levels[literal / 2] <= sweep->due[node];
    const enum trial trial = pays ? prove(sweep, miter, node, literal) : TRIAL_DEAR;
    if (trial == TRIAL_MADE) {
        replace(sweep, node, literal, first_new);
        return trial;
    }
    change_operands(sweep, node, true);
    change_references(sweep, literal / 2, false);
    while (sweep->nodes > first_new)
        miter_forget_node(miter, --sweep->nodes);
    return trial;
}

static bool dies_with_reader(const struct pattern_sweep *sweep, uint32_t literal)
{
    return literal / 2 >= sweep->first_gate && sweep->references[literal / 2] == 1;
}

/* Drawn links make sense only if the move can pay for them. */
static uint32_t draw_tops(struct pattern_sweep *sweep, uint32_t node, uint32_t slack,
                          bool tried_single)
{
    const struct gate gate = sweep->gates[node];
    const uint32_t spare = dies_with_reader(sweep, gate.a) + dies_with_reader(sweep, gate.b) +
                           slack / sweep->rules->and_cost;
    const uint32_t bits = draw(&sweep->stream);
    if (!tried_single && (!spare || bits & 1))
        return 0;
    return spare || sweep->rules->xor_cost ? 1 + (spare && !(bits & 6)) : 0;
}

static bool try_moves(struct pattern_sweep *sweep, struct divisors *divisors, struct miter *miter,
                      uint32_t node, uint32_t slack)
{
    bool has_divisors = false, tried_single = false;
    uint32_t refutations = 0;
    for (uint32_t tries = 0; tries < TRIES && refutations < sweep->rules->refutations;) {
        struct proposal proposal;
        const uint32_t tops = draw_tops(sweep, node, slack, tried_single);
        if (!tops && tried_single)
            return false;
        const bool is_constant = propose_constant(sweep, node, &proposal);
        if (!is_constant && !has_divisors) {
            divisors_collect(divisors, sweep, node);
            has_divisors = true;
        }
        const enum trial trial = is_constant || propose(sweep, divisors, node, tops, &proposal)
                                     ? try_proposal(sweep, miter, node, &proposal, slack)
                                     : TRIAL_DEAR;
        if (trial == TRIAL_MADE || trial == TRIAL_UNDECIDED)
            return trial == TRIAL_MADE;
        refutations += trial == TRIAL_REFUTED;
        tries += trial == TRIAL_DEAR;
        tried_single |= trial == TRIAL_DEAR && !tops;
    }
    return false;
}

void move_gate(struct pattern_sweep *sweep, struct divisors *divisors, struct miter *miter,
               uint32_t node, uint32_t temperature)
{
    sweep->work += WORK_MOVE;
    if (!try_moves(sweep, divisors, miter, node, draw_slack(&sweep->stream, temperature)))
        demand_operands(sweep, node);
}
