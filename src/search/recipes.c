#include "search/recipes.h"

#include "core/memory.h"
#include "search/champions.h"
#include "search/knob.h"
#include "search/streams.h"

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
    if (champion_can_seed(search, level) && chance < KNOB(CLONE, 20))
        return SOURCE_CHAMPION;
    const enum start start = champion->found && draw_below(stream, 100) < KNOB(LEAN, 60)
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
    if (!opening && draw_below(stream, 100) < (encoding->problem.listed ? 50 : KNOB(LW, 10)))
        recipe->curriculum = CURRICULUM_LEAST_WRONG;
    if (search->settings.goal.bounds.metric == METRIC_RATE && draw_below(stream, 2))
        recipe->curriculum = CURRICULUM_RANDOM;
    if (!opening && !encoding->problem.numeric && recipe->source == SOURCE_NOTHING &&
        draw_below(stream, 100) < KNOB(STAGED, 25))
        recipe->staging = 1 + (draw_below(stream, 3) == 0);
    if (KNOB(FSTAGE, 9) != 9)
        recipe->staging = recipe->source == SOURCE_NOTHING ? KNOB(FSTAGE, 9) : 0;
    if (KNOB(FCUR, 9) != 9)
        recipe->curriculum = KNOB(FCUR, 9);
    if (KNOB(FORG, 9) != 9)
        recipe->origin = origins[KNOB(FORG, 9)];
}

struct recipe draw_recipe(const struct search *search, unsigned level)
{
    const uint32_t number = search->society.founded[level];
    struct stream stream = stream_for(search->settings.seed, FOR_TRIBE, number, level);
    struct recipe recipe = {.source = draw_source(search, level, &stream)};
    draw_curriculum(search, number, &stream, &recipe);
    /* An older run can afford slower growth, which finds better structure. */
    const uint32_t age = log2_fixed((uint32_t)(search->status.epochs / 256) + 1) >> 8;
    recipe.moves_a_row = KNOB(K, 1) << draw_below(&stream, KNOB(KSPREAD, 3) + age * KNOB(KAGE, 1));
    recipe.borrows_xor = !search->encoding.pricing.has_xor && recipe.source == SOURCE_NOTHING &&
                         draw_below(&stream, 100) < KNOB(BORROW, 60);
    recipe.hot = KNOB(HOT, 350) + draw_below(&stream, KNOB(HOTSPREAD, 350) + 1);
    recipe.cold = KNOB(COLD, 200);
    for (unsigned i = 0; KNOB(ADAPT, 1) && i < search->society.num_tribes; i++) {
        const struct tribe *tribe = search->society.tribes + i;
        if (tribe->level == level && tribe->cycles && tribe->best_price == search->champion_prices[level] && draw_below(&stream, 3)) {
            recipe.hot = lesser(greater(tribe->recipe.hot * (75 + draw_below(&stream, 75)) / 100, COOLEST), HOTTEST);
            return recipe;
        }
    }
    /* A shallower circuit lies behind several larger ones. */
    const struct champion *champion = search->champions + level;
    if (champion->bounds.max_depth)
        recipe.hot <<= champion->found ? draw_below(&stream, 4) : 2 + draw_below(&stream, 2);
    return recipe;
}
