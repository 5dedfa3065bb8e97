#include "run/stopping.h"

#include "core/clock.h"

#include <glib.h>
#include <math.h>

/* How long a step may go on past a limit, in seconds. A process's first epoch gets past the
 * walltime, or a requeued job might never advance. */
static const double past_time = 0.7, past_request = 0.25, first_epoch_past_walltime = 0.9;

const char *stop_name(enum stop stop)
{
    static const char *const names[] = {[STOP_ERROR] = "error",         [STOP_TARGET] = "target",
                                        [STOP_OPTIMAL] = "optimal",     [STOP_EPOCHS] = "epochs",
                                        [STOP_TIME] = "time",           [STOP_STALLED] = "stalled",
                                        [STOP_INTERRUPT] = "interrupt", [STOP_SIGNAL] = "signal",
                                        [STOP_WALLTIME] = "walltime",   [STOP_NONE] = ""};
    return names[stop];
}

bool stop_leaves_unfinished(enum stop stop)
{
    return stop >= STOP_INTERRUPT && stop != STOP_NONE;
}

bool has_stop_condition(const struct options *options)
{
    const bool *given = options->given;
    return given[OPTION_TIME] || given[OPTION_EPOCHS] || given[OPTION_TARGET];
}

void stopper_init(struct stopper *stopper, const struct options *options)
{
    *stopper = (struct stopper){.options = options,
                                .birth = clock_seconds(),
                                .deadline = NO_DEADLINE,
                                .overrun = STOP_NONE,
                                .asked_deadline = NO_DEADLINE,
                                .patience = NO_DEADLINE};
}

void stopper_ask(struct stopper *stopper, enum run_request request)
{
    __atomic_store_n(&stopper->asked[request], true, __ATOMIC_SEQ_CST);
    if (request == RUN_ASK_SAVE)
        return;
    deadline_hasten(&stopper->patience, 0);
    const double moment = clock_seconds() + past_request;
    deadline_hasten(&stopper->asked_deadline, moment);
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    deadline_hasten(&stopper->deadline, moment);
}

static bool is_asked(const struct stopper *stopper, enum run_request request)
{
    return __atomic_load_n(&stopper->asked[request], __ATOMIC_SEQ_CST);
}

double walltime_margin(double walltime)
{
    return MIN(0.25 + (0.02 * walltime), 60);
}

/* The last moment for the last writes to begin. It leaves time for them twice over, and a margin
 * for a first save, whose length is not known yet. */
static double walltime_end(const struct stopper *stopper, const struct standing *standing)
{
    const double walltime = stopper->options->walltime;
    return stopper->birth + walltime - (2 * (stopper->longest_save + standing->longest_write)) -
           walltime_margin(walltime);
}

void stopper_limit_patience(struct stopper *stopper, const struct standing *standing)
{
    if (stopper->options->given[OPTION_WALLTIME])
        deadline_hasten(&stopper->patience, walltime_end(stopper, standing));
}

/* In seconds from now, because the ranks' clocks differ. */
struct backstop {
    double seconds;
    enum stop reason;
};

static struct backstop time_backstop(const struct options *options, double searched)
{
    if (options->given[OPTION_TIME])
        return (struct backstop){options->time - searched + past_time, STOP_TIME};
    if (!has_stop_condition(options) && !options->given[OPTION_WALLTIME])
        return (struct backstop){DEFAULT_SECONDS - searched + past_time, STOP_TIME};
    return (struct backstop){INFINITY, STOP_NONE};
}

static struct backstop or_walltime(struct backstop backstop, const struct stopper *stopper,
                                   const struct standing *standing)
{
    const struct options *options = stopper->options;
    const double end = standing->made_epoch
                           ? walltime_end(stopper, standing)
                           : stopper->birth + options->walltime + first_epoch_past_walltime;
    const struct backstop walltime = {end - clock_seconds(), STOP_WALLTIME};
    return options->given[OPTION_WALLTIME] && walltime.seconds < backstop.seconds ? walltime
                                                                                  : backstop;
}

/* A request that comes meanwhile is either seen here, or hastens the new deadline itself. */
static void set_deadline(struct stopper *stopper, struct backstop backstop)
{
    stopper->epoch_start = clock_seconds();
    stopper->overrun = backstop.reason;
    deadline_lift(&stopper->deadline);
    __atomic_thread_fence(__ATOMIC_SEQ_CST);
    deadline_hasten(&stopper->deadline, MIN(stopper->epoch_start + backstop.seconds,
                                            deadline_moment(&stopper->asked_deadline)));
}

static const struct backstop never = {INFINITY, STOP_NONE};

void stopper_arm_alone(struct stopper *stopper)
{
    set_deadline(stopper, or_walltime(never, stopper, &(struct standing){0}));
}

void stopper_arm(struct stopper *stopper, struct ranks *ranks, const struct standing *standing)
{
    const struct backstop time = time_backstop(stopper->options, standing->record->seconds);
    /* A resumed run builds its starts again in time that is not counted, if it has any left. */
    const bool rebuilds =
        !standing->prepared && standing->record->epochs > 0 && time.seconds > past_time;
    struct backstop backstop = or_walltime(rebuilds ? never : time, stopper, standing);
    ranks_broadcast(ranks, 0, &backstop, sizeof backstop);
    set_deadline(stopper, backstop);
    stopper_limit_patience(stopper, standing);
}

static enum stop default_stop(const struct checkpoint *record)
{
    if (record->seconds >= DEFAULT_SECONDS)
        return STOP_TIME;
    if (!record->champions[0].found || record->num_milestones == 0)
        return STOP_NONE;
    const double stood = record->seconds - record->milestones[record->num_milestones - 1].seconds;
    return stood >= MAX(DEFAULT_PATIENCE_SECONDS, record->seconds / 2) ? STOP_STALLED : STOP_NONE;
}

/* Leaves time for two more epochs. Every process tries one. */
static bool walltime_is_near(const struct stopper *stopper, const struct standing *standing)
{
    return standing->made_epoch &&
           clock_seconds() + (2 * stopper->longest_epoch) >= walltime_end(stopper, standing);
}

static bool meets_target(const struct checkpoint *record, unsigned target)
{
    const struct saved_champion *best = &record->champions[0];
    if (technology_is_library(record->technology))
        return best->found && best->size.cost <= (uint64_t)target * COST_SCALE;
    return best->found && best->size.gates <= target;
}

static enum stop leaders_vote(const struct stopper *stopper, const struct standing *standing)
{
    const struct options *options = stopper->options;
    const struct checkpoint *record = standing->record;
    if (standing->failed)
        return STOP_ERROR;
    if (options->given[OPTION_TARGET] && meets_target(record, options->target))
        return STOP_TARGET;
    if (standing->exhausted)
        return STOP_OPTIMAL;
    if (options->given[OPTION_EPOCHS] && record->epochs >= options->epochs &&
        (standing->prepared || record->epochs > 0))
        return STOP_EPOCHS;
    if (options->given[OPTION_TIME] && record->seconds >= options->time)
        return STOP_TIME;
    if (options->given[OPTION_WALLTIME])
        return walltime_is_near(stopper, standing) ? STOP_WALLTIME : STOP_NONE;
    return has_stop_condition(options) ? STOP_NONE : default_stop(record);
}

static enum stop requests_vote(const struct stopper *stopper)
{
    if (is_asked(stopper, RUN_ASK_INTERRUPT))
        return STOP_INTERRUPT;
    const bool asked = is_asked(stopper, RUN_ASK_STOP) || deadline_passed(stopper->deadline.outer);
    return asked ? STOP_SIGNAL : STOP_NONE;
}

struct decision stopper_decide(struct stopper *stopper, struct ranks *ranks,
                               const struct standing *standing, bool dropped)
{
    const double now = clock_seconds();
    const bool leads = ranks_self(ranks) == 0;
    if (standing->made_epoch)
        stopper->longest_epoch = MAX(stopper->longest_epoch, now - stopper->epoch_start);
    else if (stopper->save_end == 0) /* the first interval starts with the first epoch */
        stopper->save_end = now;
    const bool timer = leads && now - stopper->save_end >= stopper->options->checkpoint_interval;
    const bool save = __atomic_exchange_n(&stopper->asked[RUN_ASK_SAVE], false, __ATOMIC_SEQ_CST);
    const enum stop by_request = requests_vote(stopper);
    const enum stop by_leader = leads ? leaders_vote(stopper, standing) : STOP_NONE;
    enum { STOP, SKIP_SAVE, OVERRUN, VOTES };
    uint64_t votes[VOTES] = {[STOP] = MIN(by_request, by_leader),
                             [SKIP_SAVE] = !timer && !save,
                             [OVERRUN] = dropped ? stopper->overrun : STOP_NONE};
    ranks_min(ranks, votes, VOTES);
    const enum stop stop = (enum stop)votes[votes[STOP] == STOP_NONE ? OVERRUN : STOP];
    if (stop_leaves_unfinished(stop))
        deadline_hasten(&stopper->patience, 0);
    return (struct decision){stop, !votes[SKIP_SAVE]};
}

void stopper_note_save(struct stopper *stopper, double seconds)
{
    stopper->save_end = clock_seconds();
    stopper->longest_save = MAX(stopper->longest_save, seconds);
}
