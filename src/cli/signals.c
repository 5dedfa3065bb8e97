#include "cli/signals.h"

#include "cli/console.h"
#include "cli/launcher.h"
#include "core/clock.h"
#include "run/run.h"

#include <signal.h>

/* A launcher may deliver one Ctrl-C twice. Only a later one means "do not wait". */
enum { IMPATIENCE_SECONDS = 2 };

static struct run *_Atomic recipient;
static struct deadline *_Atomic batch_deadline;
static volatile sig_atomic_t interrupted, interrupted_at;

static bool under_nohup;

static void note_nohup(void)
{
    struct sigaction inherited;
    under_nohup = sigaction(SIGHUP, NULL, &inherited) == 0 && inherited.sa_handler == SIG_IGN;
}

/* Before any shared library starts: UCX, which MPICH loads, takes SIGHUP for itself. */
__attribute__((used, section(".preinit_array"))) static void (*const at_start)(void) = note_nohup;

static void end_if_impatient(void)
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
    struct run *run = recipient;
    struct deadline *deadline = batch_deadline;
    const bool saves = number == SIGUSR2 || number == SIGALRM;
    if (!saves)
        console_hurry(0);
    if (deadline && !saves)
        deadline_hasten(deadline, 0);
    if (number == SIGINT)
        end_if_impatient();
    if (run && number == SIGINT)
        run_ask(run, RUN_ASK_INTERRUPT);
    else if (run)
        run_ask(run, saves ? RUN_ASK_SAVE : RUN_ASK_STOP);
}

static void catch_signal(int number)
{
    sigaction(number, &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_RESTART}, NULL);
}

static void mask_user_signals(int how)
{
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR1);
    sigaddset(&set, SIGUSR2);
    pthread_sigmask(how, &set, NULL);
}

void signals_hold(void)
{
    catch_signal(SIGUSR1);
    catch_signal(SIGUSR2);
    /* MPICH's mpiexec dies of SIGUSR2, and passes this on. Alone, an alarm is a time limit. */
    if (launcher_detect().offers_mpi)
        catch_signal(SIGALRM);
    signal(SIGHUP, under_nohup ? SIG_IGN : SIG_DFL);
    mask_user_signals(SIG_BLOCK);
}

void signals_forward_to(struct run *run)
{
    recipient = run;
    mask_user_signals(SIG_UNBLOCK);
}

void signals_hasten(struct deadline *deadline)
{
    batch_deadline = deadline;
    mask_user_signals(SIG_UNBLOCK);
}

void signals_catch_interrupts(void)
{
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    if (under_nohup)
        signal(SIGHUP, SIG_IGN);
    else
        catch_signal(SIGHUP);
}
