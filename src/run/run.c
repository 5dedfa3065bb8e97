/* The order of a run's steps. Only this file sees the whole run; each part gets what it needs. */
#include "run/run.h"

#include "core/clock.h"
#include "core/memory.h"
#include "run/champion_file.h"
#include "run/facts.h"
#include "run/history.h"
#include "run/log.h"
#include "run/outputs.h"
#include "run/pareto.h"
#include "run/populations.h"
#include "run/resuming.h"
#include "run/settings.h"
#include "run/sharing.h"
#include "run/stored_options.h"
#include "run/timeline.h"
#include "search/saving.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

struct run {
    struct ranks *ranks;
    bool leads; /* is rank 0 */
    struct options options;
    char *spec;
    const struct run_listener *caller; /* during a step */
    struct run_listener relay;         /* to the caller */

    struct checkpoint_paths paths;
    struct input input;
    struct search_settings settings;
    struct machine machine;
    struct batch *batch;
    struct instance *instance;
    struct checkpoint record; /* the other ranks have its table, `from` circuit and sizes */

    struct history history;
    struct run_log log;
    struct verifier verifier;
    struct outputs outputs;
    struct stopper stopper;
    struct run_facts facts;
    struct failure failure;

    bool has_begun;
    enum run_state state;
    bool can_save;       /* the search is the run's own, and is sound */
    bool prepared;       /* on every rank */
    bool made_epoch;     /* in this process */
    bool untouched;      /* is still what it resumed from; a save would only push out another */
    double search_start; /* set back by the time that was searched before */
};

static bool relay(const struct run_event *event, void *context)
{
    struct run *run = context;
    if (!run->caller || run->caller->hear(event, run->caller->context))
        return true;
    if (event->kind != RUN_OUTPUT)
        run_ask(run, RUN_ASK_INTERRUPT);
    return false;
}

static void announce(struct run *run, enum run_event_kind kind)
{
    if (run->leads || kind == RUN_SET_UP)
        relay(&(struct run_event){.kind = kind}, run);
}

struct run *run_create(struct ranks *ranks)
{
    struct run *run = allocate(1, sizeof *run);
    *run = (struct run){.ranks = ranks,
                        .leads = ranks_self(ranks) == 0,
                        .options = options_default(),
                        .relay = {relay, run},
                        .verifier = {&run->record, &run->settings.goal},
                        .outputs = {&run->options, &run->verifier, &run->relay},
                        .facts = {.options = &run->options,
                                  .settings = &run->settings,
                                  .record = &run->record,
                                  .input = &run->input,
                                  .machine = &run->machine,
                                  .stop = STOP_NONE},
                        .state = RUN_GOING};
    stopper_init(&run->stopper, &run->options);
    return run;
}

void run_destroy(struct run *run)
{
    if (!run)
        return;
    batch_destroy(run->batch);
    machine_close(&run->machine);
    log_abandon(&run->log);
    checkpoint_free(&run->record);
    input_free(&run->input);
    paths_free(&run->paths);
    options_free(&run->options);
    g_free(run->spec);
    free(run);
}

static bool may_set(const struct run *run, struct error *err)
{
    return !run->has_begun || refuse(err, "the run has begun, so its options cannot change");
}

static void set_spec(struct run *run, const char *spec)
{
    char *copy = g_strdup(spec);
    g_free(run->spec);
    run->options.operands[0] = run->spec = copy;
}

bool run_set(struct run *run, const char *name, const char *value, struct error *err)
{
    if (!may_set(run, err))
        return false;
    if (strcmp(name, "spec") != 0)
        return option_set_for_run(&run->options, name, value, err);
    set_spec(run, value);
    return true;
}

bool run_set_all(struct run *run, const struct options *options, struct error *err)
{
    if (!may_set(run, err))
        return false;
    options_free(&run->options);
    run->options = options_copy(options);
    set_spec(run, options->operands[0]);
    return true;
}

void run_backdate(struct run *run, double moment)
{
    run->stopper.birth = moment;
}

void run_ask(struct run *run, enum run_request request)
{
    stopper_ask(&run->stopper, request);
}

static bool read_files(struct run *run, struct error *err)
{
    struct options *options = &run->options;
    const struct warner warner = listener_warner(&run->relay);
    const char **resumed = &run->facts.resumed_file;
    if (!run->spec || !*run->spec)
        return refuse(err, "the run has no table: set its \"spec\"");
    if (!paths_check(options, &run->paths, err) ||
        !resume_load(&run->record, &run->paths, resumed, warner, err))
        return false;
    if (*resumed && !options_adopt(options, &run->record, warner, err))
        return fail_context(err, "cannot resume '%s'", *resumed);
    /* A resumed run keeps the circuit that it began with, whose file -o may since have replaced. */
    return search_settings_from_options(&run->settings, options, err) &&
           input_read(&run->input, options, &run->settings.goal, !*resumed, warner, err);
}

/* A new run counts the time that this takes, as it counts the starts. */
static enum outcome build_table(struct run *run, struct error *err)
{
    struct checkpoint *record = &run->record;
    const char *resumed = run->facts.resumed_file;
    const double start = clock_seconds();
    stopper_arm_alone(&run->stopper, !resumed);
    struct table table = {0};
    enum outcome outcome =
        input_tabulate(&run->input, &run->options, &run->stopper.deadline, &table, err);
    if (outcome == OUTCOME_DONE &&
        !(goal_fits_table(&run->settings.goal, &table, err) &&
          (!resumed || resume_match_table(record, resumed, &table, err)) &&
          (!run->options.pareto || front_prepare(&run->options, err))))
        outcome = OUTCOME_FAILED;
    if (outcome == OUTCOME_STOPPED) { /* the checkpoint may be of another table */
        checkpoint_free(record);
        run->facts.resumed_file = NULL;
    }
    history_set_table(record, table);
    if (!run->facts.resumed_file)
        record->seconds = clock_seconds() - start;
    if (run->input.from.has_circuit) {
        record->from = circuit_copy(&run->input.from.circuit);
        record->has_from = true;
    }
    return outcome;
}

static void settle_settings(struct run *run)
{
    struct search_settings *settings = &run->settings;
    struct checkpoint *record = &run->record;
    machine_fit(&run->machine, &run->options);
    settings->islands = run->options.islands;
    settings->population = run->options.population;
    if (run->facts.resumed_file)
        settings->levels = record->levels;
    else if (run->options.pareto)
        settings->levels = MIN(settings->islands, MAX_LEVELS);
    ranks_broadcast(run->ranks, 0, settings, sizeof *settings);
    history_begin(&run->history, record, settings, ranks_count(run->ranks));
    run->facts.resumed_epoch = record->epochs;
    run->facts.resumed_exactly = search_state_is_known(record->state_version);
}

static enum outcome set_up(struct run *run, struct error *err)
{
    struct checkpoint *record = &run->record;
    enum outcome outcome = OUTCOME_DONE;
    if (run->leads)
        outcome = read_files(run, err) ? build_table(run, err) : OUTCOME_FAILED;
    outcome = share_outcome(run->ranks, outcome, err);
    if (outcome == OUTCOME_FAILED || !machine_open(&run->machine, run->ranks, &run->options, err))
        return OUTCOME_FAILED;
    settle_settings(run);
    if (outcome == OUTCOME_STOPPED)
        return outcome;
    if (!share_table(run->ranks, &record->table, err) ||
        !share_circuit(run->ranks, &record->table.ports, &record->has_from, &record->from, err))
        return OUTCOME_FAILED;
    announce(run, RUN_SET_UP);
    return OUTCOME_DONE;
}

static struct standing standing_of(const struct run *run)
{
    return (struct standing){.record = &run->record,
                             .failed = run->failure.happened,
                             .exhausted = run->prepared && instance_exhausted(run->instance),
                             .prepared = run->prepared,
                             .made_epoch = run->made_epoch,
                             .longest_write = run->outputs.longest_write};
}

static const struct deadline *arm_deadline(struct run *run)
{
    const struct standing standing = standing_of(run);
    stopper_arm(&run->stopper, run->ranks, &standing);
    return &run->stopper.deadline;
}

static void read_clock(struct run *run)
{
    run->record.seconds = clock_seconds() - run->search_start;
}

static enum outcome build_starts(struct run *run, struct error *err)
{
    const struct checkpoint *record = &run->record;
    const struct deadline *deadline = arm_deadline(run);
    run->search_start = clock_seconds() - record->seconds;
    run->batch = batch_create(run->machine.device, run->ranks, run->machine.transport, err);
    if (run->batch)
        run->instance = batch_add(run->batch, &record->table, &run->settings,
                                  record->has_from ? &record->from : NULL, err);
    const enum outcome outcome =
        run->instance ? instance_prepare(run->instance, deadline, err) : OUTCOME_FAILED;
    return share_outcome(run->ranks, outcome, err);
}

static struct populations populations_of(struct run *run)
{
    return (struct populations){run->ranks, run->instance, &run->record};
}

/* Makes the record the search's: from here on it follows the search, and can be saved. */
static bool take_over_record(struct run *run, struct error *err)
{
    const char *resumed = run->facts.resumed_file;
    const struct populations populations = populations_of(run);
    const struct warner warner = listener_warner(&run->relay);
    if (!populations_restore(&populations, resumed, err))
        return fail_context(err, "cannot resume '%s'", run->options.checkpoint);
    if (!ranks_agree(run->ranks, !run->leads || resume_clear_way(&run->paths, resumed, warner, err),
                     err))
        return false;
    run->can_save = true;
    run->untouched = resumed && resumed == run->paths.latest && !starts_were_cut(&run->record);
    options_store(&run->options, &run->record);
    if (!run->prepared)
        store_starts_built(&run->record, instance_status(run->instance)->starts_built);
    if (resumed)
        run->search_start = clock_seconds() - run->record.seconds;
    else
        read_clock(run);
    return true;
}

static enum outcome begin(struct run *run, struct error *err)
{
    run->has_begun = true;
    enum outcome outcome = set_up(run, err);
    if (outcome != OUTCOME_DONE)
        return outcome;
    outcome = build_starts(run, err);
    run->prepared = outcome == OUTCOME_DONE;
    bool resumes = run->facts.resumed_file != NULL;
    ranks_broadcast(run->ranks, 0, &resumes, sizeof resumes);
    if (outcome == OUTCOME_FAILED || ((run->prepared || !resumes) && !take_over_record(run, err)))
        return OUTCOME_FAILED;
    if (!run->leads)
        return outcome;
    options_limit_starts(&run->options, &run->record);
    outputs_outdate(&run->outputs, history_found_levels(&run->history));
    run->facts.saved = resumes;
    struct error unopened;
    if (run->options.log && !log_open(&run->log, run->options.log, &run->relay, &unopened))
        failure_note(&run->failure, &unopened);
    return outcome;
}

static enum outcome evolve(struct run *run, struct error *err)
{
    read_clock(run);
    const enum outcome outcome = batch_epoch(run->batch, arm_deadline(run), err);
    read_clock(run);
    if (outcome != OUTCOME_DONE)
        return outcome;
    run->made_epoch = true;
    run->untouched = run->facts.saved = false;
    if (run->options.checkpoint && timeline_is_due(instance_status(run->instance)->epochs))
        timeline_add(&run->record, run->ranks, run->instance);
    return outcome;
}

static void keep_record(struct run *run)
{
    struct error err;
    if (run->can_save)
        outputs_outdate(&run->outputs, history_update(&run->history, run->instance));
    if (!log_catch_up(&run->log, &run->record, &err))
        failure_note(&run->failure, &err);
    outputs_write(&run->outputs, false, &run->failure);
}

/* As populations_save. */
static bool save(struct run *run, struct failure *failure, struct error *err)
{
    const double start = clock_seconds();
    struct checkpoint *record = &run->record;
    struct error wrong;
    bool worth = run->leads && run->can_save && !run->untouched;
    if (worth && !verify_all_levels(&run->verifier, &wrong)) {
        failure_note(failure, &wrong);
        worth = false;
    }
    ranks_broadcast(run->ranks, 0, &worth, sizeof worth);
    if (!worth)
        return true;
    if (instance_status(run->instance)->epochs > 0)
        timeline_add(record, run->ranks, run->instance);
    g_autofree char *command = run_repeat_command(&run->options, record->epochs);
    history_label(record, run->spec, command, run->machine.device->name,
                  stop_name(run->facts.stop));
    const struct populations populations = populations_of(run);
    run->can_save =
        populations_save(&populations, run->options.checkpoint, run->paths.previous, failure, err);
    run->facts.saved = run->can_save && !failure->happened;
    run->facts.saving_seconds += clock_seconds() - start;
    stopper_note_save(&run->stopper, clock_seconds() - start);
    return run->can_save;
}

static void explain_stop(struct run *run)
{
    const struct checkpoint *record = &run->record;
    if (run->facts.stop == STOP_WALLTIME && !run->made_epoch)
        warner_say(listener_warner(&run->relay),
                   "--walltime is too short for one epoch of this run, so it has not advanced");
    if (record->champions[0].found || run->facts.unfinished)
        return;
    struct error missed;
    fail(&missed,
         "no circuit met the goal in %.1f s and %" PRIu64 " epochs; give the run more time%s",
         record->seconds, record->epochs,
         run->options.max_depth ? ", or a larger --max-depth" : "");
    failure_note(&run->failure, &missed);
}

static void write_last_outputs(struct run *run, enum stop stop)
{
    run->facts.stop = stop;
    announce(run, RUN_STOPPING);
    if (run->leads)
        outputs_write(&run->outputs, true, &run->failure);
}

/* The circuits are written first: they are small, and may fit where the checkpoint does not. */
static bool conclude(struct run *run, enum stop stop, struct error *err)
{
    struct run_facts *facts = &run->facts;
    write_last_outputs(run, stop);
    if (run->options.checkpoint && !save(run, &run->failure, err))
        return false;
    facts->stop = run->failure.happened ? STOP_ERROR : stop;
    facts->unfinished = run->options.checkpoint && facts->stop >= STOP_INTERRUPT;
    struct error unwritten;
    if (!log_finish(&run->log, &run->record, stop_name(facts->stop), &unwritten))
        failure_note(&run->failure, &unwritten);
    if (run->leads)
        explain_stop(run);
    if (run->batch)
        facts->traffic = share_traffic(run->ranks, batch_traffic(run->batch));
    announce(run, RUN_RESULT);
    *err = run->failure.error;
    return ranks_agree(run->ranks, !run->failure.happened, err);
}

static enum run_state advance(struct run *run, struct error *err)
{
    const bool searches = run->has_begun;
    const enum outcome outcome = searches ? evolve(run, err) : begin(run, err);
    if (outcome == OUTCOME_FAILED) {
        run->can_save = false;
        if (searches)
            write_last_outputs(run, STOP_ERROR);
        return RUN_FAILED;
    }
    if (run->leads)
        keep_record(run);
    if (outcome == OUTCOME_DONE)
        announce(run, RUN_PROGRESS);
    const struct standing standing = standing_of(run);
    const struct decision decision =
        stopper_decide(&run->stopper, run->ranks, &standing, outcome == OUTCOME_STOPPED);
    if (decision.stop != STOP_NONE)
        return conclude(run, decision.stop, err) ? RUN_ENDED : RUN_FAILED;
    if (!decision.save || !run->options.checkpoint || save(run, &run->failure, err))
        return RUN_GOING;
    write_last_outputs(run, STOP_ERROR);
    return RUN_FAILED;
}

enum run_state run_step(struct run *run, const struct run_listener *listener, struct error *err)
{
    if (run->state == RUN_GOING) {
        run->caller = listener;
        run->state = advance(run, err);
        run->caller = NULL;
        if (run->state == RUN_FAILED)
            run->failure = (struct failure){true, *err};
    }
    if (run->state == RUN_FAILED)
        *err = run->failure.error;
    return run->state;
}

bool run_solve(struct run *run, const struct run_listener *listener, struct error *err)
{
    while (run_step(run, listener, err) == RUN_GOING)
        continue;
    return run->state == RUN_ENDED;
}

bool run_save(struct run *run, struct error *err)
{
    if (!run->options.checkpoint)
        return refuse(err, "the run has no \"checkpoint\" to save to");
    if (!run->can_save)
        return refuse(err, "the run has no search to save");
    struct failure failure = {0};
    if (!save(run, &failure, err))
        return false;
    *err = failure.error;
    return ranks_agree(run->ranks, !failure.happened, err);
}

const struct circuit *run_best(struct run *run)
{
    if (!run->instance || !run->record.champions[0].found)
        return NULL;
    struct error wrong;
    if (verify_level(&run->verifier, 0, &wrong))
        return &run->record.champions[0].circuit;
    failure_note(&run->failure, &wrong);
    return NULL;
}

const struct run_facts *run_facts(struct run *run)
{
    struct run_facts *facts = &run->facts;
    facts->status = run->instance ? instance_status(run->instance) : NULL;
    facts->age = clock_seconds() - run->stopper.birth;
    facts->score = run->verifier.passed & 1 ? &run->verifier.score : NULL;
    facts->best_is_written = run->outputs.best_is_safe;
    facts->failed = run->failure.happened;
    return facts;
}
