/* The calls that search. The worker posts its progress, and the caller's thread passes it on. */
#include "core/clock.h"
#include "library/handle.h"
#include "library/headroom.h"
#include "library/result.h"
#include "library/worker.h"
#include "run/facts.h"
#include "run/run.h"
#include "series/series.h"

#include <stdlib.h>
#include <string.h>

static const double seconds_between_calls = 0.1;

struct solving {
    evogate *search;
    evogate_result **results; /* the caller's */
    struct series series;
    bool is_abandoned;

    /* Only the caller's thread uses these. */
    double start, next_call;

    pthread_mutex_t mutex; /* for the rest; nothing is allocated under it */
    struct run *run;
    struct evogate_progress progress;
    GQueue warnings;
    struct device host; /* its memory and threads; zero until the worker has looked */
    bool lacks_memory;
};

static void post_warning(const char *message, void *context)
{
    struct solving *solving = context;
    GList *link = g_list_prepend(NULL, g_strdup(message));
    pthread_mutex_lock(&solving->mutex);
    g_queue_push_tail_link(&solving->warnings, link);
    pthread_mutex_unlock(&solving->mutex);
}

static bool post_event(const struct run_event *event, void *context)
{
    struct solving *solving = context;
    if (event->kind == RUN_WARNING)
        post_warning(event->text, solving);
    if (event->kind != RUN_PROGRESS && event->kind != RUN_RESULT)
        return true;
    const struct checkpoint *record = run_facts(solving->run)->record;
    pthread_mutex_lock(&solving->mutex);
    solving->progress.epochs = record->epochs;
    solving->progress.moves = record->moves;
    if (record->champions[0].found) {
        const struct circuit_size size = record->champions[0].size;
        solving->progress.gates = size.gates;
        solving->progress.depth = size.depth;
        solving->progress.cost = (double)size.cost / COST_SCALE;
    }
    pthread_mutex_unlock(&solving->mutex);
    return true;
}

static void post_run(struct solving *solving, struct run *run)
{
    pthread_mutex_lock(&solving->mutex);
    solving->run = run;
    pthread_mutex_unlock(&solving->mutex);
}

static void post_finding(size_t index, struct finding *finding, void *context)
{
    struct solving *solving = context;
    if (solving->results)
        solving->results[index] = result_from(finding);
    else
        finding_free(finding);
    pthread_mutex_lock(&solving->mutex);
    solving->progress.solved++;
    pthread_mutex_unlock(&solving->mutex);
}

/* Returns whether there was a warning to pass on. */
static bool call_back(struct solving *solving)
{
    pthread_mutex_lock(&solving->mutex);
    struct evogate_progress progress = solving->progress;
    GList *warning = g_queue_pop_head_link(&solving->warnings);
    pthread_mutex_unlock(&solving->mutex);
    progress.warning = warning ? warning->data : NULL;
    progress.seconds = clock_seconds() - solving->start;
    evogate *search = solving->search;
    if (search->callback && !search->callback(&progress, search->context))
        evogate_stop(search);
    g_list_free_full(warning, g_free);
    return progress.warning != NULL;
}

static void report(struct solving *solving)
{
    while (call_back(solving))
        continue;
    solving->next_call = clock_seconds() + seconds_between_calls;
}

/* Under the mutex. */
static bool note_memory(struct solving *solving)
{
    const struct device *host = &solving->host;
    solving->lacks_memory |= host->threads && memory_is_low(host->memory_bytes, host->threads);
    return solving->lacks_memory;
}

static void watch(void *context)
{
    struct solving *solving = context;
    if (clock_seconds() >= solving->next_call)
        report(solving);
    pthread_mutex_lock(&solving->mutex);
    if (note_memory(solving) || __atomic_load_n(&solving->search->must_stop, __ATOMIC_SEQ_CST)) {
        deadline_hasten(&solving->series.deadline, 0);
        if (solving->run)
            run_ask(solving->run, RUN_ASK_INTERRUPT);
    }
    pthread_mutex_unlock(&solving->mutex);
}

/* Collective. NULL on failure. */
static struct ranks *begin(struct solving *solving, struct error *err)
{
    const struct device host = device_cpu(solving->search->options.threads);
    pthread_mutex_lock(&solving->mutex);
    solving->host = host;
    const GArray *specs = solving->search->specs;
    for (unsigned n = 0; n < specs->len; n++)
        solving->lacks_memory |=
            !memory_suffices_to_parse(g_array_index(specs, struct spec, n).size);
    const bool has_room = !note_memory(solving);
    pthread_mutex_unlock(&solving->mutex);
    struct ranks *ranks = handle_ranks(solving->search, err);
    if (!ranks || ranks_agree(ranks, has_room || fail(err, "out of memory"), err))
        return ranks;
    ranks_finish(ranks);
    return NULL;
}

static bool solve_one(void *context, struct error *err)
{
    struct solving *solving = context;
    const evogate *search = solving->search;
    if (search->specs->len != 1)
        return refuse(err, "evogate_solve takes one specification, and %u were added",
                      search->specs->len);
    struct ranks *ranks = begin(solving, err);
    if (!ranks)
        return false;
    struct run *run = run_create(ranks);
    post_run(solving, run);
    const bool ok = run_set_all(run, &search->options, err) &&
                    run_set_spec(run, &g_array_index(search->specs, struct spec, 0), err) &&
                    run_solve(run, &(struct run_listener){post_event, solving}, err);
    post_run(solving, NULL);
    struct finding *finding = run_finish(run);
    ranks_finish(ranks);
    if (finding && finding->has_circuit)
        *solving->results = result_from(finding);
    else
        finding_free(finding);
    return ok;
}

static bool solve_all(void *context, struct error *err)
{
    struct solving *solving = context;
    const evogate *search = solving->search;
    struct series *series = &solving->series;
    series->options = &search->options;
    series->specs = (const struct spec *)search->specs->data;
    series->count = search->specs->len;
    series->wants_circuits = solving->results != NULL;
    series->hear = post_finding;
    series->warner = (struct warner){post_warning, solving};
    struct ranks *ranks = begin(solving, err);
    if (!ranks)
        return false;
    const bool ok = series_solve(series, ranks, err) != OUTCOME_FAILED;
    ranks_finish(ranks);
    return ok;
}

/* The results so far are lost, since their large blocks are about to be reclaimed. */
static void abandon(void *context)
{
    struct solving *solving = context;
    struct run *run = solving->run;
    post_run(solving, NULL);
    if (run)
        run_abandon(run);
    series_abandon(&solving->series);
    solving->is_abandoned = true;
}

static void clear_results(evogate_result **results, size_t count)
{
    for (size_t n = 0; results && n < count; n++)
        results[n] = NULL;
}

static bool solve(evogate *search, bool (*perform)(void *, struct error *),
                  evogate_result **results, size_t count, struct evogate_error *error)
{
    clear_results(results, count);
    if (!handle_is_usable(search, error))
        return false;
    struct solving *solving = malloc(sizeof *solving);
    if (!solving)
        return give_error(error, EVOGATE_NO_MEMORY, "out of memory");
    *solving = (struct solving){.search = search,
                                .results = results,
                                .series = {.deadline = NO_DEADLINE, .birth = clock_seconds()},
                                .start = clock_seconds(),
                                .mutex = PTHREAD_MUTEX_INITIALIZER,
                                .progress = {.gates = -1, .depth = -1, .cost = -1}};
    bool ok = work((struct work){perform, watch, abandon, solving}, error);
    report(solving);
    __atomic_store_n(&search->must_stop, false, __ATOMIC_SEQ_CST);
    if (solving->is_abandoned) {
        clear_results(results, count);
        return false; /* NOLINT(clang-analyzer-unix.Malloc): a stuck team may still use it */
    }
    if (solving->lacks_memory)
        ok = give_error(error, EVOGATE_NO_MEMORY,
                        "out of memory: the search has stopped short of the process's limit");
    free(solving);
    return ok;
}

bool evogate_solve(evogate *search, evogate_result **result, struct evogate_error *error)
{
    return solve(search, solve_one, result, 1, error);
}

bool evogate_solve_batch(evogate *search, evogate_result **results, struct evogate_error *error)
{
    const size_t count = search && !search->is_broken ? search->specs->len : 0;
    return solve(search, solve_all, results, count, error);
}
