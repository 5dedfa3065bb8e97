#include "cli/signals.h"

#include "core/clock.h"
#include "run/run.h"

#include <signal.h>

/* A launcher may deliver one Ctrl-C twice. Only a later one means "do not wait". */
enum { IMPATIENCE_SECONDS = 2 };

static struct run *_Atomic recipient;
static volatile sig_atomic_t interrupted, interrupted_at;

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
    if (number == SIGINT)
        end_if_impatient();
    if (run && number == SIGINT)
        run_ask(run, RUN_ASK_INTERRUPT);
    else if (run)
        run_ask(run, number == SIGUSR2 ? RUN_ASK_SAVE : RUN_ASK_STOP);
}

static void catch_signals(int first, int second)
{
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    sigaction(first, &action, NULL);
    sigaction(second, &action, NULL);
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
    catch_signals(SIGUSR1, SIGUSR2);
    mask_user_signals(SIG_BLOCK);
}

void signals_forward_to(struct run *run)
{
    recipient = run;
    mask_user_signals(SIG_UNBLOCK);
}

void signals_catch_interrupts(void)
{
    catch_signals(SIGINT, SIGTERM);
}
