#include "search/strategies.h"

#include "core/memory.h"
#include "search/champions.h"
#include "search/streams.h"

/* Odds, in per cent. */
enum {
    ODDS_CHAMPION = 20,
    ODDS_CHAMPIONS_START = 60,
    ODDS_LEAST_WRONG = 10,
    ODDS_LEAST_WRONG_IF_LISTED = 50, /* few of a list's rows are near any origin */
    ODDS_LEAST_SENSITIVE = 25,
    ODDS_SWAPS = 50,
    ODDS_BORROWED_XOR = 60
};

/* Large circuits do best at the cool end of this range and small ones at the hot end. */
enum { COOLEST = 450, HOTTEST = 700 };

static enum source usable_source(const struct instance *instance, enum source wanted)
{
    static const enum source fallbacks[] = {SOURCE_USER, SOURCE_DAVIO, SOURCE_NOTHING};
    if (wanted == SOURCE_CHAMPION || instance->has_source[wanted])
        return wanted;
    unsigned i = 0;
    while (i + 1 < COUNT_OF(fallbacks) && !instance->has_source[fallbacks[i]])
        i++;
    return fallbacks[i];
}

/* The first attempts of a level cover the choices that matter most. A small run has only two, and
 * one move a row is too fast for some tables. */
static const struct strategy openings[] = {
    {.source = SOURCE_USER},
    {.source = SOURCE_NOTHING, .moves_a_row = 2, .borrows_xor = true, .tilt = TILT_STEEP},
    {.source = SOURCE_NOTHING,
     .moves_a_row = 2,
     .borrows_xor = true,
     .curriculum = CURRICULUM_LEAST_SENSITIVE},
    {.source = SOURCE_SHANNON},
    {.source = SOURCE_NOTHING, .moves_a_row = 1, .borrows_xor = true, .tilt = TILT_GENTLE},
    {.source = SOURCE_NOTHING, .moves_a_row = 2, .borrows_xor = true},
    {.source = SOURCE_USER},
    {.source = SOURCE_NOTHING, .moves_a_row = 1, .tilt = TILT_STEEP}};

static bool draw_odds(struct stream *stream, uint32_t per_cent)
{
    return draw_below(stream, 100) < per_cent;
}

static enum source draw_source(const struct instance *instance, unsigned level,
                               struct stream *stream)
{
    const struct champion *champion = instance->champions + level;
    const enum source expansion = draw_below(stream, 2) ? SOURCE_DAVIO : SOURCE_SHANNON;
    if (draw_odds(stream, ODDS_CHAMPION) && champion_can_seed(instance, level))
        return SOURCE_CHAMPION;
    const enum start start = champion->found && draw_odds(stream, ODDS_CHAMPIONS_START)
                                 ? (enum start)champion->pedigree.start
                                 : (draw_below(stream, 4) ? START_NOTHING : START_EXPANSION);
    return start == START_NOTHING   ? SOURCE_NOTHING
           : start == START_CIRCUIT ? SOURCE_USER
                                    : expansion;
}

/* Rows near an origin teach a function's structure soonest, so most attempts learn that way. */
static struct strategy draw_growth(const struct instance *instance, struct stream *stream)
{
    const struct encoding *encoding = &instance->encoding;
    const uint32_t last_row = encoding->problem.listed ? 0 : (1u << encoding->problem.inputs) - 1;
    const uint32_t origins[] = {encoding->least_sensitive_row, encoding->least_sensitive_row,
                                encoding->least_sensitive_row, 0,
                                encoding->least_sensitive_row ^ last_row};
    struct strategy strategy = {.origin = origins[draw_below(stream, COUNT_OF(origins))]};
    if (draw_odds(stream, encoding->problem.listed ? ODDS_LEAST_WRONG_IF_LISTED : ODDS_LEAST_WRONG))
        strategy.curriculum = CURRICULUM_LEAST_WRONG;
    else if (draw_odds(stream, ODDS_LEAST_SENSITIVE))
        strategy.curriculum = CURRICULUM_LEAST_SENSITIVE;
    strategy.tilt = draw_below(stream, TILT_GENTLE + 1);
    strategy.borrows_xor = draw_odds(stream, ODDS_BORROWED_XOR);
    /* An older run can afford slower growth, which finds better structure. */
    const uint32_t age = log2_fixed((uint32_t)(instance->status.epochs / 256) + 1) >> 8;
    strategy.moves_a_row = 1u << draw_below(stream, 3 + age / 2);
    return strategy;
}

struct strategy draw_strategy(const struct instance *instance, unsigned level)
{
    const uint32_t number = instance->archipelago.founded[level];
    struct stream stream = stream_for(instance->settings.seed, FOR_ATTEMPT, number, level);
    struct strategy strategy = draw_growth(instance, &stream);
    strategy.source = draw_source(instance, level, &stream);
    if (number < COUNT_OF(openings) && openings[number].source == SOURCE_NOTHING) {
        strategy = openings[number];
        strategy.origin = instance->encoding.least_sensitive_row;
    } else if (number < COUNT_OF(openings)) {
        strategy.source = openings[number].source;
    }
    strategy.source = usable_source(instance, strategy.source);
    if (strategy.curriculum == CURRICULUM_LEAST_SENSITIVE &&
        !instance->encoding.problem.sensitivity)
        strategy.curriculum =
            instance->encoding.problem.listed ? CURRICULUM_LEAST_WRONG : CURRICULUM_NEAREST;
    if (instance->settings.goal.bounds.metric == METRIC_RATE && draw_below(&stream, 2))
        strategy.curriculum = CURRICULUM_RANDOM;
    strategy.borrows_xor &=
        !instance->encoding.pricing.has_xor && strategy.source == SOURCE_NOTHING;
    strategy.swaps = draw_odds(&stream, ODDS_SWAPS);
    strategy.hot = COOLEST + draw_below(&stream, HOTTEST - COOLEST);
    /* A shallower circuit lies behind several larger ones. */
    const struct champion *champion = instance->champions + level;
    if (champion->bounds.max_depth)
        strategy.hot <<= champion->found ? draw_below(&stream, 4) : 2 + draw_below(&stream, 2);
    else if (instance->encoding.problem.numeric) /* so does a better use of the error allowed */
        strategy.hot <<= draw_below(&stream, 3);
    return strategy;
}
