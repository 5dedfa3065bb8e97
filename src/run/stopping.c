/* When to stop and when to save. The leader watches the goal and the clock, every rank its signals,
 * and one small collective an epoch joins their votes. */
#include "core/clock.h"
#include "run/run.h"

#include <glib.h>
#include <signal.h>

/* A launcher may deliver one Ctrl-C twice. Only a later one means "do not wait". */
enum { IMPATIENCE_SECONDS = 2 };

static volatile sig_atomic_t interrupted, told_to_stop, told_to_save;
static volatile sig_atomic_t interrupted_at;

static void on_interrupt(void)
{
    const sig_atomic_t now = (sig_atomic_t)clock_seconds();
    if (!interrupted)
        interrupted_at = now;
    interrupted = true;
    if (now - interrupted_at >= IMPATIENCE_SECONDS) {
        signal(SIGINT, SIG_DFL);
        raise(SIGINT);
    }
}

static void on_signal(int number)
{
    if (number == SIGINT)
        on_interrupt();
    else if (number == SIGUSR2)
        told_to_save = true;
    else
        told_to_stop = true;
}

static void catch_signals(int first, int second)
{
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(first, &action, NULL);
    sigaction(second, &action, NULL);
}

void run_catch_warnings(void)
{
    catch_signals(SIGUSR1, SIGUSR2);
}

/* Not before the search starts: until then there is nothing to keep, and reading may block. */
void run_catch_interrupts(void)
{
    catch_signals(SIGINT, SIGTERM);
}

const char *stop_name(enum stop stop)
{
    static const char *const names[] = {[STOP_ERROR] = "error",         [STOP_TARGET] = "target",
                                        [STOP_OPTIMAL] = "optimal",     [STOP_EPOCHS] = "epochs",
                                        [STOP_TIME] = "time",           [STOP_STALLED] = "stalled",
                                        [STOP_INTERRUPT] = "interrupt", [STOP_SIGNAL] = "signal",
                                        [STOP_WALLTIME] = "walltime",   [STOP_NONE] = ""};
    return names[stop];
}

bool run_has_stop_condition(const struct options *options)
{
    const bool *given = options->given;
    return given[OPTION_TIME] || given[OPTION_EPOCHS] || given[OPTION_TARGET];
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

/* Leaves time for another epoch and the last writes, twice over, and a margin for a first save
 * whose length is not known yet. Every process makes one epoch, or a requeued job might never end.
 */
static bool walltime_is_near(const struct run *run, double now)
{
    const struct run_times *times = &run->times;
    const double walltime = run->options.walltime;
    const double reserve =
        (2 * (times->longest_epoch + times->longest_save + times->longest_write)) +
        MIN(0.25 + (0.02 * walltime), 60);
    return run->record.epochs > times->first_epoch &&
           now + reserve >= times->process_start + walltime;
}

static enum stop leaders_vote(const struct run *run, double now)
{
    const struct options *options = &run->options;
    const struct checkpoint *record = &run->record;
    const struct saved_champion *best = &record->champions[0];
    if (run->failed)
        return STOP_ERROR;
    if (options->given[OPTION_TARGET] && best->found && best->size.gates <= options->target)
        return STOP_TARGET;
    if (instance_exhausted(run->search))
        return STOP_OPTIMAL;
    if (options->given[OPTION_EPOCHS] && record->epochs >= options->epochs)
        return STOP_EPOCHS;
    if (options->given[OPTION_TIME] && record->seconds >= options->time)
        return STOP_TIME;
    if (options->given[OPTION_WALLTIME])
        return walltime_is_near(run, now) ? STOP_WALLTIME : STOP_NONE;
    return run_has_stop_condition(options) ? STOP_NONE : default_stop(record);
}

static enum stop signals_vote(void)
{
    if (interrupted)
        return STOP_INTERRUPT;
    return told_to_stop ? STOP_SIGNAL : STOP_NONE;
}

bool run_decide(struct run *run)
{
    struct run_times *times = &run->times;
    const double now = clock_seconds();
    times->longest_epoch = MAX(times->longest_epoch, now - MAX(times->epoch_end, times->save_end));
    times->epoch_end = now;
    const bool timer = run->leads && now - times->save_end >= run->options.checkpoint_interval;
    const enum stop by_signal = signals_vote();
    const enum stop by_leader = run->leads ? leaders_vote(run, now) : STOP_NONE;
    enum { STOP, SKIP_SAVE, VOTES };
    uint64_t votes[VOTES] = {
        [STOP] = MIN(by_signal, by_leader), [SKIP_SAVE] = !timer && !told_to_save};
    ranks_min(run->ranks, votes, VOTES);
    run->stop = (enum stop)votes[STOP];
    if (!votes[SKIP_SAVE])
        told_to_save = false;
    return run->options.checkpoint && !votes[SKIP_SAVE];
}
