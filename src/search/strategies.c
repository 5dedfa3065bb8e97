#include "search/strategies.h"

#include "core/memory.h"
#include "search/error_limits.h"
#include "search/streams.h"
#include "search/sweepers.h"

/* Sources that no seed has. See opening_source for the last two. */
enum { NO_SOURCE = 0x100, FIRST_CHOICE, SECOND_CHOICE };

static uint32_t built_source(const struct context *context, unsigned level, unsigned rank)
{
    const struct seed *ranked[MAX_BUILT_SEEDS];
    const unsigned count = rank_built_seeds(context->seeds, level, ranked);
    return rank < count ? ranked[rank]->source : NO_SOURCE;
}

/* Walkers get nowhere with a large circuit. Where sweeps take it, they do better to go on from a
 * smaller champion, or else to grow another. */
static uint32_t leave_large_to_sweeps(const struct context *context, unsigned level,
                                      uint32_t wanted)
{
    const uint32_t most = context->tuning->walker_gates;
    const struct seed *seed = find_seed(context->seeds, wanted, level);
    const bool is_large = seed && seed->levels_met && seed->nodes.num_gates > most;
    if (level || (!is_large && wanted != SOURCE_CHAMPION) || !sweeps_are_due(context) ||
        context->sweeps_lack_memory || !bounds_are_exact(&context->settings->goal.bounds))
        return wanted;
    return context->champions->of_level->size.gates > most &&
                   find_seed(context->seeds, SOURCE_NOTHING, level)
               ? SOURCE_NOTHING
               : SOURCE_CHAMPION;
}

static uint32_t available_source(const struct context *context, unsigned level, uint32_t wanted)
{
    const struct champion *champion = context->champions->of_level + level;
    /* A given circuit that --start leaves out is only the result to beat. */
    const bool left_out =
        champion->pedigree.start == START_CIRCUIT && !start_takes_circuit(context->settings->start);
    if (wanted == SOURCE_CHAMPION && champion->found && !left_out &&
        champion->size.gates <= context->encoding->problem.max_gates)
        return wanted;
    const uint32_t choices[] = {wanted, SOURCE_USER, built_source(context, level, 0)};
    for (unsigned i = 0; i < COUNT_OF(choices); i++)
        if (find_seed(context->seeds, choices[i], level))
            return choices[i];
    return SOURCE_NOTHING;
}

uint32_t usable_source(const struct context *context, unsigned level, uint32_t wanted)
{
    const uint32_t available = available_source(context, level, wanted);
    const uint32_t preferred = leave_large_to_sweeps(context, level, available);
    return available_source(context, level, preferred) == preferred ? preferred : available;
}

/* The user's circuit comes before the built starts, unless it is right and one of them is cheaper.
 */
static uint32_t opening_source(const struct context *context, unsigned level, uint32_t wanted)
{
    if (wanted != FIRST_CHOICE && wanted != SECOND_CHOICE)
        return wanted;
    const struct seed *user = find_seed(context->seeds, SOURCE_USER, level);
    const struct seed *built = find_seed(context->seeds, built_source(context, level, 0), level);
    if (!user || !built)
        return built_source(context, level, wanted == SECOND_CHOICE);
    const bool built_leads = level < user->levels_met && built->price < user->price;
    return built_leads == (wanted == FIRST_CHOICE) ? built->source : SOURCE_USER;
}

/* The first attempts of a level cover the choices that matter most. A small run has only two, and
 * one move a row is too fast for some tables. */
static const struct strategy openings[] = {
    {.source = FIRST_CHOICE},
    {.source = SOURCE_NOTHING, .moves_a_row = 2, .xor_use = XOR_BORROWED, .tilt = TILT_STEEP},
    {.source = SOURCE_NOTHING,
     .moves_a_row = 2,
     .xor_use = XOR_BORROWED,
     .curriculum = CURRICULUM_LEAST_SENSITIVE},
    {.source = SECOND_CHOICE},
    {.source = SOURCE_NOTHING, .moves_a_row = 1, .xor_use = XOR_BORROWED, .tilt = TILT_GENTLE},
    {.source = SOURCE_NOTHING, .moves_a_row = 2, .xor_use = XOR_BORROWED},
    {.source = SOURCE_USER},
    {.source = SOURCE_NOTHING, .moves_a_row = 1, .tilt = TILT_STEEP}};

/* The first in rank half of the time, and else any other. */
static uint32_t draw_built_source(const struct context *context, unsigned level,
                                  struct stream *stream)
{
    const struct seed *ranked[MAX_BUILT_SEEDS];
    const unsigned count = rank_built_seeds(context->seeds, level, ranked);
    const uint32_t others = greater(count, 2) - 1, pick = draw_below(stream, 2 * others);
    if (!count)
        return NO_SOURCE;
    return ranked[pick >= others ? 0 : lesser(1 + pick, count - 1)]->source;
}

static uint32_t draw_source(const struct context *context, unsigned level, struct stream *stream)
{
    const struct tuning *tuning = context->tuning;
    const struct champion *champion = context->champions->of_level + level;
    const uint32_t built = draw_built_source(context, level, stream);
    if (draw_odds(stream, tuning->odds_champion) &&
        usable_source(context, level, SOURCE_CHAMPION) == SOURCE_CHAMPION)
        return SOURCE_CHAMPION;
    const enum start start =
        champion->found && draw_odds(stream, tuning->odds_champions_start)
            ? (enum start)champion->pedigree.start
            : (draw_odds(stream, tuning->odds_built_start) ? START_EXPANSION : START_NOTHING);
    return start == START_NOTHING ? SOURCE_NOTHING : start == START_CIRCUIT ? SOURCE_USER : built;
}

/* Rows near an origin teach a function's structure soonest, so most attempts learn that way. */
static struct strategy draw_growth(const struct context *context, struct stream *stream)
{
    const struct encoding *encoding = context->encoding;
    const struct tuning *tuning = context->tuning;
    const uint32_t last_row = encoding->problem.listed ? 0 : (1u << encoding->problem.inputs) - 1;
    const uint32_t origins[] = {encoding->least_sensitive_row, encoding->least_sensitive_row,
                                encoding->least_sensitive_row, 0,
                                encoding->least_sensitive_row ^ last_row};
    struct strategy strategy = {.origin = origins[draw_below(stream, COUNT_OF(origins))]};
    if (draw_odds(stream, encoding->problem.listed ? tuning->odds_least_wrong_listed
                                                   : tuning->odds_least_wrong))
        strategy.curriculum = CURRICULUM_LEAST_WRONG;
    else if (draw_odds(stream, tuning->odds_least_sensitive))
        strategy.curriculum = CURRICULUM_LEAST_SENSITIVE;
    strategy.tilt = draw_below(stream, TILT_GENTLE + 1);
    strategy.xor_use = draw_odds(stream, tuning->odds_borrowed_xor) ? XOR_BORROWED : XOR_AS_GIVEN;
    /* An older run can afford slower growth, which finds better structure. */
    const uint32_t age =
        log2_fixed((uint32_t)(context->epoch / tuning->slower_growth_epochs) + 1) >> 8;
    strategy.moves_a_row = 1u << draw_below(stream, 3 + age / 2);
    return strategy;
}

static bool has_xors_under(const struct champion *champion, uint32_t per_cent)
{
    const struct circuit *best = &champion->circuit;
    uint64_t xors = 0;
    for (uint32_t g = 0; g < best->num_gates; g++)
        xors += best->gates[g].type == GATE_XOR || best->gates[g].type == GATE_XNOR;
    return 100 * xors < (uint64_t)per_cent * best->num_gates;
}

static bool draw_wariness(const struct context *context, const struct champion *champion,
                          uint32_t number, struct stream *stream)
{
    const struct tuning *tuning = context->tuning;
    if (number < COUNT_OF(openings))
        return tuning->wary_openings >> number & 1;
    return draw_odds(stream, has_xors_under(champion, tuning->few_xors) ? tuning->odds_wary_few_xors
                                                                        : tuning->odds_wary);
}

/* Whether the best start is one that was made for the bounds. Growth would not catch up with it,
 * nor any other start where checks are slow. */
static bool start_suits_bounds(const struct context *context, unsigned level)
{
    const struct bounds *bounds = &context->champions->of_level[level].bounds;
    const struct seed *ranked[MAX_BUILT_SEEDS];
    const unsigned count = rank_built_seeds(context->seeds, level, ranked);
    if (count < 2 || !ranked[1]->for_bounds)
        return false;
    const struct seed *user = find_seed(context->seeds, SOURCE_USER, level);
    const uint32_t price = ranked[1]->price;
    return bounds->max_and_depth || (context->encoding->problem.numeric &&
                                     price < ranked[0]->price && (!user || price < user->price));
}

static uint32_t draw_heat(const struct context *context, const struct champion *champion,
                          const struct strategy *strategy, struct stream *stream)
{
    const struct tuning *tuning = context->tuning;
    const uint32_t heat =
        tuning->coolest +
        draw_below(stream, greater(tuning->hottest, tuning->coolest) - tuning->coolest);
    /* A shallower circuit lies behind several larger ones. */
    if (champion->bounds.max_depth)
        return heat << (champion->found ? draw_below(stream, 4) : 2 + draw_below(stream, 2));
    /* A hot circuit has many gates whose faults a screen would miss. */
    if (needs_screens(context))
        return tuning->screened_heat;
    /* A better use of the error allowed lies behind larger circuits too. But heat also spends
     * error on nothing, and the best circuit has none to spare. */
    if (context->encoding->problem.numeric)
        return heat << draw_below(stream, 3) >> (strategy->source == SOURCE_CHAMPION ? 2 : 0);
    return strategy->xor_use == XOR_FAVOURED ? heat * tuning->xor_heat / 100 : heat;
}

struct strategy draw_strategy(const struct context *context, unsigned level, uint32_t number)
{
    const struct tuning *tuning = context->tuning;
    struct stream stream = stream_for(context->settings->seed, FOR_ATTEMPT, number, level);
    struct strategy strategy = draw_growth(context, &stream);
    strategy.source = draw_source(context, level, &stream);
    if (number < COUNT_OF(openings) && openings[number].source == SOURCE_NOTHING) {
        strategy = openings[number];
        strategy.origin = context->encoding->least_sensitive_row;
    } else if (number < COUNT_OF(openings)) {
        strategy.source = opening_source(context, level, openings[number].source);
    }
    if ((number == 1 || needs_screens(context)) && start_suits_bounds(context, level))
        strategy = (struct strategy){.source = SOURCE_CHAMPION, .moves_a_row = 2};
    strategy.source = usable_source(context, level, strategy.source);
    if (strategy.curriculum == CURRICULUM_LEAST_SENSITIVE &&
        !context->encoding->problem.sensitivity)
        strategy.curriculum =
            context->encoding->problem.listed ? CURRICULUM_LEAST_WRONG : CURRICULUM_NEAREST;
    if (context->settings->goal.bounds.has[METRIC_RATE] && draw_below(&stream, 2))
        strategy.curriculum = CURRICULUM_RANDOM;
    if (strategy.source != SOURCE_NOTHING)
        strategy.xor_use = XOR_AS_GIVEN;
    strategy.swaps = draw_odds(&stream, tuning->odds_swaps);
    /* XORs can be regrouped in so many ways that a circuit made of them melts sooner. */
    const struct champion *champion = context->champions->of_level + level;
    const bool keeps_xors =
        (strategy.source == SOURCE_USER || strategy.source == SOURCE_CHAMPION) && champion->found &&
        !has_xors_under(champion, tuning->many_xors);
    if (keeps_xors)
        strategy.xor_use = XOR_FAVOURED;
    strategy.hot = draw_heat(context, champion, &strategy, &stream);
    if (context->encoding->pricing->has_xor && !needs_screens(context) && !keeps_xors)
        strategy.xor_use =
            draw_wariness(context, champion, number, &stream) ? XOR_WARY : XOR_AS_GIVEN;
    return strategy;
}
