#include "search/recipes.h"

#include "core/memory.h"
#include "search/champions.h"
#include "search/streams.h"

/* Odds, in per cent. */
enum {
    ODDS_CHAMPION = 20,
    ODDS_CHAMPIONS_START = 60,
    ODDS_LEAST_WRONG = 10,
    ODDS_LEAST_WRONG_IF_LISTED = 50, /* few of a list's rows are near any origin */
    ODDS_STAGED = 25,
    ODDS_BORROWED_XOR = 60
};

/* Large circuits do best at the cool end of this range and small ones at the hot end. */
enum { COOLEST = 350, HOTTEST = 700 };

static enum source usable_source(const struct search *search, enum source wanted)
{
    static const enum source fallbacks[] = {SOURCE_USER, SOURCE_DAVIO, SOURCE_NOTHING};
    if (search->has_source[wanted])
        return wanted;
    unsigned i = 0;
    while (i + 1 < COUNT_OF(fallbacks) && !search->has_source[fallbacks[i]])
        i++;
    return fallbacks[i];
}

static enum source draw_source(const struct search *search, unsigned level, struct stream *stream)
{
    static const enum source openings[] = {SOURCE_USER,    SOURCE_NOTHING, SOURCE_NOTHING,
                                           SOURCE_SHANNON, SOURCE_NOTHING, SOURCE_USER,
                                           SOURCE_NOTHING, SOURCE_NOTHING};
    const uint32_t number = search->society.founded[level];
    if (number < COUNT_OF(openings))
        return usable_source(search, openings[number]);
    const struct champion *champion = search->champions + level;
    const enum source expansion = draw_below(stream, 2) ? SOURCE_DAVIO : SOURCE_SHANNON;
    const uint32_t chance = draw_below(stream, 100);
    if (champion_can_seed(search, level) && chance < ODDS_CHAMPION)
        return SOURCE_CHAMPION;
    const enum start start = champion->found && draw_below(stream, 100) < ODDS_CHAMPIONS_START
                                 ? (enum start)champion->pedigree.start
                                 : (draw_below(stream, 4) ? START_NOTHING : START_EXPANSION);
    return usable_source(search, start == START_NOTHING   ? SOURCE_NOTHING
                                 : start == START_CIRCUIT ? SOURCE_USER
                                                          : expansion);
}

/* Rows near an origin teach a function's structure soonest, so most tribes learn that way. */
static void draw_curriculum(const struct search *search, uint32_t number, struct stream *stream,
                            struct recipe *recipe)
{
    const struct encoding *encoding = &search->encoding;
    const uint32_t last_row = encoding->problem.listed ? 0 : (1u << encoding->problem.inputs) - 1;
    const uint32_t origins[] = {encoding->calmest_row, 0,
                                encoding->calmest_row, 0,
                                encoding->calmest_row, encoding->calmest_row ^ last_row};
    const bool opening = number < 3;
    recipe->origin = origins[opening ? number % 2 : draw_below(stream, COUNT_OF(origins))];
    recipe->curriculum = CURRICULUM_NEAREST;
    if (!opening && draw_below(stream, 100) <
                        (encoding->problem.listed ? ODDS_LEAST_WRONG_IF_LISTED : ODDS_LEAST_WRONG))
        recipe->curriculum = CURRICULUM_LEAST_WRONG;
    if (search->settings.goal.bounds.metric == METRIC_RATE && draw_below(stream, 2))
        recipe->curriculum = CURRICULUM_RANDOM;
    if (!opening && !encoding->problem.numeric && recipe->source == SOURCE_NOTHING &&
        draw_below(stream, 100) < ODDS_STAGED)
        recipe->staging = draw_below(stream, 3) ? STAGING_FIRST_TO_LAST : STAGING_LAST_TO_FIRST;
}

struct recipe draw_recipe(const struct search *search, unsigned level)
{
    const uint32_t number = search->society.founded[level];
    struct stream stream = stream_for(search->settings.seed, FOR_TRIBE, number, level);
    struct recipe recipe = {.source = draw_source(search, level, &stream)};
    draw_curriculum(search, number, &stream, &recipe);
    /* An older run can afford slower growth, which finds better structure. */
    const uint32_t age = log2_fixed((uint32_t)(search->status.epochs / 256) + 1) >> 8;
    recipe.moves_a_row = 1u << draw_below(&stream, 3 + age / 2);
    recipe.borrows_xor = !search->encoding.pricing.has_xor && recipe.source == SOURCE_NOTHING &&
                         (number == 1 || draw_below(&stream, 100) < ODDS_BORROWED_XOR);
    recipe.hot = COOLEST + draw_below(&stream, HOTTEST - COOLEST);
    /* A shallower circuit lies behind several larger ones. */
    const struct champion *champion = search->champions + level;
    if (champion->bounds.max_depth)
        recipe.hot <<= champion->found ? draw_below(&stream, 4) : 2 + draw_below(&stream, 2);
    else if (search->encoding.problem.numeric) /* so does a better use of the error allowed */
        recipe.hot <<= draw_below(&stream, 3);
    return recipe;
}
