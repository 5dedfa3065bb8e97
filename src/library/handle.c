/* The calls that prepare a search. */
#include "library/handle.h"

#include "core/memory.h"
#include "library/worker.h"
#include "run/spec.h"
#include "run/version.h"

#include <stdlib.h>
#include <string.h>

#ifdef EVOGATE_HAS_MPI
#include "mpi/communicator.h"
#endif

struct change {
    evogate *search;
    const char *name;
    const void *value; /* an option's text, or a file's contents; NULL for a path */
    size_t size;
};

const char *evogate_version(void)
{
    return EVOGATE_VERSION;
}

static void clear_spec(void *item)
{
    struct spec *spec = item;
    free((void *)spec->name);
    free((void *)spec->contents);
}

static bool create(void *context, struct error *err)
{
    (void)err;
    const evogate search = {.options = options_default(),
                            .specs = g_array_new(false, false, sizeof(struct spec))};
    g_array_set_clear_func(search.specs, clear_spec);
    *(evogate **)context = duplicate(&search, 1, sizeof search);
    return true;
}

evogate *evogate_new(void)
{
    evogate *search = NULL;
    work((struct work){create, .context = (void *)&search}, NULL);
    return search;
}

void evogate_free(evogate *search)
{
    if (!search || search->is_broken)
        return;
    options_free(&search->options);
    g_array_unref(search->specs);
    free(search);
}

bool handle_is_usable(const evogate *search, struct evogate_error *error)
{
    return (search && !search->is_broken) || give_error(error, EVOGATE_NO_MEMORY, "out of memory");
}

static void mark_broken(void *context)
{
    ((struct change *)context)->search->is_broken = true;
}

static bool make_change(bool (*perform)(void *, struct error *), struct change change,
                        struct evogate_error *error)
{
    return handle_is_usable(change.search, error) &&
           work((struct work){perform, .abandon = mark_broken, .context = &change}, error);
}

static bool set_option(void *context, struct error *err)
{
    const struct change *change = context;
    const enum option_id id = option_find(change->name);
    if ((id == OPTION_OUTPUT || id == OPTION_LOG) && strcmp(change->value, "-") == 0)
        return refuse(err, "--%s: the library prints nothing, so name a file", change->name);
    return option_set_for_run(&change->search->options, change->name, change->value, err);
}

bool evogate_set(evogate *search, const char *name, const char *value, struct evogate_error *error)
{
    return make_change(set_option, (struct change){search, name, value, 0}, error);
}

static bool add_spec(void *context, struct error *err)
{
    const struct change *change = context;
    if (!*change->name)
        return refuse(err, "the name of a specification is empty");
    const struct spec spec = {duplicate_text(change->name),
                              change->value ? duplicate(change->value, change->size, 1) : NULL,
                              change->size};
    g_array_append_val(change->search->specs, spec);
    return true;
}

bool evogate_add(evogate *search, const char *spec, struct evogate_error *error)
{
    return make_change(add_spec, (struct change){search, spec, NULL, 0}, error);
}

bool evogate_add_text(evogate *search, const char *name, const void *bytes, size_t size,
                      struct evogate_error *error)
{
    return make_change(add_spec, (struct change){search, name, size ? bytes : "", size}, error);
}

void evogate_set_callback(evogate *search, evogate_callback *callback, void *context)
{
    if (search) {
        search->callback = callback;
        search->context = context;
    }
}

void evogate_stop(evogate *search)
{
    if (search)
        __atomic_store_n(&search->must_stop, true, __ATOMIC_SEQ_CST);
}

/* Why MPI cannot be used now, or NULL. */
static const char *obstacle_to_mpi(void)
{
#ifdef EVOGATE_HAS_MPI
    int started = 0, ended = 0, threading = 0;
    MPI_Initialized(&started);
    MPI_Finalized(&ended);
    if (!started || ended)
        return "MPI is not running, or is not the MPI that evogate was built with";
    MPI_Query_thread(&threading);
    return threading < MPI_THREAD_SERIALIZED
               ? "start MPI by MPI_Init_thread, with MPI_THREAD_SERIALIZED or more"
               : NULL;
#else
    return "this evogate was built without MPI";
#endif
}

bool evogate_set_communicator(evogate *search, int communicator, struct evogate_error *error)
{
    if (!handle_is_usable(search, error))
        return false;
    const char *obstacle = obstacle_to_mpi();
    if (obstacle)
        return give_error(error, EVOGATE_BAD_INPUT, obstacle);
    search->has_communicator = true;
    search->communicator = communicator;
    return true;
}

struct ranks *handle_ranks(const evogate *search, struct error *err)
{
    if (!search->has_communicator)
        return ranks_alone();
    const char *obstacle = obstacle_to_mpi();
#ifdef EVOGATE_HAS_MPI
    if (!obstacle)
        return ranks_from_communicator(MPI_Comm_f2c(search->communicator));
#endif
    refuse(err, "%s", obstacle);
    return NULL;
}
