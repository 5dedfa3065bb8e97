#include "library/worker.h"

#include "core/memory.h"
#include "io/hdf5_file.h"
#include "library/ledger.h"

#include <glib.h>
#include <locale.h>
#include <omp.h>
#include <poll.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

enum { STACK_BYTES = 8 << 20, WATCH_MILLISECONDS = 5 };
enum { RUNG_BY_END = 1, RUNG_BY_STUCK_THREAD = 2 };

struct worker {
    struct work task;
    int bell; /* an eventfd that the caller waits on */
    sigjmp_buf escape;
    enum evogate_status status;
    struct error err;
};

static const char no_memory[] = "out of memory";
static _Thread_local struct worker *own;

/* The threads of an OpenMP team inherit their master's schedule, and no thread-local variable. No
 * loop uses schedule(runtime), so its chunk size is free to tell them where to ring. */
enum { BELL_MARK = 1 << 30 };

static void tell_teams(int bell)
{
    omp_set_schedule(omp_sched_dynamic, BELL_MARK | bell);
}

static int bell_of_team(void)
{
    omp_sched_t kind;
    int chunk = 0;
    omp_get_schedule(&kind, &chunk);
    return chunk & BELL_MARK ? chunk & ~BELL_MARK : -1;
}

/* No jump may leave a parallel region, so there the thread sleeps for good, and so does its team at
 * the next barrier. Returns on a thread that is not ours. */
static void give_up(size_t bytes)
{
    (void)bytes;
    hdf5_abandon();
    if (own && omp_get_level() == 0)
        siglongjmp(own->escape, 1);
    const int bell = bell_of_team();
    if (bell >= 0 && eventfd_write(bell, RUNG_BY_STUCK_THREAD) == 0)
        for (;;)
            pause();
}

/* GLib aborts once this returns. */
static void hear_glib(const char *domain, GLogLevelFlags level, const char *message, void *unused)
{
    if (strstr(message, "failed to allocate"))
        give_up(0);
    g_log_default_handler(domain, level, message, unused);
}

static void install_handlers(void)
{
    on_out_of_memory(give_up);
    g_log_set_handler("GLib", G_LOG_LEVEL_ERROR | G_LOG_FLAG_FATAL, hear_glib, NULL);
}

static void abandon(const struct work *task)
{
    if (task->abandon)
        task->abandon(task->context);
}

static void perform(struct worker *worker)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, install_handlers);
    if (worker->task.perform(worker->task.context, &worker->err))
        worker->status = EVOGATE_OK;
    else if (ledger_saw_refusal())
        worker->status = EVOGATE_NO_MEMORY;
    else
        worker->status = worker->err.kind == ERROR_INPUT ? EVOGATE_BAD_INPUT : EVOGATE_FAILED;
}

static void *live(void *argument)
{
    own = argument;
    const locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    uselocale(plain);
    tell_teams(own->bell);
    ledger_open();
    if (sigsetjmp(own->escape, false) == 0) {
        perform(own);
        ledger_close(false);
    } else {
        own->status = EVOGATE_NO_MEMORY;
        fail(&own->err, "%s", no_memory);
        abandon(&own->task);
        ledger_close(true);
    }
    uselocale(LC_GLOBAL_LOCALE);
    if (plain)
        freelocale(plain);
    eventfd_write(own->bell, RUNG_BY_END);
    return NULL;
}

/* With signals blocked, a closed pipe fails a write, and the caller's handlers stay on its threads.
 * Those of a fault are left, or a debugger's and a sanitizer's handlers could not report one. */
static bool start(pthread_t *thread, struct worker *worker)
{
    static const int faults[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT};
    sigset_t blocked, before;
    sigfillset(&blocked);
    for (size_t n = 0; n < COUNT_OF(faults); n++)
        sigdelset(&blocked, faults[n]);
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    pthread_sigmask(SIG_SETMASK, &blocked, &before);
    const bool started = pthread_create(thread, &attributes, live, worker) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&attributes);
    return started;
}

static eventfd_t await_bell(int bell, const struct work *task)
{
    struct pollfd ringing = {.fd = bell, .events = POLLIN};
    eventfd_t rung = 0;
    while (poll(&ringing, 1, task->watch ? WATCH_MILLISECONDS : -1) <= 0 ||
           eventfd_read(bell, &rung) != 0)
        if (task->watch)
            task->watch(task->context);
    return rung;
}

bool give_error(struct evogate_error *error, enum evogate_status status, const char *message)
{
    if (error) {
        error->status = status;
        g_strlcpy(error->message, message, sizeof error->message);
    }
    return false;
}

bool work(struct work task, struct evogate_error *error)
{
    const int bell = eventfd(0, EFD_CLOEXEC);
    if (bell < 0)
        return give_error(error, EVOGATE_FAILED, "too many files are open");
    struct worker *worker = malloc(sizeof *worker);
    pthread_t thread;
    if (worker)
        *worker = (struct worker){.task = task, .bell = bell};
    if (!worker || !start(&thread, worker)) {
        free(worker);
        close(bell);
        return give_error(error, EVOGATE_NO_MEMORY, "out of memory: cannot start a thread");
    }
    /* Others of a stuck team may ring too, so the bell stays open. */
    if (await_bell(bell, &task) != RUNG_BY_END) {
        abandon(&task);
        return give_error(error, EVOGATE_NO_MEMORY, no_memory);
    }
    pthread_join(thread, NULL);
    const bool ok = !worker->status || give_error(error, worker->status, worker->err.message);
    close(bell);
    free(worker);
    return ok;
}
