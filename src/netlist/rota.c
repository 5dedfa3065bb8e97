#include "netlist/rota.h"

#include "netlist/parts.h"

#include <glib.h>

enum {
    FULL_SHARE = 1000,
    TRIAL_SHARE = 300, /* of the smallest parts, before their first round */
    LATER_TRIAL_SHARE = 80,
    MERGING_SPACING = 4,
    MEMORY = 12 /* an account remembers about one part in so many of all the work */
};

/* The product may need more than 64 bits. */
static uint64_t scaled(uint64_t value, uint64_t times, uint64_t over)
{
    return (uint64_t)((unsigned __int128)value * times / MAX(over, 1));
}

static uint64_t rate_of(const struct account *account)
{
    return scaled(account->gain, (uint64_t)1 << 32, account->work);
}

/* Larger parts are of no use once smaller ones hold the whole netlist. */
static bool is_offered(const struct tuning *tuning, enum turn turn, uint32_t gates)
{
    return tuning->tools >> turn & 1 &&
           (turn <= TURN_PARTS || !(tuning->tools >> (turn - 1) & 1) ||
            plan_parts(tuning, turn - TURN_PARTS - 1, gates, 0).gates < gates);
}

/* A size of part that has had no round is taken to do at least as well as the one below. */
static uint64_t share_of(const struct rota *rota, const struct tuning *tuning, enum turn turn,
                         uint64_t best_rate)
{
    if (!rota->accounts[turn].work)
        return turn > TURN_PARTS
                   ? MAX(LATER_TRIAL_SHARE, share_of(rota, tuning, turn - 1, best_rate))
                   : TRIAL_SHARE;
    const uint64_t ratio = scaled(rate_of(rota->accounts + turn), FULL_SHARE, best_rate);
    const uint64_t least = turn == TURN_WINDOWS || turn == TURN_REFACTORING
                               ? tuning->least_window_share
                               : tuning->least_tool_share;
    return MAX(least, MIN(ratio * ratio / FULL_SHARE, FULL_SHARE));
}

/* The other tools make new twins, most of them early. */
static bool merging_is_due(const struct rota *rota)
{
    const struct account *account = rota->accounts + TURN_MERGING;
    return rota->work >= MERGING_SPACING * account->last_end;
}

enum turn rota_next(const struct rota *rota, const struct tuning *tuning, uint32_t netlist_gates)
{
    uint64_t best_rate = 0, most_claim = 0;
    for (enum turn turn = 0; turn < NUM_TURNS; turn++) {
        if (!is_offered(tuning, turn, netlist_gates))
            continue;
        if ((turn < TURN_PARTS && !rota->accounts[turn].work) ||
            (turn == TURN_MERGING && merging_is_due(rota)))
            return turn;
        best_rate = MAX(best_rate, rate_of(rota->accounts + turn));
    }
    enum turn next = TURN_WINDOWS;
    for (enum turn turn = 0; turn < NUM_TURNS; turn++) {
        const struct account *account = rota->accounts + turn;
        const uint64_t work =
            turn < TURN_PARTS
                ? account->last_work
                : plan_parts(tuning, turn - TURN_PARTS, netlist_gates, rota->work).work;
        const uint64_t waited = rota->work - account->last_end + account->last_work;
        const uint64_t claim =
            1 + scaled(waited, FULL_SHARE * share_of(rota, tuning, turn, best_rate), work);
        if (is_offered(tuning, turn, netlist_gates) && claim > most_claim) {
            most_claim = claim;
            next = turn;
        }
    }
    return next;
}

void rota_record(struct rota *rota, enum turn turn, uint64_t gain, uint64_t work)
{
    struct account *account = rota->accounts + turn;
    work = MAX(work, 1);
    /* SAT sweeping finds nearly all that it can at once, so its past says nothing. */
    const uint64_t memory = turn == TURN_MERGING ? 0 : rota->work / MEMORY;
    account->gain = scaled(account->gain, memory, memory + work) + gain;
    account->work = scaled(account->work, memory, memory + work) + work;
    account->last_work = work;
    account->last_end = rota->work += work;
}
