#include "run/settings.h"

#include "io/library/library.h"

#include <glib.h>

static bool check_library_options(const struct options *options, struct error *err)
{
    if (!options->library)
        return !options->max_delay ||
               refuse(err, "--max-delay needs --library; bound other gates with --max-depth");
    if (options->given[OPTION_GATES])
        return refuse(err, "--library and --gates both say what to build from; give one of them");
    if (options->cost)
        return refuse(err, "--cost does not go with --library, where a cell costs its area");
    return !options->max_depth ||
           refuse(err, "--max-depth does not go with --library; bound its cells with --max-delay");
}

static bool check_and_bounds(const struct goal *goal, const struct options *options,
                             struct error *err)
{
    return !bounds_limit_ands(&goal->bounds) || !(goal->gates.technology || options->library) ||
           refuse(err,
                  "%s counts two-input gates, and does not go with LUTs, mux, maj or --library",
                  options->max_ands ? "--max-ands" : "--max-and-depth");
}

bool goal_from_options(struct goal *goal, const struct options *options, struct error *err)
{
    *goal = (struct goal){
        .number = {.high_bit_first = options->bit_order == BIT_ORDER_HIGH,
                   .is_signed = options->is_signed},
        .bounds = {.max_depth = options->max_depth == COUNT_IS_WORD ? 0 : options->max_depth,
                   .max_ands = options->max_ands,
                   .max_and_depth = options->max_and_depth,
                   .exact_zero = options->exact_zero}};
    return check_library_options(options, err) &&
           gate_set_parse(&goal->gates, options->gates, options->cost, err) &&
           check_and_bounds(goal, options, err) &&
           (!options->max_delay || bounds_parse_delay(&goal->bounds, options->max_delay, err) ||
            fail_context(err, "--max-delay")) &&
           (!options->max_error || bounds_parse_error(&goal->bounds, options->max_error, err));
}

bool goal_read_library(struct goal *goal, const struct options *options, struct warner warner,
                       struct error *err)
{
    if (!options->library)
        return true;
    struct technology *library = library_read(options->library, warner, err);
    if (!library)
        return fail_context(err, "--library");
    goal->gates = (struct gate_set){.technology = library};
    return true;
}

bool goal_read(struct goal *goal, const struct options *options, struct warner warner,
               struct error *err)
{
    return goal_from_options(goal, options, err) && goal_read_library(goal, options, warner, err);
}

void goal_free(struct goal *goal)
{
    if (technology_is_library(goal->gates.technology))
        library_free((struct technology *)g_steal_pointer(&goal->gates.technology));
    gate_set_free(&goal->gates);
}

bool search_settings_from_options(struct search_settings *settings, const struct options *options,
                                  struct error *err)
{
    *settings = (struct search_settings){.levels = 1,
                                         .seed = options->seed,
                                         .islands = options->islands,
                                         .population = options->population,
                                         .start = options->start,
                                         .topology = options->topology,
                                         .migration_interval = options->migration_interval,
                                         .migrants = options->migrants,
                                         .selection_interval = options->selection_interval,
                                         .tuning = options_tuning(options)};
    return goal_from_options(&settings->goal, options, err);
}

bool options_from_checkpoint(struct options *options, const struct checkpoint *run,
                             struct error *err)
{
    for (enum option_id id = 0; id < NUM_OPTIONS; id++) {
        const char *stored = checkpoint_setting(run, option_table[id].name);
        if (stored && option_table[id].traits & TRAIT_FIXED && id != OPTION_TUNE &&
            !option_set(options, id, stored, err))
            return false;
    }
    return true;
}

struct read_options reading_from_options(const struct options *options, struct warner warner)
{
    const unsigned base = options->sbox_base == SBOX_BASE_16 ? 16 : 10;
    return (struct read_options){.format = options->format,
                                 .outputs = options->outputs,
                                 .unlisted_zero = options->unlisted == UNLISTED_ZERO,
                                 .sbox_base = options->given[OPTION_SBOX_BASE] ? base : 0,
                                 .top = options->top,
                                 .top_is_shared = options->from || options->test,
                                 .warner = warner};
}

struct read_options reading_for_goal(const struct options *options, const struct goal *goal,
                                     struct warner warner)
{
    struct read_options reading = reading_from_options(options, warner);
    reading.keep_rows = goal->bounds.has[METRIC_RATE];
    reading.technology = goal->gates.technology;
    return reading;
}

struct write_options writing_from_options(const struct options *options, const char *provenance)
{
    return (struct write_options){.format = options->output_format,
                                  .provenance = provenance,
                                  .name = options->name ? options->name : options->operands[0],
                                  .name_is_given = options->name != NULL,
                                  .keep_names = options->keep_names,
                                  .max_fanin = options->max_fanin};
}

void warn_of_lost_cells(const char *path, const struct write_options *writing, struct warner warner)
{
    if (writing->technology && !format_keeps_cells(path, writing))
        warner_say(warner,
                   "the format of '%s' cannot hold these %ss, so it gets the same function in "
                   "two-input gates; .blif and .v keep them",
                   path, technology_noun(writing->technology));
}
