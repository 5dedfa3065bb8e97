#include "series/cohort.h"

#include "run/facts.h"
#include "search/batch.h"

#include <locale.h>

/* A table's circuit must not depend on the other tables or on the device, so its size is fixed. */
enum { MEMBER_ISLANDS = 2 };
/* Enough walkers to fill the device so many times, which evens out an epoch's end. */
enum { WAVES = 4 };

struct cohort {
    const struct share *share;
    struct options options;
    struct machine machine;
    GPtrArray *members;
    size_t capacity, admitted;
    unsigned threads; /* of the host, also beside a GPU */
    GArray *loners;   /* the indices of those that need a search of their own */
};

/* Sweeps are launched for one table at a time, so they are kept for what walkers cannot take. */
static struct options member_options(const struct plan *plan)
{
    struct options options = options_copy(&plan->options);
    if (!options.islands)
        options.islands = MEMBER_ISLANDS;
    if (!options.population)
        options.population = options.migrants;
    char *given = option_take_text(&options, OPTION_TUNE);
    options.tune = g_strdup_printf("sweep_gates=%u%s%s", default_tuning.walker_gates,
                                   given ? "," : "", given ? given : "");
    g_free(given);
    return options;
}

static size_t capacity_of(const struct device *device, const struct options *options)
{
    const size_t at_once = search_default_islands(device, 1, device->threads);
    return MAX(1, WAVES * at_once / ((size_t)options->islands * options->population));
}

/* Steps the members from `first` on. Nothing in a member's step touches the device. */
static void step_members(struct cohort *cohort, unsigned first)
{
    const struct share *share = cohort->share;
    const struct stage stage = {share->plan, &cohort->options, &cohort->machine, share->deadline};
    const locale_t locale = uselocale((locale_t)0);
#pragma omp parallel for schedule(dynamic) num_threads(cohort->threads)
    for (unsigned n = first; n < cohort->members->len; n++) {
        const locale_t before = uselocale(locale);
        member_step(cohort->members->pdata[n], &stage);
        uselocale(before);
    }
}

static bool retire(const struct share *share, struct member *member, struct error *err)
{
    if (member_is_done(member))
        return share->take(member, share->context, err);
    member_drop(member);
    return true;
}

static bool retire_ended(struct cohort *cohort, struct error *err)
{
    unsigned kept = 0;
    bool ok = true;
    for (unsigned n = 0; n < cohort->members->len; n++) {
        struct member *member = cohort->members->pdata[n];
        if (member->state == RUN_GOING || !ok) {
            cohort->members->pdata[kept++] = member;
        } else if (run_facts(member->run)->needs_own_search) {
            g_array_append_val(cohort->loners, member->index);
            member_drop(member);
        } else {
            ok = retire(cohort->share, member, err);
        }
    }
    g_ptr_array_set_size(cohort->members, (int)kept);
    return ok;
}

static bool admit(struct cohort *cohort, struct error *err)
{
    const struct share *share = cohort->share;
    const unsigned first = cohort->members->len;
    while (cohort->members->len < cohort->capacity && cohort->admitted < share->indices->len) {
        const size_t index = g_array_index(share->indices, size_t, cohort->admitted++);
        g_ptr_array_add(cohort->members, member_new(share->specs, index));
    }
    if (cohort->members->len > first)
        step_members(cohort, first);
    return retire_ended(cohort, err);
}

/* A member that the deadline has cut short may be unprepared, but then no epoch begins. */
static enum outcome evolve_together(struct cohort *cohort, struct error *err)
{
    const struct share *share = cohort->share;
    while (cohort->members->len || cohort->admitted < share->indices->len) {
        if (deadline_passed(share->deadline))
            return OUTCOME_STOPPED;
        if (!admit(cohort, err))
            return OUTCOME_FAILED;
        const enum outcome outcome =
            batch_epoch(cohort->machine.shared_batch, share->deadline, err);
        if (outcome != OUTCOME_DONE)
            return outcome;
        step_members(cohort, 0);
        if (!retire_ended(cohort, err))
            return OUTCOME_FAILED;
    }
    return OUTCOME_DONE;
}

static enum outcome evolve_in_turn(const struct share *share, const GArray *indices,
                                   struct error *err)
{
    const struct stage stage = {share->plan, &share->plan->options, share->machine,
                                share->deadline};
    for (unsigned n = 0; n < indices->len; n++) {
        if (deadline_passed(share->deadline))
            return OUTCOME_STOPPED;
        struct member *member = member_new(share->specs, g_array_index(indices, size_t, n));
        while (member->state == RUN_GOING)
            member_step(member, &stage);
        if (!retire(share, member, err))
            return OUTCOME_FAILED;
    }
    return OUTCOME_DONE;
}

enum outcome share_solve(const struct share *share, struct error *err)
{
    const struct machine *machine = share->machine;
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    g_autoptr(GArray) loners = g_array_new(false, false, sizeof(size_t));
    struct cohort cohort = {share, member_options(share->plan), *machine, members,
                            .loners = loners};
    cohort.capacity = capacity_of(machine->device, &cohort.options);
    const unsigned threads = cohort.options.threads;
    cohort.threads = device_cpu(threads ? threads : machine->device->threads).threads;
    struct batch *batch = batch_create(machine->device, machine->ranks, machine->transport, err);
    pthread_mutex_t joining = PTHREAD_MUTEX_INITIALIZER;
    cohort.machine.shared_batch = batch;
    cohort.machine.joining = &joining;
    const enum outcome outcome = batch ? evolve_together(&cohort, err) : OUTCOME_FAILED;
    for (unsigned n = 0; n < members->len; n++)
        member_drop(members->pdata[n]);
    batch_destroy(batch);
    options_free(&cohort.options);
    return outcome == OUTCOME_DONE ? evolve_in_turn(share, loners, err) : outcome;
}
