#include "starts/quadratic/truncated.h"

#include "core/score.h"
#include "starts/quadratic/quadratic.h"

struct truncating {
    const struct start_request *request;
    struct addends addends;
    struct digits digits;
};

static bool is_within(const struct truncating *truncating, unsigned left_out,
                      enum correction correction)
{
    const struct start_request *request = truncating->request;
    struct circuit circuit =
        build_adders(&truncating->addends, &truncating->digits, left_out, correction);
    const bool within =
        circuit_is_within(&circuit, request->table, request->goal, request->deadline);
    circuit_free(&circuit);
    return within;
}

/* The most bits that can be left out, if that is more than `to_beat`. */
static unsigned most_left_out(const struct truncating *truncating, enum correction correction,
                              unsigned to_beat)
{
    unsigned within = to_beat, beyond = truncating->addends.count + 1;
    /* Few corrections beat an earlier one, and one trial shows that. */
    for (unsigned trial = to_beat ? to_beat + 1 : beyond / 2; within + 1 < beyond;
         trial = (within + beyond) / 2)
        *(is_within(truncating, trial, correction) ? &within : &beyond) = trial;
    return within;
}

bool truncated_applies(const struct table *table, const struct goal *goal)
{
    return bounds_are_numeric(&goal->bounds) && quadratic_applies(table, goal);
}

bool build_truncated(const struct start_request *request, struct circuit *circuit)
{
    struct truncating truncating = {.request = request};
    if (!find_quadratic(request, &truncating.addends, &truncating.digits))
        return false;
    unsigned most = 0;
    enum correction best = CORRECTION_NONE;
    for (enum correction correction = NUM_CORRECTIONS; correction-- > 0;) {
        const unsigned left_out = most_left_out(&truncating, correction, most);
        best = left_out > most ? correction : best;
        most = left_out;
    }
    if (most)
        *circuit = build_adders(&truncating.addends, &truncating.digits, most, best);
    return most > 0;
}
