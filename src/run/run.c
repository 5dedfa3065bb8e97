/* The order of a run's steps. */
#include "run/run.h"

#include "core/clock.h"
#include "core/lower_bound.h"
#include "core/memory.h"
#include "run/beginning.h"
#include "run/champion_file.h"
#include "run/finding.h"
#include "run/new_paths.h"
#include "run/result.h"
#include "run/settings.h"
#include "run/sharing.h"
#include "run/timeline.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static bool relay(const struct run_event *event, void *context)
{
    struct run *run = context;
    if (!run->caller || run->caller->hear(event, run->caller->context))
        return true;
    if (event->kind != RUN_OUTPUT)
        run_ask(run, RUN_ASK_INTERRUPT);
    return false;
}

struct run *run_create(struct ranks *ranks)
{
    struct run *run = allocate(1, sizeof *run);
    *run = (struct run){
        .ranks = ranks,
        .leads = ranks_self(ranks) == 0,
        .options = options_default(),
        .relay = {relay, run},
        .verifier = {&run->record, &run->settings.goal},
        .outputs = {&run->options, &run->verifier, &run->relay, &run->stopper.patience},
        .facts = {.options = &run->options,
                  .settings = &run->settings,
                  .record = &run->record,
                  .input = &run->input,
                  .machine = &run->machine,
                  .patience = &run->stopper.patience,
                  .stop = STOP_NONE}};
    stopper_init(&run->stopper, &run->options);
    return run;
}

static void end_search(struct run *run)
{
    if (run->search)
        run->method->destroy(g_steal_pointer(&run->search));
}

void run_destroy(struct run *run)
{
    if (!run)
        return;
    end_search(run);
    machine_close(&run->machine);
    log_abandon(&run->log);
    checkpoint_free(&run->record);
    input_free(&run->input);
    goal_free(&run->settings.goal);
    checkpoint_unlock(run->lock);
    paths_free(&run->paths);
    options_free(&run->options);
    g_free(run->spec);
    free(run);
}

struct finding *run_finish(struct run *run)
{
    struct finding *finding = NULL;
    if (run->leads && (run->facts.search || run->has_ended)) {
        const struct run_facts *facts = run_facts(run);
        finding = finding_new(result_json(facts));
        end_search(run);
        if (facts->score)
            finding_take_circuit(finding, &run->record, &run->settings.goal, &run->options);
    }
    run_destroy(run);
    return finding;
}

void run_abandon(struct run *run)
{
    checkpoint_unlock(g_steal_pointer(&run->lock));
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

bool run_set_spec(struct run *run, const struct spec *spec, struct error *err)
{
    if (!may_set(run, err))
        return false;
    set_spec(run, spec->name);
    run->options.spec = spec->contents ? spec : NULL;
    return true;
}

void run_join(struct run *run, const struct machine *machine, const struct deadline *deadline)
{
    run->machine = *machine;
    run->machine.is_borrowed = true;
    run->stopper.deadline.outer = deadline;
    run->outputs.next_write = INFINITY;
}

void run_backdate(struct run *run, double moment)
{
    run->stopper.birth = moment;
}

void run_ask(struct run *run, enum run_request request)
{
    stopper_ask(&run->stopper, request);
}

static void warn_of_unswept(struct run *run)
{
    const uint64_t lacking = run->view.status.sweep_bytes_lacking;
    if (!lacking || run->warned_of_unswept)
        return;
    run->warned_of_unswept = true;
    warner_say(listener_warner(&run->relay),
               "the circuit is not swept, and will improve little: that takes %" PRIu64
               " MB, which is more than half of a rank's memory or than --tune sweep_megabytes",
               (lacking >> 20) + 1);
}

static void add_to_timeline(struct run *run)
{
    if (run->method->add_to_timeline)
        run->method->add_to_timeline(run->search);
}

static enum outcome evolve(struct run *run, struct error *err)
{
    run_read_clock(run);
    const enum outcome outcome = run->method->epoch(run->search, run_arm_deadline(run), err);
    run_read_clock(run);
    if (outcome != OUTCOME_FAILED)
        run_look(run);
    if (outcome != OUTCOME_DONE)
        return outcome;
    warn_of_unswept(run);
    run->made_epoch = true;
    run->untouched = run->facts.saved = false;
    const struct search_view *islands = run->view.two_input ? run->view.two_input : &run->view;
    if (run->options.checkpoint && timeline_is_due(islands->status.epochs))
        add_to_timeline(run);
    return outcome;
}

static bool is_minimal(const struct run *run)
{
    const struct checkpoint *record = &run->record;
    return !record->is_wide && record->levels == 1 &&
           meets_lower_bound(record->champions[0].size, &record->table, &run->settings.goal);
}

static void keep_record(struct run *run)
{
    struct error err;
    const unsigned changed = run->can_save ? history_update(&run->history, &run->view) : 0;
    outputs_outdate(&run->outputs, changed);
    if (changed && (run->machine.is_borrowed || !has_stop_condition(&run->options)))
        run->is_minimal = is_minimal(run);
    if (!log_catch_up(&run->log, &run->record, &err))
        failure_note(deadline_passed(&run->stopper.patience) ? &run->undelivered : &run->failure,
                     &err);
    outputs_write(&run->outputs, false, &run->failure);
}

/* As the method's. */
static bool save(struct run *run, struct failure *failure, struct error *err)
{
    const double start = clock_seconds();
    struct checkpoint *record = &run->record;
    struct error wrong;
    bool worth = run->leads && run->can_save && !run->untouched;
    if (worth && !(checkpoint_lock_confirm(run->lock, &wrong) &&
                   verify_all_levels(&run->verifier, &wrong))) {
        failure_note(failure, &wrong);
        worth = false;
    }
    ranks_broadcast(run->ranks, 0, &worth, sizeof worth);
    if (!worth)
        return true;
    if (run->view.status.epochs > 0)
        add_to_timeline(run);
    g_autofree char *command = run_repeat_command(&run->options, record->epochs);
    history_label(record, run->spec, command ? command : "", run->machine.device->name,
                  stop_name(run->facts.stop));
    run->can_save =
        run->method->save(run->search, run->options.checkpoint, run->paths.previous, failure, err);
    if (run->leads)
        checkpoint_lock_renew(run->lock);
    run->facts.saved = run->can_save && !failure->happened;
    run->facts.saving_seconds += clock_seconds() - start;
    stopper_note_save(&run->stopper, clock_seconds() - start);
    return run->can_save;
}

/* The bound that is the likeliest to be out of reach, or NULL. */
static const char *tightest_option(const struct options *options)
{
    if (options->max_ands || options->max_and_depth)
        return options->max_ands ? "--max-ands" : "--max-and-depth";
    if (options->max_depth)
        return "--max-depth";
    return options->max_delay ? "--max-delay" : NULL;
}

static void explain_stop(struct run *run)
{
    const struct checkpoint *record = &run->record;
    if (run->facts.stop == STOP_WALLTIME && !run->made_epoch)
        warner_say(listener_warner(&run->relay),
                   "--walltime is too short for one epoch of this run, so it has not advanced");
    if (record->champions[0].found || run->facts.unfinished)
        return;
    const char *bound = tightest_option(&run->options);
    struct error missed;
    fail(&missed,
         "no circuit met the goal in %.1f s and %" PRIu64 " epochs; give the run more time%s%s",
         record->seconds, record->epochs, bound ? ", or a larger " : "", bound ? bound : "");
    failure_note(&run->failure, &missed);
}

static void question_paths(struct run *run)
{
    const struct checkpoint *record = &run->record;
    if (record->champions[0].found && (record->is_wide || run->input.has_netlist))
        warn_of_new_paths(&record->champions[0].circuit,
                          record->is_wide ? &record->netlist : &run->input.netlist, record->frame,
                          listener_warner(&run->relay));
}

static void write_last_files(struct run *run, enum stop stop)
{
    run->facts.stop = stop;
    run_announce(run, RUN_STOPPING);
    /* In a series' folder, the circuit of an unfinished run would pass for a result. */
    if (run->leads && !(run->machine.is_borrowed && stop_leaves_unfinished(stop)))
        outputs_write(&run->outputs, true, &run->failure);
}

/* When the search itself has failed, the best circuit so far is all that can be kept. */
static void rescue_best(struct run *run)
{
    write_last_files(run, STOP_ERROR);
    if (run->leads)
        outputs_send(&run->outputs, &run->failure);
}

/* A reader that has gone, as a terminal has at a hang-up, must not keep a saved run from going on:
 * the same command will write it all again. */
static void settle_stop(struct run *run, enum stop stop)
{
    const bool goes_on = run->options.checkpoint && stop_leaves_unfinished(stop);
    if (run->undelivered.happened && goes_on)
        warner_say(listener_warner(&run->relay), "%s", run->undelivered.error.message);
    else if (run->undelivered.happened)
        failure_note(&run->failure, &run->undelivered.error);
    run->undelivered.happened = false;
    run->facts.stop = run->failure.happened ? STOP_ERROR : stop;
    run->facts.unfinished = goes_on && !run->failure.happened;
}

/* The circuits' files come first: they are small, and may fit where the checkpoint does not. The
 * streams come last, because their readers may keep the run waiting. */
static bool conclude(struct run *run, enum stop stop, struct error *err)
{
    struct run_facts *facts = &run->facts;
    write_last_files(run, stop);
    const bool sound = !run->options.checkpoint || save(run, &run->failure, err);
    if (run->leads)
        outputs_send(&run->outputs, &run->undelivered);
    if (!sound)
        return false;
    settle_stop(run, stop);
    struct error unwritten;
    if (!log_finish(&run->log, &run->record, stop_name(facts->stop), &unwritten))
        failure_note(&run->undelivered, &unwritten);
    settle_stop(run, stop);
    if (run->leads) {
        explain_stop(run);
        question_paths(run);
    }
    facts->traffic = share_traffic(run->ranks, run->view.traffic);
    run_announce(run, RUN_RESULT);
    *err = run->failure.error;
    return ranks_agree(run->ranks, !run->failure.happened, err);
}

static enum run_state advance(struct run *run, struct error *err)
{
    const bool searches = run->has_begun;
    const enum outcome outcome = searches ? evolve(run, err) : run_begin(run, err);
    if (outcome == OUTCOME_FAILED) {
        run->can_save = false;
        if (searches)
            rescue_best(run);
        return RUN_FAILED;
    }
    if (run->leads)
        keep_record(run);
    if (outcome == OUTCOME_DONE)
        run_announce(run, RUN_PROGRESS);
    const struct standing standing = run_standing(run);
    const struct decision decision =
        stopper_decide(&run->stopper, run->ranks, &standing, outcome == OUTCOME_STOPPED);
    if (decision.stop != STOP_NONE)
        return conclude(run, decision.stop, err) ? RUN_ENDED : RUN_FAILED;
    if (!decision.save || !run->options.checkpoint || save(run, &run->failure, err))
        return RUN_GOING;
    rescue_best(run);
    return RUN_FAILED;
}

/* Unless run_save could still mend a failed save. */
static void leave_checkpoint(struct run *run)
{
    if (run->can_save && !run->facts.saved)
        return;
    run->untouched = true;
    checkpoint_unlock(g_steal_pointer(&run->lock));
}

enum run_state run_step(struct run *run, const struct run_listener *listener, struct error *err)
{
    if (!run->has_ended && !run->has_failed) {
        run->caller = listener;
        const enum run_state state = advance(run, err);
        run->caller = NULL;
        run->has_ended = state == RUN_ENDED;
        run->has_failed = state == RUN_FAILED;
        if (state != RUN_GOING)
            leave_checkpoint(run);
        if (run->has_failed)
            run->failure = (struct failure){true, *err};
    }
    if (!run->has_failed)
        return run->has_ended ? RUN_ENDED : RUN_GOING;
    *err = run->failure.error;
    return RUN_FAILED;
}

bool run_solve(struct run *run, const struct run_listener *listener, struct error *err)
{
    while (run_step(run, listener, err) == RUN_GOING)
        continue;
    return run->has_ended;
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
    if (!run->facts.search || !run->record.champions[0].found)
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
    facts->age = clock_seconds() - run->stopper.birth;
    facts->score = run->verifier.passed & 1 ? &run->verifier.score : NULL;
    facts->was_cut_short = stop_leaves_unfinished(facts->stop) ||
                           (run->has_failed && deadline_passed(run->stopper.deadline.outer));
    facts->best_is_written = run->outputs.best_is_safe;
    facts->error = run->failure.happened ? &run->failure.error : NULL;
    return facts;
}
